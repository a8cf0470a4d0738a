package web_test

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"assay/internal/config"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

func (s *site) runsOf(projectID string) []workspace.RunInfo {
	s.t.Helper()
	runs, err := s.ws.Runs(s.t.Context(), projectID, 0, 0)
	must(s.t, err)
	return runs
}

func TestARequestKeepsItsScopeAcrossTheConfirmation(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
	id, at := s.project(api, false)
	confirm := at + "/plan?back=" + url.QueryEscape(at+"/chat")
	if refused := s.post(at+"/chat", "message=run schema tests for refunds").says("Nothing was sent"); !strings.Contains(refused.html, confirm) {
		t.Fatalf("no link to %s", confirm)
	}
	s.get(at + "/plan?back=//elsewhere.test").lacks("elsewhere.test")
	form := s.get(confirm).says("Confirm and go back").lacks("Confirm and run")
	chat := s.post(at+"/runs", form.hidden("terms"), form.hidden("back"), "later=yes")
	if chat.path != at+"/chat" || api.Requests.Load() != 0 {
		t.Fatalf("at %s after %d requests", chat.path, api.Requests.Load())
	}
	s.post(at+"/chat", "message=yes", chat.hidden("offer")).says("Covered: only")
	if runs := s.runsOf(id); len(runs) != 1 || len(runs[0].Settings.Only) != 2 || len(runs[0].Settings.Categories) != 1 {
		t.Errorf("runs: %+v", runs)
	}
}

func TestAnOffersButtonTakesNoLaterOffer(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	stale := s.post(at+"/chat", "message=should I test refunds?").hidden("offer")
	s.post(at+"/chat", "message=should I run all tests?").says("Shall I run all tests on every endpoint?")
	s.post(at+"/chat", "message=yes", stale).says("Nothing is on offer")
	if runs := s.runsOf(id); len(runs) != 0 {
		t.Errorf("runs: %+v", runs)
	}
}

func TestChatNamesThePagesOwnSettings(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	_, at := s.project(workspacetest.NewAPI(t), true)
	s.post(at+"/chat", "message=draft a scenario: a refund cannot exceed its payment").says("Provider is none").lacks("ASSAY_LLM")
	s.post(at+"/chat", "message=my token is abc123def456ghi789").says("Set credentials on the Target tab.")
}

func TestANewChatStartsEmpty(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	_, at := s.project(workspacetest.NewAPI(t), true)
	s.post(at+"/chat", "message=list the endpoints").says("list_apis")
	s.post(at + "/chat/clear").says("Say what to test").lacks("list_apis")
}

func TestChatMeansTheRunOnShowBesideIt(t *testing.T) {
	t.Parallel()
	s := newSite(t, config.Config{})
	id, at := s.project(workspacetest.NewAPI(t), true)
	s.post(at+"/chat", "message=run all tests")
	older := s.runsOf(id)[0].ID
	s.post(at+"/chat", "message=run schema tests for refunds")
	s.post(at+"/chat", "message=file a defect for 2", "page="+at+"/runs/"+older).says("Shall I file defects for 1 finding of run " + older)
	s.post(at+"/chat", "message=yes", "page="+at+"/runs/"+older).says("Created 1 defect", "From run "+older)
}

// leave sends a form, and goes away once the API holds back a request, as a user who opens another tab.
func (s *site) leave(api *workspacetest.API, path, form string) {
	s.t.Helper()
	api.Stalling.Store(true)
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, strings.NewReader(form))
	must(s.t, err)
	request.Header.Set("Content-Type", formType)
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		if response, err := s.client.Do(request); err == nil {
			response.Body.Close()
		}
	}()
	workspacetest.Eventually(s.t, "the run waits", func() bool { return api.Stalled.Load() > 0 })
	cancel()
	<-gone
}

func TestStopEndsTheStepsStillToCome(t *testing.T) {
	t.Parallel()
	for _, button := range []string{"the chat's", "the run's"} {
		s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
		id, at := s.project(api, true)
		s.post(at+"/chat", "message=hello")
		s.leave(api, at+"/chat", "message=run all tests, then file defects, then test refunds")
		if button == "the chat's" {
			s.post(at + "/chat/stop")
		} else {
			s.post(at + "/runs/" + s.runsOf(id)[0].ID + "/cancel")
		}
		workspacetest.Eventually(t, "the run cleans up", func() bool { return strings.Contains(s.runsOf(id)[0].Phase, "clean") })
		api.Stalling.Store(false)
		workspacetest.Eventually(t, "the turn ends", func() bool { return strings.Contains(s.get(at+"/chat").text(), "Nothing more was run or filed") })
		if defects, err := s.ws.Defects(t.Context(), id); err != nil || len(defects) != 0 || len(s.runsOf(id)) != 1 {
			t.Errorf("after %s Stop: %d defects, %d runs, %v", button, len(defects), len(s.runsOf(id)), err)
		}
	}
}

func TestLeavingThePageEndsNoScenarioAndLosesNoTurn(t *testing.T) {
	t.Parallel()
	s, api := newSite(t, config.Config{}), workspacetest.NewAPI(t)
	id, at := s.project(api, true)
	draft := s.post(at+"/scenarios", "text={name: paying, steps: [{http: {post: /payments, json: {amount: 1, currency: EUR}}}, {http: {get: /payments}}]}")
	s.post(at+"/scenario/accept", "name=paying", draft.hidden("edition"))
	s.post(at+"/chat", "message=hello")
	for n, form := range [][2]string{{"/scenario/run", "name=paying"}, {"/chat", "message=run scenario paying"}} {
		s.leave(api, at+form[0], form[1])
		api.Stalling.Store(false)
		workspacetest.Eventually(t, "the run ends", func() bool { runs := s.runsOf(id); return len(runs) == n+1 && runs[0].Outcome != "" })
		if run := s.runsOf(id)[0]; run.Outcome != "passed" {
			t.Errorf("%s: %+v", form[0], run)
		}
	}
	workspacetest.Eventually(t, "the turn is kept", func() bool { return strings.Contains(s.get(at+"/chat").text(), "only the steps of paying") })
}
