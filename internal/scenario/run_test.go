package scenario_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"assay/internal/scenario"
	"assay/internal/session"
	"assay/result"
)

func TestCleanUpRunsInReverseAfterAnInterrupt(t *testing.T) {
	a := startAPI(t)
	ctx, interrupt := context.WithCancel(t.Context())
	// The interrupt comes while the second object is being made.
	a.mux.HandleFunc("POST /slow", func(w http.ResponseWriter, _ *http.Request) {
		interrupt()
		fmt.Fprint(w, `{"id": 2}`)
	})
	run := play(ctx, t, `
steps:
  - {http: {post: /echo/1}, cleanup: [{http: {delete: /echo/1}}]}
  - {id: made, http: {post: /slow}, cleanup: [{http: {delete: "/echo/${made.json.id}"}}]}
  - {id: never, http: {post: /echo/3}, cleanup: [{http: {delete: /echo/3}}]}
cleanup:
  - http: {delete: "/echo/${never.json.id}"}
  - http: {delete: /echo/last}
`, a.options(t))
	if want := []string{"POST /echo/1", "POST /slow", "DELETE /echo/2", "DELETE /echo/1", "DELETE /echo/last"}; !slices.Equal(a.log(), want) {
		t.Errorf("requests: %q, want %q", a.log(), want)
	}
	if run.Outcome != result.OutcomeInconclusive || run.CutShort == "" || len(run.LeftBehind) > 0 {
		t.Errorf("got %s, cut short by %q, leaving %v", run.Outcome, run.CutShort, run.LeftBehind)
	}
}

func TestEachAttemptIsCleanedUp(t *testing.T) {
	a := startAPI(t)
	play(t.Context(), t, `
steps:
  - id: try
    http: {post: /count/x}
    expect: {json: {n: 2}}
    eventually: {within: 10s, every: 1ms}
    cleanup: [{http: {delete: "/echo/${try.json.n}"}}]
`, a.options(t))
	if got := a.log()[2:]; !slices.Equal(got, []string{"DELETE /echo/2", "DELETE /echo/1"}) {
		t.Errorf("clean-up: %q", got)
	}
}

func TestFilesRunInParallel(t *testing.T) {
	a := startAPI(t)
	var both sync.WaitGroup
	both.Add(2)
	a.mux.HandleFunc("/meet", func(http.ResponseWriter, *http.Request) { both.Done(); both.Wait() })
	extract(t, txtar.Parse([]byte("-- a.yaml --\nsteps: [{http: {get: /meet}}]\n-- b.yaml --\nsteps: [{http: {get: /meet}}]\n")))
	if got := transcript(t, a); got != "passed a / GET /meet\npassed b / GET /meet\npassed, 2 requests\n" {
		t.Error(got)
	}
}

func TestResultsHoldNoSecretAndKeepTheirIDs(t *testing.T) {
	const text = `
vars: {password: correct-horse}
scenarios:
  - name: from the environment, the file and the user
    steps:
      - http: {post: "/echo/${env.BOB_KEY}", json: {note: "${password}", pin: {secret: written-here}, n: "${uuid}"}}
        expect: {text: nothing, json: {headers.Authorization: x, json.pin.secret: not-this-one}}
  - name: from an answer
    steps:
      - {id: login, http: {post: /login, form: {name: eve}}}
      - {http: {get: "/echo/${login.json.token}"}, expect: {json: {path: /}}}
`
	a := startAPI(t)
	first, second := play(t.Context(), t, text, a.options(t)), play(t.Context(), t, text, startAPI(t).options(t))
	kept, _ := json.Marshal([]any{first, first.Traffic})
	for _, secret := range []string{token, "bobs-own-key-123", "correct-horse", "written-here", "not-this-one", "issued-to-eve"} {
		if strings.Contains(string(kept), secret) {
			t.Errorf("the result shows %s: %s", secret, kept)
		}
	}
	sameID := func(a, b result.Finding) bool { return a.ID == b.ID }
	if len(first.Findings) != 2 || !slices.EqualFunc(first.Findings, second.Findings, sameID) {
		t.Errorf("findings differ:\n%v\n%v", first.Findings, second.Findings)
	}
}

