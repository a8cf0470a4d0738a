package router

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/workspace/tools"
)

// The arguments of run_tests.
const (
	categoryArgument = "category"
	filterArgument   = "endpoint_filter"
	excludeArgument  = "exclude"
)

func (s scope) call() Call {
	return NewCall(tools.RunTests, categoryArgument, strings.Join(s.categories, ","), filterArgument, s.filter())
}

func onEndpoints(filter string) Call { return NewCall(tools.RunTests, filterArgument, filter) }

// amend lays the arguments of change over those of c.
func amend(c, change Call) Call {
	amended := NewCall(c.Tool)
	maps.Copy(amended.Arguments, c.Arguments)
	maps.Copy(amended.Arguments, change.Arguments)
	return amended
}

// runCall fills in what a request for a run leaves to be understood.
func (r *reader) runCall(c *clause) Call {
	said, unnamed := c.wanted.call(), len(c.wanted.terms) == 0
	// In "the tests that touch orders", "that" points at nothing.
	pointing := c.last().is(pronoun) || c.second().is(pronoun) && c.only(testVerb|pronoun) || c.any(func(t token) bool { return t.is(pronoun) && !t.says("that", "this") })
	repeating := c.has(again|past) && (c.wanted.empty() && !c.has(all) || c.has(pronoun) || c.says("same"))
	switch {
	case unnamed && c.picksFailures(): // "rerun the failed tests"
		return amend(onEndpoints(strings.Join(r.Failed(), ",")), said)
	case unnamed && r.context.known && c.says("rest", "other", "else", "remaining"):
		if !pointing { // "orders are slow, test the rest", but not "test them and the rest"
			r.unwanted.add(scope{terms: r.context.terms})
		}
	case unnamed && r.context.known && (pointing || r.context.leads): // "I changed orders, test them"
		return amend(r.context.call(), said)
	case unnamed && pointing && !repeating && r.Last.Tool == tools.ListAPIs: // "test those"
		return amend(onEndpoints(r.Last.Arguments[filterArgument]), said)
	case c.wanted.empty() && r.LastRun.Tool != "" && (repeating || pointing && !c.has(all)): // "run it again"
		return r.LastRun
	case r.LastRun.Tool == tools.RunTests && (repeating || !unnamed && c.second().is(pronoun) && !c.then(suite|auxiliary)): // "run them on orders"
		return amend(r.LastRun, said)
	case unnamed && pointing && !c.has(all): // "run schema tests on them"
		return amend(onEndpoints(r.Last.Arguments[filterArgument]), said)
	}
	return said
}

// picksFailures tells "the failed tests" from "test for failures".
func (c *clause) picksFailures() bool {
	i := c.find(failure, 0)
	return c.says("flaky") || i >= 0 && !c.says("so", "because", "since", "see", "know") && !c.first().is(check) && !c.governor(i).is(preposition) && (!c.has(category) || c.at(i+1).is(category))
}

// narrow takes out of a run what the message said to leave out.
func (r *reader) narrow(s Step) Step {
	runs := slices.ContainsFunc(r.steps, func(s Step) bool { return s.Tool == tools.RunTests })
	switch {
	case s.Tool == tools.CreateDefects && !runs && !r.unwanted.empty():
		return Step{Kind: Answer, Text: s.Text, Plain: true, Say: nameTheFindings}
	case s.Tool != tools.RunTests:
		return s
	case s.Kind == Do && slices.ContainsFunc(r.clauses, func(c *clause) bool { return !r.accountsFor(c, s) }):
		s.Kind, s.Say = Offer, `To leave something out, name it, as in "run all tests except DELETE".`
	}
	if r.unwanted.empty() {
		return s
	}
	s.Call = amend(s.Call, Call{})
	only, _ := r.Index.Match(s.Arguments[filterArgument])
	for _, term := range r.unwanted.terms {
		// A name that matches nothing stays in, so that the tool refuses it.
		left, err := r.Index.Match(term)
		if err != nil || only == nil || slices.ContainsFunc(left, func(op *catalog.Operation) bool { return slices.Contains(only, op) }) {
			s.Arguments[excludeArgument] = strings.TrimPrefix(s.Arguments[excludeArgument]+","+term, ",")
		}
	}
	chosen := tools.SpellOut(strings.Split(cmp.Or(s.Arguments[categoryArgument], strings.Join(r.Categories, ",")), ","))
	unwanted := tools.SpellOut(r.unwanted.categories)
	kept := slices.DeleteFunc(slices.Clone(chosen), func(name string) bool { return slices.Contains(unwanted, name) })
	switch {
	case len(kept) == 0:
		return Step{Kind: Declined, Text: s.Text, Plain: true}
	case len(kept) < len(chosen):
		s.Arguments[categoryArgument] = strings.Join(kept, ",")
	}
	return s
}

// finding is how the clause points at a finding, or "" for the one under discussion.
func (c *clause) finding() string {
	var words []string
	for i, t := range c.tokens {
		switch {
		case t.is(identifier):
			return t.text
		case t.is(ordinal), t.is(number) && len(t.name) < 3:
			return t.name
		case t.says("one") && c.at(i-1).says("number", "finding"):
			return "1"
		case t.says("next", "other"):
			return "next"
		case t.says("last") && c.at(i+1).says("one"):
			return "last"
		case t.is(number): // a status code
			words = append(words, t.name)
		}
	}
	if c.wanted.known {
		words = append(words, c.wanted.terms...)
	}
	return strings.Join(slices.Concat(words, tools.SpellOut(c.wanted.categories), c.qualities()), " ")
}

// qualities lists the words that tell one finding from another: "the critical ones", "the currency bug".
func (c *clause) qualities() (words []string) {
	for i, t := range c.tokens {
		noun := c.at(i + 1)
		if t.says("low", "medium", "high", "critical") && i > c.head && c.governor(i).text != "as" && !c.says("everything") ||
			t.unknown() && (c.at(i-1).says("the", "that") || c.at(i-2).says("the")) && !noun.is(inflected) && (noun.says("one") || noun.is(failure)) ||
			t.unknown() && noun.says("finding") {
			words = append(words, t.text)
		}
	}
	return words
}
