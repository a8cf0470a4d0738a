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
	// Findings are the ids of those last listed, in order, and Finding is the one under discussion.
	Findings []string `json:"findings,omitempty"`
	Finding  string   `json:"finding,omitempty"`
}

// freshState lets "run that again" open a conversation, and mean the project's latest run.
func (a *Agent) freshState(ctx context.Context, projectID string) (s state) {
	if runs, _ := a.ws.Runs(ctx, projectID, 1, 0); len(runs) == 1 && runs[0].Kind == result.Generated {
		was := runs[0].Settings
		s.LastRun = router.NewCall(tools.RunTests, "category", strings.Join(was.Categories, ","),
			"endpoint_filter", strings.Join(was.Only, ","), "exclude", strings.Join(was.Exclude, ","))
	}
	return s
}

func (s *state) remember(c router.Call, r tools.Result) {
	s.Note(c)
	s.Offer = router.Call{}
	if run, ok := r.Data.(*result.Run); ok {
		s.Findings, s.Finding = nil, ""
		for _, f := range run.Findings {
			s.Findings = append(s.Findings, f.ID)
		}
	}
	if r.Finding != "" {
		s.Finding = r.Finding
	}
	if r.Scenario == "" {
		return
	}
	s.Scenario = r.Scenario
	if draft, ok := r.Data.(tools.Draft); ok && !draft.Accepted {
		s.Offer = router.NewCall(tools.AcceptScenario, "name", r.Scenario)
	} else if c.Tool == tools.AcceptScenario {
		s.Offer = router.NewCall(tools.RunScenario, "name", r.Scenario)
	}
}

// prompt asks for the answer that the latest result waits for.
func (s *state) prompt() string {
	return map[string]string{
		tools.AcceptScenario: `If these steps are right, say "accept" or "accept and run it".`,
		tools.RunScenario:    `Say "run it" to run it.`,
	}[s.Offer.Tool]
}

// resolve turns "it", "the second one" and "the next one" into the finding that the user has before them.
func (s *state) resolve(c router.Call) router.Call {
	ref := c.Arguments["finding"]
	if c.Tool != tools.ExplainFailure && (ref == "" || c.Arguments["run_id"] != "") {
		return c
	}
	switch ref {
	case "", "this":
		ref = s.Finding
	case "next":
		ref = strconv.Itoa((slices.Index(s.Findings, s.Finding)+1)%max(1, len(s.Findings)) + 1)
	}
	if n, err := strconv.Atoi(ref); err == nil && n >= 1 && n <= len(s.Findings) {
		ref = s.Findings[n-1]
	}
	return router.NewCall(c.Tool, "finding", ref)
}

// failed names the operations with findings in the project's latest run, if that was of generated tests.
func (a *Agent) failed(ctx context.Context, projectID string) []string {
	run, err := a.ws.Result(ctx, projectID, "")
	if err != nil || run.Kind != result.Generated {
		return nil
	}
	var names []string
	for _, f := range run.Findings {
		if !slices.Contains(names, f.Operation) {
			names = append(names, f.Operation)
		}
	}
	return names
}
