package web_test

import (
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/config"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
	"assay/result"
)

func TestRunningAgainKeepsTheTimeLimitAndTheSeed(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	first := s.get(at+"/plan").press("Start the run", "category=schema", "max_time=300", "seed=70").finished()
	check := func(again page) {
		t.Helper()
		info, err := s.ws.RunInfo(t.Context(), path.Base(again.finished().path))
		must(t, err)
		run, err := s.ws.Result(t.Context(), id, info.ID)
		must(t, err)
		if again.path == first.path || run.Seed != 70 || info.MaxTime != 5*time.Minute {
			t.Errorf("%s has the seed %d and the time limit %s", again.path, run.Seed, info.MaxTime)
		}
	}
	check(first.press("Run again"))
	check(s.get(first.path + "/operation?name=GET+/payments").press("Test this operation"))
	s.get(at+"/target").press("Save target", "writes=none")
	check(first.press("Run again").press("Confirm and run"))
}

func TestARunSaysOnceWhyItWasCutShort(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, _ := s.project(workspacetest.NewAPI(t), true)
	const why = "it was interrupted"
	run := &result.Run{Kind: result.Generated, Outcome: result.OutcomeInconclusive, Reason: why, CutShort: why}
	said := s.get(s.record(id, run)).says("The run was cut short: " + why).text()
	if n := strings.Count(strings.ToLower(said), why); n != 1 {
		t.Errorf("the page gives the reason %d times:\n%s", n, said)
	}
}

func TestNoSecondRunStartsDuringOne(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
	id, at := s.project(api, true)
	api.Stalling.Store(true)
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { s.post(at+"/runs", "category=schema") })
	}
	clicks.Wait()
	if runs, err := s.ws.Runs(t.Context(), id, 0, 0); err != nil || len(runs) != 1 {
		t.Fatalf("there are %d runs, %v", len(runs), err)
	}
	live := s.post(at+"/runs").says("Testing…", "no other was started")

	// A run from elsewhere takes the Results tab, and must not hide this one.
	s.record(id, workspacetest.GeneratedRun(1, "words"))
	if found := s.get(at).says("Another run is under way").follow("Schema"); found.path != live.path {
		t.Errorf("the link led to %s", found.path)
	}
	api.Stalling.Store(false)
	live.finished()
	s.post(at+"/runs", "category=schema").lacks("no other was started").finished()
}

// untidySite has a run that could delete nothing, on an API that now deletes again.
func untidySite(t *testing.T) (api *workspacetest.API, id string, run page) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
	var deletes atomic.Bool
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete && !deletes.Load() {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		api.ServeHTTP(w, r)
	})
	id, at := s.projectAt(address)
	_, err := s.ws.SetTarget(t.Context(), id, workspace.TargetUpdate{Token: new(workspacetest.Token)})
	must(t, err)
	run = s.post(at+"/runs", "category=schema").finished().says("Left behind", "The run left")
	deletes.Store(true)
	return api, id, run
}

func TestALaterRunOffersToCleanUpAfterAnEarlierOne(t *testing.T) {
	api, id, earlier := untidySite(t)
	later := earlier.get(earlier.record(id, workspacetest.GeneratedRun(1, "words"))).says("Another run left")
	if back := later.press("Clean up").says("undone").lacks("Another run"); back.path != later.path || api.Payments() != 0 {
		t.Errorf("cleaning up led to %s, and left %d payments", back.path, api.Payments())
	}
	earlier.get(earlier.path).lacks("Left behind", "Clean up")
	earlier.get(earlier.path + "?view=left").says("Nothing is known to be left")
}

func TestAnUntidyRunIsDeletedOnlyWithItsList(t *testing.T) {
	api, _, run := untidySite(t)
	run.press("Delete it").is(http.StatusConflict, "clean up after that run").lacks("assay cleanup", "--forget")
	run.press("Delete it", "forget=yes").says("Run deleted", "No runs yet")
	if api.Payments() == 0 {
		t.Error("deleting the run touched the target")
	}
}

func TestRunsOnDifferentPagesAreCompared(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	var ids []string
	for range 51 {
		ids = append(ids, path.Base(s.record(id, workspacetest.GeneratedRun(1, "words"))))
	}
	second := s.get(at+"/runs").lacks(ids[0]).press("Next", "run="+ids[50])
	second.find(`(value="` + ids[50] + `" checked)`)
	second.press("Compare two runs").says("Tick two runs").find(`(value="` + ids[50] + `" checked)`)
	second.press("Compare two runs", "run="+ids[50], "run="+ids[0]).says("What changed", "Still failing 1")
}

func TestAnExportHoldsTheDefectsOnShow(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	s.post(s.record(id, workspacetest.GeneratedRun(13, "words")) + "/defects")
	s.post(at + "/defects/1/close").says("Defect closed")
	all, err := s.ws.Defects(t.Context(), id)
	must(t, err)
	for status, want := range map[string]int{"": len(all), "open": len(all) - 1, "closed": 1} {
		if got := strings.Count(s.get(at+"/defects?status="+status).follow("Markdown").says().html, "\n## "); got != want || want == 0 {
			t.Errorf("the tab %q exports %d defects, want %d", status, got, want)
		}
	}
}

func TestAdviceNamesThePagesOwnFields(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	run := workspacetest.GeneratedRun(1, "words")
	run.Hints = []string{
		"Use --timeout, --only, --insecure or --teach FILE.", "Set ASSAY_LLM_MODEL.", "See --token-command.",
		"To release it, run assay projects target --allow 'PUT /x'", "Test it with assay replay 0123456789",
	}
	s.get(s.record(id, run)).says("Use Time-out, Only these operations, Verify no certificate or Taught requests.", "Set Model name.",
		"--token-command (command line only)", "To release it, add it to Released operations", "Test it with Replay")
	s.post(at+"/scenarios/draft", "rule=a payment needs an amount").is(http.StatusUnprocessableEntity).lacks("ASSAY_").follow("Provider").says("Get a model")
}
