package scenario_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"assay/internal/builtin"
	"assay/internal/config"
	"assay/internal/scenario"
	"assay/internal/testmodel"
	"assay/result"
)

func judging(t *testing.T, llm config.LLM) scenario.Options {
	t.Helper()
	o := startAPI(t).options(t)
	o.Config.LLM = llm
	var err error
	if o.Plugins, err = builtin.Registry(builtin.Settings(o.Config)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = o.Plugins.Close() })
	return o
}

func TestJudgeStep(t *testing.T) {
	const pay = "steps:\n- {id: pay, http: {post: /payments, json: {amount: 12, currency: EUR}}}\n"
	fours, junk, none := testmodel.Saying(t, `{"reason":"fair","score":4}`).LLM(), testmodel.Saying(t, "4, I think").LLM(), config.LLM{Provider: "none"}
	for _, c := range []struct {
		llm          config.LLM
		step, reason string
		want         result.Verdict
	}{
		{fours, `{rubric: ground_truth, response: You paid 12 EUR., context: "${pay.json}"}`, "", result.Passed},
		{fours, `{rubric: ground_truth, response: You paid 98765.43 EUR., context: "${pay.json}"}`, "the reply says 98765.43", result.Failed},
		{fours, `{response: Hello., min: {clarity: 5}}`, "clarity is 4, below 5 (fair)", result.Failed},
		{fours, `{response: Hello., min: {accuracy: 4}}`, "accuracy was not checked", result.Inconclusive},
		{fours, "{response: Hello.}\n  expect: {scores: {accuracy: {gte: 4}}}", "accuracy was not checked", result.Inconclusive},
		{fours, "{response: Hello.}\n  expect: {scores: {clarity: {gte: 4}}}", "", result.Passed},
		{fours, `{prompt: Say this back, chat: {path: /chat, collect: {until: {done: true}, join: token}}, mean: 4.5}`, `the reply was "Say this back"`, result.Failed},
		{junk, `{response: Hello.}`, "could not be scored", result.Inconclusive},
		{none, `{response: Hello.}`, "needs a model", result.Inconclusive},
		{none, `{response: Hello., optional: true}`, "optional", result.Skipped},
	} {
		run := play(t.Context(), t, pay+"- judge: "+c.step+"\n- http: {get: /health}", judging(t, c.llm))
		for _, check := range run.Checks {
			if check.Judgement != nil && (check.Verdict != c.want || !strings.Contains(check.Reason, c.reason)) {
				t.Errorf("%s: got %s (%s), want %s (%s)", c.step, check.Verdict, check.Reason, c.want, c.reason)
			}
		}
		if went := c.want == result.Passed || c.want == result.Skipped; went != (run.Outcome == result.OutcomePassed) || went != (run.Summary.Requests >= 2 && run.Checks[len(run.Checks)-1].Verdict == result.Passed) {
			t.Errorf("%s: the run is %s with %+v", c.step, run.Outcome, run.Checks)
		}
	}
}

func TestJudgeMistakesAreFoundBeforehand(t *testing.T) {
	for step, want := range map[string]string{
		`{response: a, min: {accurasy: 4}}`:   `test.yaml:1:37: rubric default has no dimension "accurasy": did you mean "accuracy"?`,
		`{response: a, rubric: groundtruth}`:  `did you mean "ground_truth"?`,
		`{response: a, rubric: ground_truth}`: "needs context",
		`{response: a, mean: 9}`:              "from 1 to 5",
		`{prompt: a}`:                         "needs one of response or chat",
	} {
		if _, err := scenario.Parse("test.yaml", []byte("steps: [{judge: "+step+"}]"), scenario.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", step, err, want)
		}
	}
}

func TestJudgeInGherkin(t *testing.T) {
	model := testmodel.Saying(t, `{"reason":"fair","score":4}`)
	o := judging(t, model.LLM())
	extract(t, txtar.Parse([]byte(`-- bot.feature --
Feature: bot
  Scenario: it is polite
    When I connect to the WebSocket "/chat"
    And I send the message "Good day"
    And I receive the token of each message until a silence of 100ms
    Then the judge passes it as a reply to "Hello" by the rubric "degraded_mode"
    And its score for clarity is at least 5
`)))
	suite, err := scenario.Load(scenario.Find("."), o)
	if err != nil {
		t.Fatal(err)
	}
	run, err := suite.Run(t.Context(), scenario.RunOptions{})
	if err != nil || len(run.Findings) != 1 || !strings.Contains(run.Findings[0].Message, "scores.clarity") || !strings.Contains(model.Requests()[0].Last, "Good") {
		t.Errorf("got %+v, %v", run, err)
	}
}
