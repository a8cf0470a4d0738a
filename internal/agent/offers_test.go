package agent_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"assay/internal/agent"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

// another is a second conversation about the same project.
func (k *talk) another() *talk {
	other := *k
	other.request.ConversationID = ""
	return &other
}

func (k *talk) defects() []workspace.Defect {
	k.t.Helper()
	defects, err := k.ws.Defects(k.t.Context(), k.request.ProjectID)
	if err != nil {
		k.t.Fatal(err)
	}
	return defects
}

func (k *talk) draft(name, path string) {
	k.t.Helper()
	text := "{name: " + name + ", steps: [{http: {get: " + path + "}}]}"
	if _, err := k.ws.DraftScenario(k.t.Context(), k.request.ProjectID, workspace.ScenarioDraft{Text: text}); err != nil {
		k.t.Fatal(err)
	}
}

func TestWhatIsNoCommandSendsNothingUntilYes(t *testing.T) {
	k := newTalk(t, noModel)
	k.say("can you run just one endpoint?", "", "Nothing was run")
	k.say("run negative tests for the search endpoint", "", `no endpoint matches "search"`)
	k.say("test DELETE refunds", "", "Nothing was run") // though a payment's summary says that its refunds go with it
	k.say("run usability tests on refunds", "", "Nothing was run")
	k.say("yes", "", "Nothing is on offer")
	k.say("can you run tests in parallel?", "")
	k.say("can you test everything?", "", "Shall I run all tests on every endpoint?")
	k.say("run the tests, but only show me the plan", "", "6 endpoints at "+k.api.URL, "POST /payments")
	k.say("try all but DELETE", "", "every endpoint except DELETE?", "cannot be deleted, and stays: POST /payments")
	k.say("no", "", "Nothing was run")
	k.say("yes", "", "Nothing is on offer")
	offer := k.say("maybe give refunds a schema check", "", "Shall I run schema tests on refunds?", "call 4 endpoints", "The others set up", "it also deletes").Offer
	k.another().say("yes", "", "Nothing is on offer")
	if n := k.api.Requests.Load(); n != 0 {
		t.Fatalf("%d requests were sent", n)
	}
	if reply := k.say("yes", "run_tests"); reply.Calls[0].Spell() != offer.Spell() || reply.Offer != nil {
		t.Errorf("%s was offered, and the reply is %+v", offer.Spell(), reply)
	}
	k.say("yes", "", "Nothing is on offer")
}

func TestWordsThatPointBackReachPastNoRefusal(t *testing.T) {
	k := newTalk(t, noModel)
	k.say("list the endpoints", "list_apis")
	k.say("do that again", "list_apis")
	k.say("list the invoice endpoints", "list_apis", "No endpoint matches")
	k.say("test those", "")
	k.say("run schema tests for refunds", "run_tests")
	k.say("test the invoices", "", "Nothing was run")
	k.say("run that again", "", "Shall I run schema tests on refunds?")
}

func TestExclusionsAndReadOnlyHoldOnTheWire(t *testing.T) {
	for message, allowed := range map[string]string{
		"run all tests except DELETE":     "GET POST",
		"test refunds, but not POST":      "GET DELETE",
		"run all tests, read-only":        "GET",
		"run read-only tests for refunds": "GET",
	} {
		t.Run(message, func(t *testing.T) {
			k := newTalk(t, noModel)
			var methods sync.Map
			front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				methods.Store(r.Method, nil)
				k.api.ServeHTTP(w, r)
			}))
			defer front.Close()
			k.setTarget(workspace.TargetUpdate{BaseURL: &front.URL, Token: new(workspacetest.Token)})
			k.say(message, "run_tests")
			k.say("run that again", "run_tests")
			k.say("same for payments", "run_tests")
			for method := range methods.Range {
				if !strings.Contains(allowed+" HEAD OPTIONS", method.(string)) {
					t.Errorf("%s was sent", method)
				}
			}
			if _, ok := methods.Load(http.MethodGet); !ok {
				t.Error("nothing was read")
			}
		})
	}
}

func TestAReplySaysWhatItsRunCovered(t *testing.T) {
	k := newTalk(t, noModel)
	k.say("run schema tests for refunds", "run_tests", "passed: 0 findings", "Covered: only ", "Categories: schema")
	if reply := k.say("did POST /payments pass?", "get_results", `did not test "POST /payments"`); strings.Contains(reply.Text, "passed") {
		t.Errorf("a verdict was given:\n%s", reply.Text)
	}
	k.say("did invoices pass?", "get_results", `No endpoint matches "invoices"`)
	k.say("run all tests", "run_tests", "Covered: every endpoint.")
	k.say("did refunds pass?", "get_results", "reached 2 of 2 endpoints", "0 findings there")
	k.say("did POST /payments pass?", "get_results", "1 finding there", "currency")
}

