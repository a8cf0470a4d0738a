package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/ingest"
	"assay/internal/sample"
	"assay/internal/session"
	"assay/internal/session/auth"
	"assay/internal/testapi"
	"assay/result"
)

// serveFor starts an API and returns the options of a run against it.
func serveFor(t testing.TB, api http.Handler, definition []byte, basePath string) engine.Options {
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
	if strings.Contains(run.Reason, "a bug in Assay") {
		t.Fatal(run.Reason, run.Hints)
	}
	return run
}

func describeFinding(f result.Finding) string {
	return fmt.Sprintf("%s, %s: %s (expected %s, got %s; intermittent: %t)\n%s", f.Operation, f.Category, f.Message, f.Expected, f.Actual, f.Intermittent, f.Curl)
}

// graded is a test API that knows what a run has done to it.
type graded interface {
	Harms() []string
	LeftoverNames() []string
}

// grade holds a run against the bugs that were on: each is found, nothing else is, and no harm is done.
func grade(t *testing.T, api graded, bugs []testapi.Bug, run *result.Run) {
	t.Helper()
	faults := run.Faults()
	for _, bug := range bugs {
		if !slices.ContainsFunc(faults, func(f result.Finding) bool {
			return !f.Intermittent && slices.ContainsFunc(f.OperationNames(), func(name string) bool { return bug.ReportedBy(name, f.Category) })
		}) {
			t.Errorf("missed %s in %s (%s)", bug.Name, bug.Operation, bug.Category)
		}
	}
	for _, f := range faults {
		for _, name := range f.OperationNames() {
			if !slices.ContainsFunc(bugs, func(bug testapi.Bug) bool { return bug.ReportedBy(name, f.Category) }) {
				t.Errorf("false alarm in %s: %s", name, describeFinding(f))
			}
		}
	}
	if harms := api.Harms(); len(harms) > 0 {
		t.Errorf("existing data was changed by %q", harms)
	}
	if left := api.LeftoverNames(); len(left)+len(run.LeftBehind) > 0 {
		t.Errorf("left behind: %q; the run lists %v", left, run.LeftBehind)
	}
	t.Logf("%d findings, %+v in %s", len(run.Findings), run.Summary, run.Finished.Sub(run.Started).Round(time.Millisecond))
}

func gradeSeed(t *testing.T, seed uint64, bugs []testapi.Bug) *result.Run {
	t.Helper()
	api, o := workbench(t, testapi.Options{Bugs: bugs, Now: hurried()})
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

// A fault that no run can prove fixed would stay open in every history.
func TestEveryFaultCanBeProvedFixed(t *testing.T) {
	t.Parallel()
	recheck := gradeSeed(t, 1, nil).Rechecker()
	for _, f := range gradeSeed(t, 1, testapi.Bugs()).Faults() {
		if verdict, reason := recheck(f); verdict != result.Passed {
			t.Errorf("%s is %s, since %s; its checks are %v", describeFinding(f), verdict, reason, f.Sightings())
		}
	}
}

// hurried is a clock for which the API's rate limit and delays pass at once.
func hurried() func() time.Time {
	start := time.Now()
	return func() time.Time { return start.Add(50 * time.Since(start)) }
}

func bugsNamed(names ...string) []testapi.Bug {
	return slices.DeleteFunc(testapi.Bugs(), func(bug testapi.Bug) bool { return !slices.Contains(names, bug.Name) })
}

func TestTheSampleHasExactlyItsTwoBugs(t *testing.T) {
	t.Parallel()
	var ids []string
	for seed := range uint64(3) {
		o := serveFor(t, sample.New(""), sample.Definition(""), "")
		o.Seed = seed
		var found, these []string
		for _, f := range mustRun(t, o).Findings {
			found, these = append(found, f.Operation+" "+f.Kind), append(these, f.ID)
		}
		if want := []string{"POST /payments missing_field_accepted", "GET /payments/{paymentId} wrong_type"}; !slices.Equal(found, want) {
			t.Fatalf("seed %d found %q, want %q", seed, found, want)
		}
		if ids != nil && !slices.Equal(ids, these) {
			t.Errorf("the ids were %q, and are now %q", ids, these)
		}
		ids = these
	}
}

// intercept answers some requests in the place of an API.
func intercept(api http.Handler, method, path string, handle http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", api)
	mux.Handle(method+" "+path, handle)
	return mux
}

func TestAnOperationThatStoppedWorkingFails(t *testing.T) {
	t.Parallel()
	broken := intercept(sample.New(""), http.MethodPost, "/payments", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "no", http.StatusBadRequest)
	})
	o := serveFor(t, broken, sample.Definition(""), "")
	o.Categories = []string{"status_codes"}
	if run := mustRun(t, o); len(run.Findings) > 0 {
		t.Errorf("without a baseline it is only not reached, but got %s", describeFinding(run.Findings[0]))
	}
	o.Working = []string{"POST /payments"}
	run := mustRun(t, o)
	if len(run.Findings) != 1 || run.Findings[0].Kind != "stopped_working" || run.Findings[0].Intermittent || run.Outcome != result.OutcomeFailed {
		t.Errorf("the run %s with %+v", run.Outcome, run.Findings)
	}
}

