package session_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"assay/internal/session"
)

// inProcess serves requests with no socket, so that a test can run on a fake clock.
type inProcess http.HandlerFunc

func (h inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	h(recorder, r)
	return recorder.Result(), nil
}

func openInProcess(t *testing.T, rate float64, handler inProcess) *session.Session {
	return open(t, "http://api.example.test", session.Config{Transport: handler, Rate: rate})
}

func TestRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := openInProcess(t, 5, func(http.ResponseWriter, *http.Request) {}), time.Now()
		for range 11 {
			call(t, s, "GET /", session.Main)
		}
		want(t, "time taken", time.Since(start), 2*time.Second)
	})
}

func TestRetryAfterPausesOnlyThatOperation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		s := openInProcess(t, 0, func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && time.Since(start) < 2*time.Second {
				w.Header().Set("Retry-After", "2")
				w.WriteHeader(http.StatusTooManyRequests)
			}
		})
		var workers sync.WaitGroup
		limit := func(name string) {
			workers.Go(func() { want(t, name, call(t, s, name, session.Main).Status, http.StatusOK) })
			synctest.Wait()
		}
		limit("POST /a")
		limit("POST /a")
		want(t, "requests during the pause", s.Requests(), 1)
		want(t, "paused until", s.PausedUntil(operation("POST /a"), session.Main), start.Add(2*time.Second))
		call(t, s, "GET /free", session.Main)
		want(t, "another operation waited", time.Since(start), 0)

		limit("POST /b")
		limit("POST /c")
		call(t, s, "GET /free", session.Anonymous)
		want(t, "another user waited", time.Since(start), 0)
		call(t, s, "GET /free", session.Main)
		want(t, "with three operations limited, all waited", time.Since(start), 2*time.Second)
		workers.Wait()
	})
}

func TestWaitsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openInProcess(t, 0, func(w http.ResponseWriter, r *http.Request) {
			status := http.StatusServiceUnavailable
			switch r.URL.Path {
			case "/hour":
				w.Header().Set("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
			case "/always", "/once":
				status = http.StatusTooManyRequests
			}
			w.WriteHeader(status)
		})
		start := time.Now()
		call(t, s, "GET /plain-503", session.Main)
		call(t, s, "GET /hour", session.Main)
		_, err := s.Call(t.Context(), session.Call{Op: operation("GET /hour")})
		want(t, "within the hour", errors.Is(err, session.ErrLimited), true)
		must(s.Send(t.Context(), session.Request{URL: "/once", Once: true}))
		want(t, "requests", s.Requests(), 3)
		want(t, "waited", time.Since(start), 0)

		want(t, "status", call(t, s, "GET /always", session.Main).Status, http.StatusTooManyRequests)
		want(t, "requests with retries", s.Requests(), 8)
		want(t, "waited", time.Since(start), 3750*time.Millisecond)
	})
}

func TestConcurrencyFollowsTheServersHealth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var delay, flying atomic.Int64
		s := openInProcess(t, 0, func(http.ResponseWriter, *http.Request) {
			flying.Add(1)
			time.Sleep(time.Duration(delay.Load()))
			flying.Add(-1)
		})
		flyingAt := func(latency time.Duration) int64 {
			delay.Store(int64(latency))
			var workers sync.WaitGroup
			defer workers.Wait()
			for range 16 {
				workers.Go(func() {
					for range 20 {
						call(t, s, "GET /", session.Main)
					}
				})
			}
			time.Sleep(10*latency + latency/2)
			return flying.Load()
		}
		want(t, "healthy", flyingAt(10*time.Millisecond), 16)
		want(t, "slow", flyingAt(2*time.Second), 2)
		want(t, "recovered", flyingAt(10*time.Millisecond), 16)
	})
}