func TestATargetThatIsDownGivesNoVerdict(t *testing.T) {
	a := startAPI(t)
	a.Close()
	for _, step := range []string{"http: {get: /health}", "ws: {path: /chat, send: hi}"} {
		run := play(t.Context(), t, "steps: [{"+step+"}]", a.options(t))
		if run.Outcome != result.OutcomeInconclusive || len(run.Findings) > 0 || run.Reason == "" {
			t.Errorf("%s: got %s (%s) with %v", step, run.Outcome, run.Reason, run.Findings)
		}
	}
}

func TestCredentialsStayWithTheTarget(t *testing.T) {
	elsewhere := startAPI(t)
	run := play(t.Context(), t, `steps: [{http: {get: "`+elsewhere.URL+`/echo/"}, expect: {json: {headers: {Authorization: {exists: false}}}}}]`, startAPI(t).options(t))
	if run.Outcome != result.OutcomePassed {
		t.Error(run.Checks)
	}
}

func TestFilters(t *testing.T) {
	const text = `
tags: all
scenarios:
  - {name: Fast, tags: [smoke], steps: [{wait: 1ms}]}
  - {name: Slow, tags: [smoke, slow], steps: [{wait: 1ms}]}
  - {name: Remote, steps: [{http: {get: "/${env.NOT_SET}"}}]}
`
	for want, o := range map[string]scenario.Options{
		"Fast Slow":            {Tags: []string{"@smoke"}},
		"Fast":                 {Tags: []string{"smoke"}, ExcludeTags: []string{"slow"}},
		"Slow":                 {Only: []string{"slo"}},
		`did you mean "smoke"`: {Tags: []string{"smoek"}},
		"leave no scenario":    {ExcludeTags: []string{"all"}},
	} {
		var names []string
		suite, err := scenario.Parse("test.yaml", []byte(text), o)
		if err == nil {
			for _, s := range suite.Scenarios() {
				names = append(names, s.Name)
			}
		}
		if got := strings.Join(names, " "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("got %q, %v; want %s", got, err, want)
		}
	}
}

func TestPreview(t *testing.T) {
	suite, err := scenario.Parse("test.yaml", []byte(`
steps:
  - id: pay
    http: {operation: createPayment, json: {amount: 10, currency: EUR}}
    cleanup: [{http: {delete: "/payments/${pay.json.id}"}}]
  - as: anonymous
    http: {post: "/payments/${pay.json.id}/refunds", json: {amount: 11}}
    expect: {status: 4xx, json: {error: {exists: true}, left: {lte: 10}}}
    eventually: 5s
`), startAPI(t).options(t))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		`POST /payments with json {amount: 10, currency: "EUR"}, and call the outcome pay. Expect that it succeeds.`,
		`  At the end, DELETE /payments/${pay.json.id}.`,
		`As anonymous, POST /payments/${pay.json.id}/refunds with json {amount: 11}. Expect that status is 4xx, json.error is there and json.left is at most 10. Keep trying for up to 5s.`,
	}
	if got := suite.Scenarios()[0].Preview(); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestScenariosWithOneNameAreToldApart(t *testing.T) {
	suite, err := scenario.Parse("a.yaml", []byte("scenarios:\n"+strings.Repeat("  - {name: x, steps: [{wait: 1s}]}\n", 3)), scenario.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"x", "x (a.yaml)", "x (a.yaml, 2)"} {
		if got := suite.Scenarios()[i].Name; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMistypedTagOrVariableIsRefused(t *testing.T) {
	const text = "{tags: [destructive], vars: {currency: EUR}, steps: [{set: {a: '${currency}'}}]}"
	for want, o := range map[string]scenario.Options{
		`did you mean "destructive"?`: {ExcludeTags: []string{"destructiv"}},
		`did you mean "currency"?`:    {Vars: map[string]string{"curency": "USD"}},
		"<nil>":                       {ExcludeTags: []string{"slow"}, Vars: map[string]string{"currency": "USD", "region": "north"}},
	} {
		if _, err := scenario.Parse("test.yaml", []byte(text), o); !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPartOfABodyIsNotJudged(t *testing.T) {
	a := startAPI(t)
	a.mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(session.MaxAnswer+len("secret")))
		fmt.Fprint(w, strings.Repeat(" ", session.MaxAnswer), "secret")
	})
	run := play(t.Context(), t, "steps: [{http: {get: /large}}, {http: {get: /large}, expect: {text: {not: {contains: secret}}}}]", a.options(t))
	if run.Summary.Passed != 1 || run.Outcome != result.OutcomeInconclusive || !strings.Contains(run.Reason, "limit of 16 MB") {
		t.Errorf("got %v", run.Checks)
	}
}
