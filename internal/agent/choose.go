package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/workspace/tools"
	"assay/plugin"
)

// Choose asks a model which tool a request wants, which may be [router.None]. A small model makes arguments up, so the router
// finds those. The prompt holds nothing of the API, so no definition and no answer can steer a choice.
func Choose(ctx context.Context, m plugin.Model, request string, memory router.Memory) (string, error) {
	// The instructions describe the schema too, since some servers enforce it without showing it.
	instructions, names := "You choose the tool for a request to an API tester. The request may have typos. Answer in JSON with the \"tool\".\n", []string(nil)
	for _, t := range tools.All() {
		if t.Effect != tools.Approves && t.Name != tools.TeachRequest {
			instructions, names = instructions+t.Name+": "+t.Description+"\n", append(names, t.Name)
		}
	}
	names = append(names, router.None)
	list, _ := json.Marshal(names)
	if last := memory.Last.Tool; last != "" {
		request = fmt.Sprintf("(after %s) %s", last, request)
	}
	answer, err := plugin.Ask(ctx, m, plugin.Prompt{
		System:   instructions + router.None + ": The user says not to, asks for advice or how something works, or talks of something else.",
		Examples: examples(), User: request, MaxTokens: 30,
		Schema: fmt.Appendf(nil, `{"type":"object","properties":{"tool":{"type":"string","enum":%s}},"required":["tool"],"additionalProperties":false}`, list),
	}, func(a *struct{ Tool string }) error {
		if !slices.Contains(names, a.Tool) {
			return errors.New("its tool must be one of " + strings.Join(names, ", "))
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return answer.Tool, nil
}

func examples() (shown []plugin.Example) {
	for _, e := range [][2]string{
		{"what does the API offer?", tools.ListAPIs},
		{"try bad input on the carts", tools.RunTests},
		{"what came of it last time?", tools.GetResults},
		{"could you test the carts and the invoices?", tools.RunTests},
		{"how does the tester work?", router.None},
		{"why does the second one fail?", tools.ExplainFailure},
		{"raise tickets for the failures", tools.CreateDefects},
		{"which bugs are filed?", tools.ListDefects},
		{"what breaks most often?", tools.FailureTrends},
		{"write a test that a cart cannot be paid twice", tools.DraftScenario},
		{"check the invoices without changing anything", tools.RunTests},
		{"did the invoices pass?", tools.GetResults},
		{"test the endpoint that adds a cart", tools.RunTests},
	} {
		shown = append(shown, plugin.Example{User: e[0], Answer: fmt.Sprintf(`{"tool":%q}`, e[1])})
	}
	return shown
}

// settled reports whether a step leaves a model nothing to choose, as the user's own yes does.
func settled(step router.Step) bool {
	return step.Kind == router.Declined && step.Sure || step.Kind == router.Answer || step.Agreed
}

// Guard holds a model's choice of tool against the router's reading, and reports whether the model was
// followed. A sure reading stands, since it is right more often than a small model. So does
// an offer against "none", which such a model says too readily: a needless offer is soon declined.
func Guard(step router.Step, tool string, p router.Project, memory router.Memory) (router.Step, bool) {
	if settled(step) || step.Sure || tool == router.None && step.Kind == router.Offer || tool == cmp.Or(step.Tool, router.None) {
		return step, tool == cmp.Or(step.Tool, router.None)
	}
	return ReadAs(tool, step.Text, p, memory), true
}

// ReadAs has the router find the arguments for a tool. As with any guess, a call that does more than read becomes an offer.
func ReadAs(tool, request string, p router.Project, memory router.Memory) router.Step {
	return router.Read(request, p, memory).Guess(func(q router.Question) (string, bool) {
		if given, ok := map[string]string{router.Split: router.No, router.Tool: tool}[q.Kind]; ok {
			return given, false
		}
		return router.Trained(q)
	})[0]
}
