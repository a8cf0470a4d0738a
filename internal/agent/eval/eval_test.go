package eval_test

import (
	"testing"

	"assay/internal/agent/eval"
	"assay/internal/engine"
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
	if score := eval.Router(trials(t, eval.HeldOut)); score.Right*10 < score.Requests*9 || score.Unasked > 0 || score.Requests < 100 {
		t.Errorf("%d of %d right, with %d runs that were not asked for", score.Right, score.Requests, score.Unasked)
	}
}

func TestRouterGetsTheTuningPartRight(t *testing.T) {
	score := eval.Router(trials(t, eval.Tuning))
	for _, m := range score.Misses {
		t.Errorf("%s\n  want %s\n   got %s", m.Message, m.Want, m.Got)
	}
	if score.Requests < 200 {
		t.Errorf("only %d requests", score.Requests)
	}
}
