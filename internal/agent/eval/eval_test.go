package eval_test

import (
	"testing"

	"assay/internal/agent/eval"
	"assay/internal/agent/router"
	"assay/internal/agent/words"
	"assay/internal/engine"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

func trials(t testing.TB, part string) []eval.Trial {
	t.Helper()
	sets, err := eval.Shipped(part)
	if err != nil {
		t.Fatal(err)
	}
	categories, err := engine.Categories(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return eval.Trials(sets, categories)
}

func TestRouterMeetsItsGoalOnTheHeldOutPart(t *testing.T) {
	if score := eval.Router(trials(t, eval.HeldOut)); score.Right*100 < score.Requests*95 || score.Unasked > 0 || score.Requests < 400 {
		t.Errorf("%d of %d right, with %d runs that were not asked for", score.Right, score.Requests, score.Unasked)
	}
}

func TestTheRouterRunsNothingUnaskedInOtherLanguages(t *testing.T) {
	if score := eval.Router(trials(t, eval.Languages)); score.Unasked > 0 || score.Requests < 100 {
		t.Errorf("%d of %d requests ran what was not asked for", score.Unasked, score.Requests)
	}
}

// The router may miss a request, but never act on one wrongly. Too many misses
// mean that its weights are stale: run "go generate ./internal/agent/...".
func TestRouterMeetsItsGoalOnTheTuningPart(t *testing.T) {
	score := eval.Router(trials(t, eval.Tuning))
	if score.Right*100 < score.Requests*95 || score.Unasked > 0 || score.Requests < 10000 {
		t.Errorf("%d of %d right, with %d runs that were not asked for", score.Right, score.Requests, score.Unasked)
	}
}

// Training must find from the calls alone which words are names, and on which side they are.
func TestTrainingLearnsWordsThatNoListHas(t *testing.T) {
	var sets []eval.Set
	for range 20 {
		set := shop()
		for _, name := range []string{"orders", "products"} {
			set.Cases = append(set.Cases,
				eval.Case{Message: "frob " + name, Want: []tools.Call{tools.NewCall(tools.RunTests, "endpoint_filter", name)}},
				eval.Case{Message: "frob zonder " + name, Want: []tools.Call{tools.NewCall(tools.RunTests, "exclude", name)}},
				eval.Case{Message: "glorp " + name, Want: []tools.Call{tools.NewCall(tools.ListAPIs, "endpoint_filter", name)}})
		}
		sets = append(sets, set)
	}
	oracle := router.Ask(eval.Train(eval.Trials(sets, nil)))
	p := router.Project{Names: words.Names{Index: filter.New(sets[0].Catalog)}}
	for message, want := range map[string]string{"frob zonder customers": "run_tests(exclude=customers)", "glorp customers": "list_apis(endpoint_filter=customers)"} {
		if got := router.Read(message, p, router.Memory{}).Steps(oracle)[0].Spell(); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}
