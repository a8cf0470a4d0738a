package router

import (
	"slices"
	"strings"

	"assay/internal/workspace/tools/filter"
)

// findSubjects marks the words that name endpoints. An API may well have
// "issues", "reports" or "runs", so a word with another meaning is a subject
// only in a place where nothing else would stand.
func (c *clause) findSubjects() {
	// From the right, so that "the issue comment endpoints" is read from its noun outwards.
	for i, t := range slices.Backward(c.tokens) {
		// The name of something that this API lacks must not be corrected away, or all of it would be tested.
		if t.typed != "" && t.strength == filter.None && !t.is(grammar|category|api|suite|failure|result|offered|again|defect) && i > c.head && (c.beforeNoun(i, api) || c.at(c.lead(i)).text == "for") {
			t.text, t.sense = t.typed, sense{}
			c.tokens[i] = t
		}
		if c.names(i) {
			t.subject, t.sense = true, sense{concepts: t.concepts & path}
			c.tokens[i] = t
		}
	}
}

func (c *clause) names(i int) bool {
	t := c.tokens[i]
	meaning := t.concepts &^ (foreign | inflected | gerund)
	switch {
	case t.is(path):
		return true
	case isMethod(t.name):
		return i != c.head && !c.at(i-1).is(person|auxiliary) && c.at(i-1).text != "to" || c.at(i+1).is(path) || c.first().is(auxiliary) && c.at(i+1).subject
	case meaning == 0:
		return t.strength >= filter.Part || c.beforeNoun(i, api|suite) && i != c.head || c.isObject(i)
	case t.is(noun|defect|result|scenario) && !t.is(verb|category) && c.at(i+1).is(api) && c.at(i+1).text != "request":
		return true
	case t.strength == filter.None || i == c.head && t.is(verb) || t.is(grammar&^refusal|number|ordinal) && !t.is(refusal) || isGeneric(t.text):
		return false
	case c.beforeNoun(i, api):
		// "the failing endpoints" and "the available endpoints" describe, and name nothing.
		return t.strength == filter.Whole || t.is(verb|refusal) && !t.is(inflected) && i > c.head+1 && c.at(i-1).is(article)
	case t.strength != filter.Whole || t.is(refusal):
		return false
	case t.is(category):
		return c.afterPreposition(i) && !c.at(i+1).is(suite|failure|neutral) && !c.first().is(check) && c.at(i-1).text != "for" ||
			c.afterPreposition(i) && c.has(suite) && !c.at(i+1).is(suite|failure|neutral) && c.find(suite, c.head+1) > 0
	case t.is(suite | scenario):
		return t.is(inflected) && c.at(i-1).is(preposition) && c.first().is(run|test)
	case t.is(api):
		return c.at(i-1).is(preposition) || i == c.head+1 && c.first().is(test)
	case t.is(failure):
		// "test payments for issues" looks for them, and "run tests for issues" names them.
		return c.beforeNoun(i, suite) || c.isObject(i) && (c.first().is(testing) && (c.then(suite|category) || c.first().is(test) && !c.afterPreposition(i)) || c.find(api, 0) >= 0 && c.find(api, 0) < i || c.at(c.head).is(elliptic))
	case t.is(result | trend | defect):
		return c.beforeNoun(i, suite) && c.first().is(run|start) || c.isObject(i) && (c.first().is(test|elliptic) || c.afterPreposition(i) && (c.first().is(testing) || c.has(api)))
	}
	if t.is(neutral) && (!t.is(noun) || slices.Contains([]string{"with", "using", "as"}, c.at(c.lead(i)).text)) {
		return false // "a new run", "with my token"
	}
	return c.beforeNoun(i, suite) || c.isObject(i) || c.at(i+1).subject
}

func isMethod(name string) bool {
	return slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}, name)
}

// isGeneric reports whether a word means any endpoint, even in an API whose paths hold it.
func isGeneric(word string) bool {
	return slices.Contains([]string{"api", "endpoint", "test", "testing"}, strings.TrimSuffix(word, "s"))
}

// beforeNoun reports whether the word qualifies one of the nouns: "user and order endpoints".
func (c *clause) beforeNoun(i int, nouns concept) bool {
	for i++; i < len(c.tokens); i++ {
		t := c.tokens[i]
		if t.is(nouns) && !(t.is(run) && !c.has(article)) {
			return true
		}
		if !t.subject && !t.is(joiner|pause|category) && t.text != "related" {
			break
		}
	}
	return false
}

