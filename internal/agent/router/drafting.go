package router

import (
	"regexp"
	"strings"
	"sync"

	"assay/internal/workspace/tools"
)

// drafting reads a business rule. A rule has its own "and" and "not", so it
// takes the rest of the message, word for word.
func (r *reader) drafting(c *clause, alone bool) (Step, bool) {
	whole := r.scope(c.tokens)
	from, ok := c.ruleStart(whole)
	// "an order must have a product"
	if bare := c.mood == statement && alone && whole.known && c.statesRule() && !c.has(person|suite|run|test|failure|reported|api); !ok && bare {
		from, ok = c.first().start, true
	}
	if !ok {
		return Step{}, false
	}
	text := strings.Trim(ruleFrame().ReplaceAllString(r.message[from:], ""), " \t\n\"'“”.?!")
	if text == "" {
		return Step{Kind: Answer, Plain: true, Say: `Which rule should the scenario test? For example: "draft a scenario: a refund cannot exceed its payment".`}, true
	}
	// Words such as "tomorrow" and "says" belong to the rule, and a draft runs nothing.
	c.text, c.doubtful = r.message[c.tokens[0].start:], false
	step := do(tools.DraftScenario, "rule", text)
	step.Plain = true
	return step, true
}

func (c *clause) statesRule() bool { return c.has(rule) || c.says("never") }

// ruleStart finds the words that introduce a rule, and returns where they end in the message.
func (c *clause) ruleStart(s scope) (offset int, ok bool) {
	head, i := c.first(), c.find(scenario|suite, c.head)
	if head.is(verb) {
		i = c.find(scenario|suite, c.head+1)
	}
	noun, quoted := c.at(i), c.count(func(t token) bool { return t.quoted })
	explained := i >= 0 && c.find(pronoun|asking|pause|condition, i) > 0
	described := noun.is(scenario) || i >= 0 && (explained || c.statesRule() || c.unknowns() > 1 || quoted > 2)
	switch {
	case c.mood == question, c.mood == negated:
		return 0, false
	case c.mood != command: // "I need a test that ...", "new rule: ..."
		wanted := c.courteous && c.at(i-1).is(article) && !noun.is(run) && (explained || noun.is(scenario))
		return noun.end, described && i <= c.head+2 && (wanted || noun.is(scenario) && c.at(i+1).says(":"))
	case head.is(draft|file) && !head.is(show|start) && described: // "write a test that ..."
		return noun.end, !c.has(defect) && !c.at(i-1).is(failure|past)
	case head.is(draft):
		return head.end, c.statesRule()
	case len(s.categories) > 0 && !c.has(scenario|number): // generated tests cover it
		return 0, false
	}
	// "make sure that ..."
	return head.end, head.is(test|check) && !head.is(hunt) && (c.statesRule() || c.second().says("that") && c.unknowns() > 0)
}

// ruleFrame matches the words around a rule that are not part of it.
var ruleFrame = sync.OnceValue(func() *regexp.Regexp {
	const (
		lead = `for|that|which|where|to|so|about|of|from|into|whether|if|saying|says|(?:check|test|ensur|prov|assert|cover|confirm|validat)(?:e|es|s|ing)?|` +
			`verif(?:y|ies|ying)|mak(?:e|es|ing) sure|(?:the |this |a |our )?(?:following |business )*(?:rule|scenario)|an? test|this|me`
		tail = `(?:[,.]? (?:and |then )+(?:run|execute) (?:it|that)|,? (?:please|thanks))[.?!\s]*`
	)
	return regexp.MustCompile(`(?i)^(?:[\s:,—–-]+|(?:` + lead + `)\b)+|` + tail + `$`)
})
