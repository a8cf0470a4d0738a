package load

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/session"
	"assay/internal/session/auth"
)

func prepare(t testing.TB, address string, config session.Config, written session.Request) *Request {
	t.Helper()
	config.BaseURL, _ = url.Parse(address)
	s, err := session.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	r, err := Prepare(t.Context(), s, written)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// rawServer gives each request the same bytes, and then hangs up if it is to.
func rawServer(t testing.TB, answer string, hangUp bool) (address string, requests *atomic.Int64) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	requests, bytes := new(atomic.Int64), []byte(answer)
	serve := func(conn net.Conn) {
		defer conn.Close()
		for reader := bufio.NewReader(conn); ; {
			if line, err := reader.ReadSlice('\n'); err != nil {
				return
			} else if len(line) > 2 {
				continue
			}
			requests.Add(1)
			if _, err := conn.Write(bytes); err != nil || hangUp {
				return
			}
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serve(conn)
		}
	}()
	return "http://" + listener.Addr().String(), requests
}

func TestAConnectionThatWasClosedWhileIdleIsNoError(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	request := prepare(t, server.URL, session.Config{}, session.Request{Method: http.MethodPost, URL: "/"})
	var client Client
	defer client.Close()
	for range 2 {
		if _, outcome := client.Send(t.Context(), request, false); outcome.Failure != nil {
			t.Fatal(outcome.Failure.Example())
		}
		server.CloseClientConnections()
		time.Sleep(50 * ms)
	}
}

func TestAShortTimeoutHoldsAfterALongOne(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			time.Sleep(500 * ms)
		}
	}))
	defer server.Close()
	quick := prepare(t, server.URL, session.Config{}, session.Request{URL: "/"})
	slow := prepare(t, server.URL, session.Config{}, session.Request{URL: "/slow", Timeout: 10 * ms})
	var client Client
	defer client.Close()
	client.Send(t.Context(), quick, false)
	if _, outcome := client.Send(t.Context(), slow, false); outcome.Failure == nil {
		t.Errorf("it passed after %s", outcome.Took)
	}
}

func TestEachFormOfAnswer(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, "hello")
	packer.Close()
	for name, c := range map[string]struct {
		method, answer string
		hangUp         bool
		body, failure  string
	}{
		"length":    {answer: ok + "Content-Length: 5\r\n\r\nhello", body: "hello"},
		"chunks":    {answer: ok + "Transfer-Encoding: chunked\r\nTrailer: Sum\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\nSum: 1\r\n\r\n", body: "hello"},
		"to close":  {answer: "HTTP/1.0 200 OK\r\n\r\nhello", hangUp: true, body: "hello"},
		"close":     {answer: ok + "Connection: close\r\nContent-Length: 5\r\n\r\nhello", hangUp: true, body: "hello"},
		"interim":   {answer: "HTTP/1.1 103 Early Hints\r\n\r\n" + ok + "Content-Length: 5\r\n\r\nhello", body: "hello"},
		"empty":     {answer: "HTTP/1.1 204 No Content\r\n\r\n"},
		"head":      {method: "HEAD", answer: ok + "Content-Length: 5\r\n\r\n"},
		"gzip":      {answer: fmt.Sprintf("%sContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n%s", ok, packed.Len(), &packed), body: "hello"},
		"cookie":    {answer: ok + "Set-Cookie: a=" + strings.Repeat("b", 20_000) + "\r\nContent-Length: 0\r\n\r\n"},
		"cut":       {answer: ok + "Content-Length: 9\r\n\r\nhello", hangUp: true, failure: "connection dropped"},
		"cut chunk": {answer: ok + "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n", hangUp: true, failure: "connection dropped"},
		"dropped":   {hangUp: true, failure: "connection dropped"},
		"not HTTP":  {answer: "SSH-2.0\r\n\r\n", hangUp: true, failure: "connection dropped"},
		"silent":    {failure: "timeout"},
	} {
		t.Run(name, func(t *testing.T) {
			address, requests := rawServer(t, c.answer, c.hangUp)
			written := session.Request{Method: c.method, URL: "/"}
			if c.failure == "timeout" {
				written.Timeout = 50 * ms
			}
			request := prepare(t, address, session.Config{}, written)
			var client Client
			defer client.Close()
			for _, keep := range []bool{true, false, true} {
				answer, outcome := client.Send(t.Context(), request, keep)
				switch {
				case outcome.Failure != nil && outcome.Failure.Cause != c.failure:
					t.Fatalf("%s: %s", outcome.Failure.Cause, outcome.Failure.Example())
				case outcome.Failure == nil && (c.failure != "" || keep && string(answer.Body) != c.body):
					t.Fatalf("status %d with %q", answer.Status, answer.Body)
				}
			}
			if n := requests.Load(); n > 3 {
				t.Errorf("3 requests arrived %d times", n)
			}
		})
	}
}

func TestTLSAndATokenThatExpires(t *testing.T) {
	var issued, latest atomic.Int64
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var n int64
		if r.URL.Path == "/token" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"access_token": "token-%d", "token_type": "bearer", "expires_in": 1}`, issued.Add(1))
		} else if _, err := fmt.Sscanf(r.Header.Get("Authorization"), "Bearer token-%d", &n); err == nil {
			latest.Store(n)
		}
	}))
	defer server.Close()
	request := prepare(t, server.URL, session.Config{
		TLS:   server.Client().Transport.(*http.Transport).TLSClientConfig,
		Users: []auth.User{{OAuth2: &auth.OAuth2{TokenURL: server.URL + "/token", ClientID: "id", ClientSecret: "secret"}}},
	}, session.Request{URL: "/"})
	l := Repeat(Constant(50, 1200*ms), Call{Request: request}).Run(t.Context())
	if l.Errors != 0 || latest.Load() < 2 || issued.Load() > 4 {
		t.Errorf("%d tokens issued, number %d used: %+v", issued.Load(), latest.Load(), l.Failures)
	}
}

func fastUser(t testing.TB) User {
	address, _ := rawServer(t, "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{}", false)
	user := Repeat(Profile{}, Call{Request: prepare(t, address, session.Config{}, session.Request{URL: "/"})}).NewUser()
	t.Cleanup(user.Close)
	return user
}

func BenchmarkExchange(b *testing.B) {
	user, tally := fastUser(b), Test{Steps: []string{"ask"}}.NewTally()
	b.ReportAllocs()
	for b.Loop() {
		tally.add(0, "ask", 0, user.Take(b.Context(), 0))
	}
}