// lead is the place of the word that governs the one at i, past articles and the rest of a list.
func (c *clause) lead(i int) int {
	for i--; i > c.head; i-- {
		t := c.tokens[i]
		listed := t.strength >= filter.Part && !t.is(preposition|suite|api|except|negation) || t.unknown()
		if !listed && !t.is(article|all|joiner|pause|filler) && t.text != "me" && t.text != "new" {
			break
		}
	}
	return i
}

func (c *clause) afterPreposition(i int) bool {
	return c.at(c.lead(i)).is(preposition | except | elliptic)
}

// isObject reports whether the word is what a verb or a preposition points at.
func (c *clause) isObject(i int) bool {
	return i > c.head && (c.afterPreposition(i) || c.at(c.lead(i)).is(testing|show|negation))
}

// scope is the endpoints and categories that some words name.
type scope struct {
	terms      []string
	categories []string
	// known is set when the catalog has one of the subjects.
	known bool
	// leads is set when the words only lead up to a request: "for orders, ...".
	leads bool
}

func (s scope) empty() bool { return len(s.terms)+len(s.categories) == 0 }

// scopes parts what a clause asks for from what it leaves out.
func (p Project) scopes(c *clause) (wanted, unwanted scope) {
	cut := len(c.tokens)
	for i := c.head + 1; i < len(c.tokens); i++ {
		if t := c.tokens[i]; t.is(except) || (t.text == "no" || t.text == "not") && !c.at(i-1).is(auxiliary) || t.text == "but" && c.at(i-1).is(all|suite|api) && !c.at(i+1).is(filler|preposition) {
			cut = i
			break
		}
	}
	return p.scope(c.tokens[:cut]), p.scope(c.tokens[cut:])
}

func (p Project) scope(tokens []token) scope {
	var s scope
	var methods, strangers []string
	for i := 0; i < len(tokens); i++ {
		if name := tokens[i].category; name != "" && !slices.Contains(s.categories, name) && !tokens[i].subject {
			s.categories = append(s.categories, name)
		}
		from := i
		for i < len(tokens) && tokens[i].subject && (i == from || !tokens[i-1].is(path)) {
			i++
		}
		if i == from {
			continue
		}
		term, known := p.term(tokens[from:i])
		i--
		switch {
		case isMethod(term):
			methods = append(methods, term)
		case known || from > 0 && tokens[from-1].is(joiner):
			s.terms = append(s.terms, term)
		default:
			strangers = append(strangers, term)
		}
		s.known = s.known || known
	}
	// Beside a name that the API has, an unknown word is more likely chatter than another name.
	if s.terms == nil {
		s.terms = strangers
	}
	s.terms = qualify(s.terms, methods)
	return s
}

// qualify applies loose methods to the other terms: "the GET endpoints of users".
func qualify(terms, methods []string) []string {
	if len(terms) == 0 || len(methods) == 0 {
		return append(terms, methods...)
	}
	var qualified []string
	for _, term := range terms {
		if first, _, _ := strings.Cut(term, " "); isMethod(first) {
			qualified = append(qualified, term)
			term = strings.TrimPrefix(term, first+" ")
		}
		for _, method := range methods {
			qualified = append(qualified, method+" "+term)
		}
	}
	return qualified
}

// term spells adjacent subjects in the catalog's names, and reports whether
// they match. Words that keep the others from matching are dropped.
func (p Project) term(tokens []token) (string, bool) {
	var typed, strong []string
	for _, t := range tokens {
		if t.strength >= filter.Part {
			typed, strong = append(typed, t.name), append(strong, t.name)
		} else {
			typed = append(typed, t.text)
		}
	}
	whole := strings.Join(typed, " ")
	for _, term := range []string{whole, strings.Join(strong, " ")} {
		if p.matches(term) && (term == whole || !isMethod(term)) {
			return term, true
		}
	}
	if len(strong) > 1 && !isMethod(strong[0]) && !tokens[len(tokens)-1].is(path) {
		return strings.Join(strong, ","), true
	}
	return whole, len(strong) > 0 && !isMethod(strong[0]) || tokens[len(tokens)-1].is(path)
}