func TestAFailureThatDoesNotRepeatIsIntermittent(t *testing.T) {
	t.Parallel()
	for status, outcome := range map[int]result.Outcome{http.StatusBadGateway: result.OutcomeFailed, http.StatusNonAuthoritativeInfo: result.OutcomePassed} {
		api, once := sample.New(""), atomic.Bool{}
		o := serveFor(t, intercept(api, http.MethodGet, "/payments", func(w http.ResponseWriter, r *http.Request) {
			if once.Swap(true) {
				api.ServeHTTP(w, r)
			} else {
				w.WriteHeader(status)
			}
		}), sample.Definition(""), "")
		o.Categories = []string{"status_codes"}
		if run := mustRun(t, o); len(run.Findings) != 1 || !run.Findings[0].Intermittent || run.Outcome != outcome {
			t.Errorf("after one %d the run %s with %+v", status, run.Outcome, run.Findings)
		}
	}
}

func TestACrashIsShrunk(t *testing.T) {
	t.Parallel()
	_, o := workbench(t, testapi.Options{Bugs: bugsNamed("crash-on-optional-field")})
	o.Only, o.Categories = []string{"PATCH /projects/{projectId}/tasks/{taskId}/comments/{commentId}"}, []string{"status_codes"}
	run := mustRun(t, o)
	if len(run.Findings) != 1 {
		t.Fatalf("got %+v", run.Findings)
	}
	f := run.Findings[0]
	if body := f.Exchange.Request.Body; !strings.HasPrefix(body, `{"pinned":`) || strings.Contains(body, ",") || len(f.Setup) != 3 || f.Code != 100 {
		t.Errorf("the request is %s, after %d others, with the code %d", body, len(f.Setup), f.Code)
	}
}

func TestAuthorizationNeedsAnAcceptedSecondUser(t *testing.T) {
	t.Parallel()
	for verdict, others := range map[result.Verdict][]auth.User{
		result.Skipped:      nil,
		result.Inconclusive: {{Token: "wb_static_nobody_0000000000"}},
		result.Passed:       {{Token: testapi.OtherToken}},
	} {
		_, o := workbench(t, testapi.Options{})
		o.Session.Users, o.Only, o.Categories = append(o.Session.Users[:1], others...), []string{"/bookings"}, []string{"authorization"}
		run := mustRun(t, o)
		wrong := func(c result.Check) bool {
			return c.Verdict != verdict || verdict != result.Passed && !strings.Contains(c.Reason, "--other-user")
		}
		if len(run.Checks) == 0 || slices.ContainsFunc(run.Checks, wrong) {
			t.Errorf("want every check %s, got %+v", verdict, run.Checks)
		}
	}
}

func TestFindingsHoldNoSecret(t *testing.T) {
	t.Parallel()
	bugs := bugsNamed("token-echoed", "password-hash", "write-only-returned")
	api, o := workbench(t, testapi.Options{Bugs: bugs})
	o.Only, o.Categories = []string{"GET /me", "/exports", "/jobs", "/monitors"}, []string{"security"}
	run := mustRun(t, o)
	grade(t, api, bugs, run)
	text, _ := json.Marshal(run)
	for _, secret := range []string{testapi.MainToken, "$2b$12$"} {
		if strings.Contains(string(text), secret) {
			t.Errorf("the run holds %s", secret)
		}
	}
}

func TestTheExampleRules(t *testing.T) {
	t.Parallel()
	api := sample.New("")
	o := serveFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.URL.Path != "/payments" {
			w.Header().Set("X-Request-Id", r.Header.Get("X-Request-Id"))
		}
		if r.Method == http.MethodGet && r.URL.Path == "/payments" {
			time.Sleep(510 * time.Millisecond)
		}
		api.ServeHTTP(w, r)
	}), sample.Definition(""), "")
	o.RulesDir, o.Categories = "../../examples/checks", []string{"request_id", "response_time"}
	var found []string
	for _, f := range mustRun(t, o).Findings {
		if !f.Intermittent && strings.Contains(f.Source, f.Category+".yaml:") {
			found = append(found, f.Category+" "+f.Operation)
		}
	}
	if !slices.Contains(found, "response_time GET /payments") || found[0] != "request_id POST /payments" || strings.HasPrefix(found[1], "request_id") {
		t.Errorf("got %q", found)
	}
}