func TestAConversationFilesFromTheRunThatItShowed(t *testing.T) {
	k := newTalk(t, noModel)
	shown := k.say("run all tests", "run_tests", "2 findings").Calls[0].RunID
	latest := k.another().say("run negative tests for payments", "run_tests", "1 finding").Calls[0].RunID

	k.say("create a defect for this", "", "Say which")
	k.say("file defects for 1 and 7", "create_defects", "Nothing was filed")
	k.say("file defects for the invoices", "", "Nothing was filed")
	k.say("file defects for the critical ones", "", "Nothing was filed")
	k.say("file a defect for POST refunds", "", "Nothing was filed")
	k.another().say("file a defect for 1", "", "Shall I file defects for 1 finding of run "+latest)
	if len(k.defects()) != 0 {
		t.Fatalf("filed %+v", k.defects())
	}
	k.say("what failed?", "get_results", shown)
	second := k.say("explain the second one", "explain_failure").Calls[0].Finding
	k.say("create a defect for this", "create_defects", "Created 1 defect", "From run "+shown)
	if filed := k.defects(); len(filed) != 1 || filed[0].Finding.ID != second {
		t.Fatalf("filed %+v, want %s", filed, second)
	}
	k.say("file defects for 1 and 2", "create_defects", "Created 1 defect", "From run "+shown, "Already filed")
	k.say("show the latest results", "get_results", latest)
}

func TestThisAndThemMeanWhatWasLastShown(t *testing.T) {
	k := newTalk(t, noModel)
	k.say("run all tests", "run_tests", "2 findings")
	k.say("explain the second one", "explain_failure")
	k.say("did POST /payments pass?", "get_results", "1 finding there")
	k.say("file them", "", "Shall I file defects for 1 finding", "currency")
	k.say("create a defect for this", "", "Say which")
	if len(k.defects()) != 0 {
		t.Errorf("filed %+v", k.defects())
	}
}

func TestOnlyTheNamedScenarioRunsAndOnlyTheShownStepsAreAccepted(t *testing.T) {
	k := newTalk(t, noModel)
	k.draft("smoke test 1", "/payments")
	k.say(`run scenario "smoke test 2"`, "", "not the name of one scenario")
	k.say(`run scenario "smoke"`, "", `Shall I run the scenario "smoke test 1"?`)
	k.another().say("accept scenario smoke test 1", "", "Nothing was accepted", "GET /payments")
	k.say("run scenario smoke test 1 and file defects", "run_scenario", "must be accepted first")

	k.draft("smoke test 1", "/payments?limit=3")
	k.say("accept and run it", "", "Nothing was accepted", "limit=3")
	if s, err := k.ws.Scenario(t.Context(), k.request.ProjectID, "smoke test 1"); err != nil || s.Accepted || k.api.Requests.Load() != 0 {
		t.Fatalf("got %+v and %v after %d requests", s, err, k.api.Requests.Load())
	}
	k.say("yes", "accept_scenario", `Shall I run the scenario "smoke test 1"?`)
	k.say("yes", "run_scenario", "Covered: only the steps of smoke test 1")
}

func TestAnOfferIsMadeAgainOnceItWouldDoSomethingElse(t *testing.T) {
	for _, yes := range []string{"yes", "run it"} {
		k, other := newTalk(t, noModel), workspacetest.NewAPI(t)
		k.say("can you test refunds?", "", k.api.URL)
		k.setTarget(workspace.TargetUpdate{BaseURL: &other.URL, Token: new(workspacetest.Token)})
		k.say(yes, "", "has changed since I asked", other.URL)
		k.say(yes, "run_tests")
	}
}

func TestAStoppedTurnTakesNoFurtherStep(t *testing.T) {
	k := newTalk(t, noModel)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	k.request.Message, k.request.Watch = "run all tests and file defects", func(e agent.Event) {
		if e.Run != nil {
			stop()
		}
	}
	reply, err := k.agent.Chat(ctx, k.request)
	if err != nil || len(reply.Calls) != 1 || len(k.defects()) != 0 || strings.Contains(reply.Text, "Covered: every") {
		t.Errorf("got %v, with the reply:\n%s", err, reply.Text)
	}
}
