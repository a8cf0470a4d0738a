package router

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/workspace/tools/filter"
)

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

// named reports whether the project has something of that name.
func (s scope) named() bool { return s.known || len(s.categories) > 0 }

func (s scope) filter() string { return strings.Join(s.terms, ",") }

func (s *scope) add(more scope) {
	s.terms, s.categories = append(s.terms, more.terms...), append(s.categories, more.categories...)
}

// findScopes parts what a clause asks for from what it leaves out.
func (c *clause) findScopes(p Project) {
	cut := c.head + 1
	for ; cut < len(c.tokens); cut++ {
		before, t := c.at(cut-1), c.at(cut)
		allBut := t.says("but") && (before.is(all|suite|api) || before.says("anything") || c.at(cut-2).is(all) && !before.subject) && !c.at(cut+1).is(filler|preposition)
		if allBut || c.excludesAt(cut) {
			break
		}
	}
	cut = min(cut, len(c.tokens))
	c.wanted, c.unwanted, c.cut = p.scope(c.tokens[:cut]), p.scope(c.tokens[cut:]), cut
	// In "all but schema on orders", only the category is left out.
	if i := c.find(category, cut); i >= 0 && c.wanted.terms == nil && c.at(c.find(preposition, i)).says("on", "for") && p.scope(c.tokens[cut:i]).empty() {
		c.wanted.terms, c.wanted.known, c.unwanted.terms = c.unwanted.terms, c.unwanted.known, nil
	}
}

// excludesAt spots "except orders", "not orders" and "whatever is not orders", but not "check that it is not stored".
func (c *clause) excludesAt(i int) bool {
	next := c.at(i + 1)
	for j := i + 1; next.is(article|preposition|neutral) && j < len(c.tokens); j++ {
		next = c.at(j)
	}
	return c.at(i).is(except) || c.at(i).says("no", "not") && (!c.at(i-1).is(auxiliary) || c.at(i-2).says("that", "which", "whatever") && next.subject)
}

func (p Project) scope(tokens []token) scope {
	var s scope
	var methods, apart, strangers []string
	for i := 0; i < len(tokens); i++ {
		// In "boundary validation tests" the second word adds nothing.
		echo := i > 0 && tokens[i-1].is(category) && strings.HasPrefix(tokens[i].text, "validation")
		if name := tokens[i].category; name != "" && !slices.Contains(s.categories, name) && !echo {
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
		case isMethod(term) && listedApart(tokens, i):
			apart = append(apart, term)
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
	if method := impliedMethod(tokens); methods == nil && len(s.terms) == 1 && method != "" && p.matches(method+" "+s.terms[0]) {
		methods = []string{method}
	}
	s.terms = append(qualify(s.terms, methods), apart...)
	return s
}

// listedApart tells the method in "orders and DELETE" from that in "GET and DELETE on orders".
func listedApart(tokens []token, i int) bool {
	c := clause{tokens: tokens}
	besideName := func(step int) bool {
		other := c.at(i + 2*step)
		return c.at(i+step).is(joiner|pause) && other.subject && !isMethod(other.name)
	}
	return besideName(-1) || besideName(1)
}

// impliedMethod reads "test creating orders" and "test order deletion".
func impliedMethod(tokens []token) string {
	switch c := (clause{tokens: tokens}); {
	case c.says("creating", "creation", "adding"):
		return http.MethodPost
	case c.says("deleting", "deletion", "removing", "removal"):
		return http.MethodDelete
	}
	return ""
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
