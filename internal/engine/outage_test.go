package engine_test

import (
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/internal/testapi"
	"assay/result"
)

func TestARestartIsWaitedOutAndBlamedOnNobody(t *testing.T) {
	t.Parallel()
	api := testapi.New(testapi.Options{})
	var requests atomic.Int64
	var away atomic.Bool
	o := serveFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 10 {
			away.Store(true)
			time.AfterFunc(300*time.Millisecond, func() { away.Store(false) })
		}
		if away.Load() {
			panic(http.ErrAbortHandler)
		}
		api.ServeHTTP(w, r)
	}), testapi.Definition(), testapi.BasePath)
	o.Session.Users, o.Categories = []auth.User{{Token: testapi.MainToken}}, []string{"status_codes"}
	run := mustRun(t, o)
	if untouched(t, api, run); run.Outcome != result.OutcomePassed || len(run.Findings) > 0 {
		t.Errorf("got %s (%s) with %q", run.Outcome, run.Reason, kindsFound(run))
	}
}

func TestALongPollHoldsUpNoCheck(t *testing.T) {
	t.Parallel()
	s := notes()
	s.on("GET /tags", func(*http.Request, map[string]any) (int, any) { return http.StatusOK, []any{} })
	checked := make(chan struct{})
	var once sync.Once
	o := serveFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/changes" {
			select {
			case <-checked:
			case <-r.Context().Done():
			}
			return
		}
		if r.Header.Get("Origin") != "" { // only a late check sends one
			once.Do(func() { close(checked) })
		}
		s.mux.ServeHTTP(w, r)
	}), []byte(parts+`paths:
  /changes: {get: {responses: *ok}}
  /tags: {get: {responses: *ok}}
  /notes: {post: *create}
  /notes/{id}: {parameters: *id, get: {responses: *ok}, delete: {responses: *ok}}
`), "")
	o.Categories = []string{"security"}
	o.Session.Observer = func(ex *session.Exchange) {
		if errors.Is(ex.Err, session.ErrTimeout) {
			t.Error("the poll timed out before the checks began")
		}
	}
	if run := mustRun(t, o); run.Summary.Reached != run.Summary.Operations {
		t.Errorf("got %+v", run.Operations)
	}
}
