package router

import (
	"slices"
	"strings"

	"assay/internal/workspace/tools/filter"
)

// findSubjects marks the words that name endpoints. It goes from the right, so
// that "the issue comment endpoints" is read from its noun outwards.
func (c *clause) findSubjects() {
	for i, t := range slices.Backward(c.tokens) {
		if c.wasNoSlip(i) {
			c.tokens[i].text, c.tokens[i].sense = t.typed, sense{}
		}
		if c.isSubject(i) {
			c.tokens[i].subject, c.tokens[i].sense = true, sense{concepts: t.concepts & path}
		}
	}
}

// wasNoSlip spots the name of something that the API lacks, which was taken
// for a slip. If it stayed corrected, the whole API would be tested in its place.
func (c *clause) wasNoSlip(i int) bool {
	t := c.tokens[i]
	plausible := t.strength != filter.None || t.is(grammar|category|api|suite|failure|result|offered|again|defect)
	return t.typed != "" && !plausible && i > c.head && (c.qualifies(i, api) || c.governor(i).says("for", "on", "against"))
}

func (c *clause) isSubject(i int) bool {
	before, t, next := c.at(i-1), c.at(i), c.at(i+1)
	switch {
	case t.is(path):
		return true
	case isMethod(t.name): // "get" and "put" are verbs too
		placed := next.subject || next.is(api|suite|joiner|punctuation|preposition|filler) || next.says("one", "ones")
		return next.is(path) || placed && i != c.head && !before.is(person) && !before.says("to")
	case t.concepts&^(inflected|gerund) == 0: // it means nothing else
		return t.strength >= filter.Part || !before.is(category) && (i != c.head && c.qualifies(i, api|suite) || c.isObject(i))
	case t.is(noun|defect|result|scenario) && !t.is(verb|category) && next.is(api) && !next.says("request"):
		// "the team endpoints" are a part of the API, even if it has no such part.
		return before.is(article|preposition|all|verb) && (!t.is(common) || !t.is(inflected)) || t.strength >= filter.Part
	case t.strength == filter.None, isGeneric(t.text), i == c.head && t.is(verb), t.is(grammar|number|ordinal) && !t.is(refusal),
		t.is(offered|help) && !before.is(preposition) && !next.says("endpoints") && (!t.is(inflected) || !next.is(api)):
		return false
	case c.qualifies(i, api): // "the create order endpoint", but not "the failing endpoints"
		return t.strength == filter.Whole || t.base(verb|refusal) && before.is(article)
	}
	return t.strength == filter.Whole && !t.is(refusal) && c.namesDespiteMeaning(i)
}

// namesDespiteMeaning decides on a word that both the lexicon and the API have,
// such as "issues", "reports" or "runs". It names endpoints only in a place
// where its other meaning would make no sense.
func (c *clause) namesDespiteMeaning(i int) bool {
	head, before, t, next := c.first(), c.at(i-1), c.at(i), c.at(i+1)
	afterPreposition := c.governor(i).is(preposition | except | elliptic)
	switch {
	case t.is(category) && !t.is(noun): // "run tests for workflows", but not "check for security holes"
		return afterPreposition && strings.EqualFold(t.name, t.text) && !next.is(suite|failure|neutral|help) && (c.then(suite) || !head.is(check) && !before.says("for"))
	case t.is(suite | scenario): // "run tests on runs"
		return t.is(inflected) && before.is(preposition) && head.is(run|test)
	case t.is(api): // "test routes"
		return before.is(preposition) || head.is(test) && i == c.head+1
	case t.is(failure): // "run tests for issues", but not "test orders for issues"
		tested := head.is(testVerb) && c.then(suite|category) || head.is(test) && !afterPreposition
		listed := c.has(api) && c.find(api, 0) < i
		return c.qualifies(i, suite) || c.isObject(i) && (tested || listed || head.is(elliptic))
	case t.is(result | trend | defect): // "test the reports", but not "test reports" or "check the reports"
		governed := head.is(elliptic) || head.is(test) && (i > c.head+1 || t.is(ticket)) || afterPreposition && (head.is(testVerb) || c.has(api))
		return c.qualifies(i, suite) && head.is(run|start) || c.isObject(i) && governed
	case t.is(neutral) && before.says("for") && next.is(punctuation|joiner|filler): // "tests for groups"
		return !strings.HasSuffix(t.text, "thing")
	case t.is(neutral) && (!t.is(noun) || c.governor(i).says("with", "using", "as")): // "a new run", "with my token"
		return false
	}
	return c.qualifies(i, suite) || c.isObject(i) || next.subject || t.is(noun) && t.is(inflected) && !before.is(category)
}

func isMethod(name string) bool {
	return slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, name)
}

// isGeneric reports whether a word means any endpoint, even in an API whose paths hold it.
func isGeneric(word string) bool {
	return slices.Contains([]string{"api", "endpoint", "test", "testing"}, strings.TrimSuffix(word, "s"))
}

// qualifies reports whether the word leads up to one of the nouns: "user and order endpoints".
func (c *clause) qualifies(i int, nouns concept) bool {
	for _, t := range c.tokens[i+1:] {
		if t.is(nouns) {
			return !t.is(run) || c.has(article) // "run" is a noun only in "a run"
		}
		if !t.subject && !t.is(joiner|pause|category) && !t.says("related") {
			break
		}
	}
	return false
}

// governor is the word that the one at i depends on, past articles and the rest of a list.
func (c *clause) governor(i int) token {
	for i--; i > c.head; i-- {
		t := c.tokens[i]
		listed := t.unknown() || t.strength >= filter.Part && !t.is(preposition|suite|api|except|negation)
		if !listed && !t.is(article|all|joiner|pause|filler) && !t.says("me", "new") {
			break
		}
	}
	return c.at(i)
}

// isObject reports whether the word is what a verb or a preposition points at.
func (c *clause) isObject(i int) bool {
	return i > c.head && c.governor(i).is(preposition|except|elliptic|testVerb|show|negation)
}
