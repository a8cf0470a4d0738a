package router

import (
	"regexp"
	"strings"
	"sync"

	"assay/internal/workspace/tools"
)

// drafting reads a business rule. A rule has its own "and" and "not", so it
// takes the rest of the message, word for word.
func (r *reader) drafting(clauses []*clause) (Step, bool) {
	c, head := clauses[0], clauses[0].first()
	s := r.scope(c.tokens)
	noun := c.find(scenario|suite, c.head)
	if head.is(verb) {
		noun = c.find(scenario|suite, c.head+1)
	}
	ruled := c.has(rule) || c.says("never")
	described := noun >= 0 && (c.at(noun).is(scenario) || ruled || c.find(pronoun|asking|pause|condition, noun) > 0 || c.count(token.unknown) > 1 || c.count(func(t token) bool { return t.quoted }) > 2)
	from := -1
	switch {
	case c.mood == question || c.mood == negated && !head.is(person) && !s.known || c.mood == negated && c.has(testing|suite|show|defect):
	case c.mood == command && head.is(draft|file) && !head.is(show|start) && described && !c.at(noun-1).is(defect|failure|past) && c.find(defect, 0) < 0,
		c.mood != command && described && noun <= c.head+2 && (c.courteous && c.at(noun-1).is(article) && !c.at(noun).is(run) && c.find(pronoun|asking|pause|scenario, noun) >= 0 || c.at(noun).is(scenario) && c.at(noun+1).text == ":"):
		from = noun + 1 // "write a test that ...", "I need a scenario for ...", "rule: ..."
	case c.mood == command && head.is(draft) && ruled:
		from = c.head + 1
	case c.mood == command && head.is(test|check) && !head.is(hunt) && (ruled || c.at(c.head+1).text == "that" && c.count(token.unknown) > 0 && len(s.categories) == 0) && (len(s.categories) == 0 || c.has(scenario|number)):
		from = c.head + 1 // "make sure that ..."
	case c.mood == statement && ruled && s.known && !c.has(person|suite|run|test|failure|reported|api) && len(clauses) == 1:
		from = c.head
	}
	if from < 0 {
		return Step{}, false
	}
	rest := r.message[c.at(from-1).end:]
	if from == c.head {
		rest = r.message[head.start:]
	}
	text := strings.Trim(ruleFrame().ReplaceAllString(rest, ""), " \t\n\"'“”.?!")
	if text == "" {
		return Step{Kind: Answer, Plain: true, Say: `Which rule should the scenario test? For example: "draft a scenario: a refund cannot exceed its payment".`}, true
	}
	step := do(tools.DraftScenario, "rule", text)
	step.Text, step.Plain = r.message[c.tokens[0].start:], true
	return step, true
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
