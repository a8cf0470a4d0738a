//go:build integration

package agent_test

import (
	"strings"
	"testing"

	"assay/internal/builtin"
	"assay/internal/judge"
	"assay/internal/testprog"
	"assay/result"
)

// The model is far too small to be right. What is tested is that its server
// holds it to the schemas, and that what it gets wrong does no harm.
func TestWithARealModel(t *testing.T) {
	llm := testprog.Ollama(t)

	t.Run("chat", func(t *testing.T) {
		named := llm
		named.Provider = "ollama" // so that the model is asked about every step
		k := newTalk(t, named)
		k.walkThrough()
		reply := k.say("list the endpoints", "list_apis")
		if len(reply.Notices) > 0 || !strings.Contains(reply.AnsweredBy, "ollama/") {
			t.Errorf("the model made no choice:\n%s", reply.Text)
		}
	})

	t.Run("judge", func(t *testing.T) {
		m, err := builtin.OpenModel(t.Context(), llm)
		if err != nil {
			t.Fatal(err)
		}
		rubric, _ := judge.Find("ground_truth", nil)
		rubric.Dimensions = rubric.Dimensions[:2]
		j, err := judge.With(t.Context(), m, judge.Case{Rubric: rubric, Prompt: "What did I pay?", Response: "You paid 45 EUR.", Context: `{"amount":12,"currency":"EUR"}`})
		if err != nil || j.Verdict != result.Failed || len(j.Scores) != 2 || j.Scores[1].Measured {
			t.Errorf("got %+v, %v; want a failure, with a score from the model", j, err)
		}
	})
}
