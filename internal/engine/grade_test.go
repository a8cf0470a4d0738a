package engine_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/ingest"
	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/internal/testapi"
	"assay/result"
)

// serveFor starts an API and returns the options of a run against it.
func serveFor(t *testing.T, api http.Handler, definition []byte, basePath string) engine.Options {
	t.Helper()
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	loaded, err := ingest.Load(context.Background(), ingest.Upload("openapi.yaml", definition), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	base, _ := url.Parse(server.URL + basePath)
	return engine.Options{Catalog: loaded.Catalog, Session: session.Config{BaseURL: base}}
}

func workbench(t *testing.T, options testapi.Options) (*testapi.Server, engine.Options) {
	t.Helper()
	api := testapi.New(options)
	o := serveFor(t, api, testapi.Definition(), testapi.BasePath)
	o.Session.Users = []auth.User{{Token: testapi.MainToken}, {Token: testapi.OtherToken}}
	return api, o
}

func mustRun(t *testing.T, o engine.Options) *result.Run {
	t.Helper()
	run, err := engine.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func describeFinding(f result.Finding) string {
	return fmt.Sprintf("%s, %s: %s (expected %s, got %s; intermittent: %t)\n%s", f.Operation, f.Category, f.Message, f.Expected, f.Actual, f.Intermittent, f.Curl)
}

// grade holds a run against the bugs that were on: each is found, nothing else is, and no harm is done.
func grade(t *testing.T, api *testapi.Server, bugs []testapi.Bug, run *result.Run) {
	t.Helper()
	for _, bug := range bugs {
		if !slices.ContainsFunc(run.Findings, func(f result.Finding) bool { return bug.ReportedBy(f.Operation, f.Category) && !f.Intermittent }) {
			t.Errorf("missed %s in %s (%s)", bug.Name, bug.Operation, bug.Category)
		}
	}
	for _, f := range run.Findings {
		if !slices.ContainsFunc(bugs, func(bug testapi.Bug) bool { return bug.ReportedBy(f.Operation, f.Category) }) {
			t.Errorf("false alarm: %s", describeFinding(f))
		}
	}
	if harms := api.Harms(); len(harms) > 0 {
		t.Errorf("existing data was changed by %q", harms)
	}
	if left := api.LeftoverNames(); len(left) > 0 {
		t.Errorf("left behind: %q; the run lists %v", left, run.LeftBehind)
	}
	t.Logf("%d findings, %+v in %s", len(run.Findings), run.Summary, run.Finished.Sub(run.Started).Round(time.Millisecond))
}

func gradeSeed(t *testing.T, seed uint64, bugs []testapi.Bug) *result.Run {
	t.Helper()
	api, o := workbench(t, testapi.Options{Bugs: bugs})
	o.Seed = seed
	run := mustRun(t, o)
	grade(t, api, bugs, run)
	return run
}

func TestEveryBugIsFoundWhileTokensExpire(t *testing.T) {
	t.Parallel()
	api, o := workbench(t, testapi.Options{Bugs: testapi.Bugs(), TokenLifetime: 2 * time.Second})
	file := filepath.Join(t.TempDir(), "auth.yaml")
	if err := os.WriteFile(file, testapi.AuthFile(), 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	if o.Session.Users, err = auth.ReadFile(file, os.LookupEnv); err != nil {
		t.Fatal(err)
	}
	run := mustRun(t, o)
	grade(t, api, testapi.Bugs(), run)
	for _, f := range run.Findings {
		if f.Curl == "" || f.Exchange == nil || f.Expected == "" || f.Actual == "" || f.Source == "" || len(f.Checks) == 0 || strings.Contains(f.Message, "%") {
			t.Errorf("incomplete: %+v", f)
		}
	}
}

func TestNoFalseAlarm(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			if run := gradeSeed(t, seed, nil); run.Outcome != result.OutcomePassed {
				t.Errorf("the outcome is %s: %s", run.Outcome, run.Reason)
			}
		})
	}
}
