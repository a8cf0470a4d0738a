package agent

import (
	"cmp"
	"fmt"
	"strings"

	"assay/internal/agent/router"
	"assay/internal/report"
	"assay/internal/workspace/tools"
)

// talk answers a step that calls no tool.
func (t *turn) talk(step router.Step) {
	say := step.Say
	switch step.Kind {
	case router.Offer:
		t.state.Offer = step.Call
		say = strings.TrimSpace(fmt.Sprintf(`%s Shall I %s? Say "yes", and I will.`, say, describe(step.Call)))
	case router.Declined:
		say = "All right. Nothing was run or changed."
	case router.Help:
		say = "I test this project's API and report on it. " + t.examples() +
			"\nThe categories of tests are " + strings.Join(t.names.Categories, ", ") + "." +
			"\nA question never starts a run, and a run changes only what the project's write policy allows."
	case router.Unknown:
		say = "I am not sure what you want, so I did nothing. " + t.examples()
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

// describe says what a call would do, to follow "Shall I".
func describe(c router.Call) string {
	switch args := c.Arguments; c.Tool {
	case tools.RunTests:
		text := fmt.Sprintf("run %s tests on %s", cmp.Or(args["category"], "all"), cmp.Or(args["endpoint_filter"], "every endpoint"))
		if args["exclude"] != "" {
			text += " except " + args["exclude"]
		}
		return text
	case tools.RunScenario:
		return fmt.Sprintf("run the scenario %q", args["name"])
	case tools.DraftScenario:
		return fmt.Sprintf("draft a scenario for the rule %q", args["rule"])
	default:
		if args["finding"] != "" {
			return fmt.Sprintf("create defects for the findings that match %q", args["finding"])
		}
		return "create defects for the failures of the latest run"
	}
}
