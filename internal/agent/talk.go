package agent

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/report"
	"assay/internal/workspace/tools"
)

// talk answers a step that calls no tool. rest holds the message's later steps.
func (t *turn) talk(ctx context.Context, step router.Step, rest []router.Step) {
	t.state.Offer, t.state.Last = tools.Call{}, tools.Call{} // "those" must not reach back past this
	say := step.Say
	switch step.Kind {
	case router.Offer:
		say = strings.TrimSpace(say + "\n" + t.offer(ctx, step.Call, rest))
	case router.Declined:
		say = "All right. Nothing was run or changed."
	case router.Help:
		say = "I test this project's API and report on it. " + t.examples() +
			"\nThe categories of tests are " + strings.Join(t.names.Categories, ", ") + "." +
			"\nNothing was run. Only a plain command starts a run at once. Ask \"can you test everything?\" to see first what would be called. A run changes only what the project's write policy allows."
	case router.Unknown:
		say = cmp.Or(say, "I am not sure what you want, so I did nothing. "+t.examples()+
			"\nThe target, reports, clean-up, and closing or dismissing are on the page and the command line, not in chat.")
	}
	t.reply.Say = report.Clean(say)
}

func (t *turn) examples() string {
	subject := ""
	if groups := t.names.Index.Groups(); len(groups) > 0 {
		subject = fmt.Sprintf(" for %.40s", strings.Join(strings.Fields(groups[0]), " "))
	}
	return "You can say:\n  " + strings.Join([]string{
		"list the endpoints",
		"run all tests",
		"run negative tests" + subject,
		"show the last results",
		"explain the first failure",
		"create defects for the failed tests",
		"which endpoints fail most?",
		"draft a scenario: <a business rule>",
	}, "\n  ")
}

// offer shows what a call would do, and keeps it for a "yes". One that would be refused is not offered.
func (t *turn) offer(ctx context.Context, c tools.Call, rest []router.Step) string {
	foreseen, err := tools.Foresee(ctx, t.Env(t.projectID), c.Tool, c.Arguments)
	if err != nil {
		return sentence(err.Error())
	}
	t.state.show(foreseen)
	t.state.Offer, t.state.Foreseen = c, foreseen.Text
	for _, step := range rest {
		if step.Tool != "" {
			t.state.Later = append(t.state.Later, step.Call)
		}
	}
	return foreseen.Text + "\n" + `Say "yes", and I will.`
}
