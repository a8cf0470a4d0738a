package router

import (
	"cmp"
	"fmt"
	"strings"

	"assay/internal/agent/words"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// scenario makes the call that would run or accept one. A part of a name gives only an offer.
func (m Message) scenario(tool string) Step {
	c := m.words
	if i := c.Find("title"); i >= 0 && !c.At(i-1).Is(words.Unknown+" number") && !c.At(i+1).Is(words.Unknown+" number") {
		return do(tools.NewCall(tool, "name", c[i].Value))
	}
	name, shared := filter.Title(c.In(m.text), m.Scenarios)
	if m.Scenario != "" && (shared == 0 && !c.Has("quote") || !c.Has(words.Unknown+" name number")) {
		return do(tools.NewCall(tool, "name", m.Scenario))
	}
	if name != "" {
		return offer(tools.NewCall(tool, "name", name))
	}
	// The step is of no kind, since a language model may know the name in translation.
	return Step{Say: fmt.Sprintf("I did nothing: that is not the name of one scenario. The project has these: %.600s.", cmp.Or(strings.Join(m.Scenarios, "; "), "none"))}
}

// These requests carry free text, which must not be read as commands.
var (
	proposal = words.Pattern(`(?i)^propose a request for (\w+ /\S*|(?:query|mutation) \w+)$`)
	drafting = words.Pattern(`(?is)^(?:(?:please|(?:can|could|would) you),? )*(?:draft|write|create|make|add|generate) (?:an? )?(?:new )?` +
		`(?:(scenario)\b|(?:test|check)(?: that| which| where| to| for|:))` +
		`(?:[\s:,—–-]+|(?:for|that|which|where|to|about|(?:check|test|ensur|prov|verify|verifi)(?:e|es|s|ing)?|mak(?:e|es|ing) sure|th(?:e|is) rule)\b)*(.*?)` +
		`(?:,? (?:and |then )+run it|,? please)?[\s.?!]*$`)
)

// dictated reads "draft a scenario: RULE" and "propose a request for POST /orders".
// Chat takes no request of the user's own: a conversation is stored, and a request may hold secrets.
func dictated(message string) (step Step, ok bool) {
	if parts := proposal().FindStringSubmatch(message); parts != nil {
		step = Step{Kind: Do, Call: tools.NewCall(tools.TeachRequest, "operation", parts[1], "propose", "yes"), Agreed: true}
	} else if parts = drafting().FindStringSubmatch(message); parts != nil && parts[1] != "" {
		step = draft(message)
	}
	step.Text, step.Sure = message, true
	return step, step.Kind != Unknown
}

// draft takes for the rule what follows the words that ask for a draft, or else the whole message.
func draft(rule string) Step {
	if parts := drafting().FindStringSubmatch(rule); parts != nil {
		rule = strings.Trim(parts[2], `"'“” `)
	}
	if rule == "" {
		return answer(`Which rule should the scenario test? For example: "draft a scenario: a refund cannot exceed its payment".`)
	}
	return do(tools.NewCall(tools.DraftScenario, "rule", rule))
}
