package agent

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/result"
)

// state is what a conversation remembers. Code holds it, since small models
// lose the thread over several turns.
type state struct {
	router.Memory
	// Run is the run that was last shown, and Finding the one under discussion.
	Run     string `json:"run,omitempty"`
	Finding string `json:"finding,omitempty"`
	// Steps is the text of the scenario that was last shown. No other can be accepted.
	Steps string `json:"steps,omitempty"`
	// Foreseen is what the offer said that its call would do.
	Foreseen string `json:"foreseen,omitempty"`
	// Later holds the calls that the message asked for after the one on offer. Each that does more than read is offered in its turn.
	Later []tools.Call `json:"later,omitempty"`
}

// show notes what a result has put before the user.
func (s *state) show(r tools.Result) {
	if r.RunID != "" && r.RunID != s.Run {
		s.Run, s.Finding = r.RunID, ""
	}
	if r.Finding != "" {
		s.Finding = r.Finding
	}
	if r.Scenario != "" {
		s.Scenario = r.Scenario
	}
	if draft, ok := r.Data.(tools.Draft); ok {
		s.Steps = draft.YAML
	}
}

// remember notes a call that worked. A draft waits to be accepted, and then to be run.
func (s *state) remember(c tools.Call, r tools.Result) {
	if s.Note(c); c.Tool != tools.CreateDefects {
		s.Finding = "" // "this" must not reach back past what is shown now
	}
	s.show(r)
	s.Offer = tools.Call{}
	if draft, ok := r.Data.(tools.Draft); ok && !draft.Accepted {
		s.Offer = tools.NewCall(tools.AcceptScenario, "name", r.Scenario)
	} else if c.Tool == tools.AcceptScenario {
		s.Offer = tools.NewCall(tools.RunScenario, "name", r.Scenario)
	}
}

// prompt asks for the answer that the latest result waits for.
func (s *state) prompt() string {
	return map[string]string{
		tools.AcceptScenario: `If these steps are right, say "accept" or "accept and run it".`,
		tools.RunScenario:    `Say "run it" to run it.`,
	}[s.Offer.Tool]
}

// outdated reports whether the call on offer would now do something else than was shown, as it would on a new target.
func (t *turn) outdated(ctx context.Context) bool {
	if t.state.Foreseen == "" {
		return false
	}
	now, err := tools.Foresee(ctx, t.Env(t.projectID), t.state.Offer.Tool, t.state.Offer.Arguments)
	return err == nil && now.Text != t.state.Foreseen // an error is the call's to report
}

// bind ties a step to what the user has been shown. Where they have not seen what it would act on, it becomes an offer.
func (t *turn) bind(ctx context.Context, step router.Step) router.Step {
	switch step.Tool {
	case tools.AcceptScenario:
		if s, err := t.ws.Scenario(ctx, t.projectID, step.Arguments["name"]); err == nil && s.YAML != t.state.Steps && step.Kind == router.Do {
			step.Kind, step.Say = router.Offer, "Nothing was accepted: this conversation has not shown the steps as they are now."
		}
	case tools.GetResults, tools.ExplainFailure, tools.CreateDefects:
		return t.bindRun(ctx, step)
	}
	return step
}

// bindRun names the run, and the finding that "this" or "the next one" means.
func (t *turn) bindRun(ctx context.Context, step router.Step) router.Step {
	runID, ref := step.Arguments["run_id"], step.Arguments["finding"]
	if runID == "" && !step.Latest {
		runID = t.state.Run
	}
	run, err := t.ws.Result(ctx, t.projectID, runID)
	if err != nil {
		step.Call = step.With("run_id", runID) // the tool says what is wrong
		return step
	}
	filing, current := step.Tool == tools.CreateDefects, ""
	if run.ID == t.state.Run {
		current = t.state.Finding
	}
	unseen := t.browsed || run.ID != t.state.Run && ref != ""
	if filing && unseen && step.Arguments["run_id"] == "" {
		step.Kind = router.Offer
	}
	switch {
	case ref == tools.Next:
		at := slices.IndexFunc(run.Findings, func(f result.Finding) bool { return f.ID == current })
		ref = strconv.Itoa((at+1)%max(1, len(run.Findings)) + 1)
	case ref == tools.This && current == "" && len(run.Findings) > 1:
		return router.Step{Kind: router.Answer, Say: "Nothing was filed: run " + run.ID + ` has several findings. Say which, as in "file a defect for 2", or say "file defects" for all.`}
	case ref == tools.This, ref == "" && step.Tool == tools.ExplainFailure:
		ref = current
	}
	step.Call = tools.NewCall(step.Tool, "run_id", run.ID, "finding", ref, "endpoint_filter", step.Arguments["endpoint_filter"])
	return step
}

// discussed is the run that was last shown, or else the project's latest.
func (t *turn) discussed(ctx context.Context) router.Run {
	run, err := t.ws.Result(ctx, t.projectID, t.state.Run)
	if err != nil {
		return router.Run{}
	}
	r := router.Run{Findings: len(run.Findings)}
	if run.Kind != result.Generated {
		return r
	}
	was := run.Settings
	r.Again = tools.NewCall(tools.RunTests, "category", strings.Join(was.Categories, ","),
		"endpoint_filter", strings.Join(was.Only, ","), "exclude", strings.Join(was.Exclude, ","))
	if was.Writes == "none" {
		r.Again = r.Again.With("read_only", "yes")
	}
	for _, f := range run.Findings {
		r.Failed = append(r.Failed, f.OperationNames()...)
	}
	return r
}
