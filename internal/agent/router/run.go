package router

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/workspace/tools"
)

// run makes the call of a request for tests.
func (m Message) run() Step {
	terms, kinds := m.terms(tools.RunTests), m.kinds()
	for _, w := range m.words { // "workflow tests" are a category, even if the API has workflows
		if w.Is("category") && slices.Contains(kinds[In], w.Value) {
			terms[In] = slices.DeleteFunc(terms[In], func(term string) bool { return term == w.Term })
		}
	}
	step := m.base(terms, len(terms[In])+len(kinds[In]) == 0)
	if step.Tool != tools.RunTests {
		return step
	}
	step.Call = step.With("endpoint_filter", list(terms[In]), "category", list(kinds[In]), "exclude", list([]string{step.Arguments["exclude"]}, terms[Out]))
	if m.whether(ReadOnly, "", m.words.Has("readonly"), m.clues) {
		step.Arguments["read_only"] = "yes"
	}
	if kinds[Out] != nil {
		left := tools.SpellOut(strings.Split(cmp.Or(step.Arguments["category"], list(m.Categories)), ","))
		left = slices.DeleteFunc(left, func(name string) bool { return slices.Contains(tools.SpellOut(kinds[Out]), name) })
		if step.Arguments["category"] = list(left); len(left) == 0 {
			return answer("Nothing was run: every category is left out.")
		}
	}
	if _, err := m.Index.Match(list(terms[In], terms[Out])); err != nil {
		step.Kind = Offer // which is refused with the nearest names, and makes no call
	}
	return step
}

// The answers to a [Base] question, besides [None].
const (
	again  = "again"  // the earlier run, with what the message changes
	within = "within" // a part of the earlier run
	rest   = "rest"   // what the earlier run did not test
	listed = "listed" // the endpoints that were just shown
	failed = "failed" // the endpoints with findings
)

// base is the call that a run builds on. bare is set if the message names nothing to test. It may narrow the terms.
func (m Message) base(terms sides, bare bool) Step {
	c, fresh := m.words, tools.NewCall(tools.RunTests)
	rule := pick(c.Has("again rerun same it them one"), again, None)
	if m.Last.Tool == tools.ListAPIs && c.Has("them it") && !c.Has("again rerun") {
		rule = listed
	}
	if len(terms[In]) > 0 && c.Has("run test") && !c.Has("again rerun same it them one only") {
		return do(fresh) // a whole request, which points at nothing
	}
	earlier, certain := m.earlier(bare)
	was := earlier.Arguments["endpoint_filter"]
	clues := func() []string {
		state := fmt.Sprint(m.LastRun.Tool != "", was != "", earlier.Arguments["category"] != "", len(terms[In]) > 0, bare)
		return append(m.clues(), state, fmt.Sprint(state, c.Has("method"), c.Has("only"), c.Has("all")))
	}
	switch m.ask(Question{Kind: Base, Answers: []string{None, again, within, rest, listed, failed}, clues: clues}, rule) {
	case None:
		return do(fresh)
	case listed:
		return do(fresh.With("endpoint_filter", m.Last.Arguments["endpoint_filter"]))
	case failed:
		if names := m.Discussed().Failed; len(names) > 0 {
			return offer(fresh.With("endpoint_filter", list(names)))
		}
		return answer("Nothing was run: no endpoint failed in the last run.")
	case rest:
		earlier = earlier.With("exclude", list([]string{earlier.Arguments["exclude"], was}))
		delete(earlier.Arguments, "endpoint_filter")
	case within:
		for i, term := range terms[In] {
			terms[In][i] = strings.TrimSpace(term + " " + strings.ReplaceAll(was, ",", ","+term+" "))
		}
	}
	if !certain {
		return offer(earlier)
	}
	return Step{Kind: Do, Call: earlier, Agreed: m.Offer.Tool != "" && bare}
}

// earlier is the run that words such as "it" and "again" point at, and whether they can point at nothing else.
func (m Message) earlier(bare bool) (call tools.Call, certain bool) {
	c := m.words
	it := bare && c.Has("it") && !c.Has("again rerun")
	switch {
	case it && (m.Offer.Tool == tools.AcceptScenario || m.Offer.Tool == tools.RunScenario):
		return tools.NewCall(tools.RunScenario, "name", m.Offer.Arguments["name"]), true
	case it && m.Last.Tool == tools.AcceptScenario:
		return tools.NewCall(tools.RunScenario, "name", m.Last.Arguments["name"]), true
	case m.Offer.Tool == tools.RunTests && !c.Has("again rerun"):
		return m.Offer, it
	case m.LastRun.Tool == tools.RunTests, m.LastRun.Tool == tools.RunScenario && bare:
		return m.LastRun, m.Last.Tool != "" && (c.Has("again rerun") || !c.Has("them it") && m.Last.Tool == tools.RunTests && m.Offer.Tool == "")
	case c.Has("again rerun same"): // the conversation has had no such run, so this is a guess
		return tools.Call{Tool: tools.RunTests, Arguments: m.Discussed().Again.Arguments}, false
	}
	return tools.NewCall(tools.RunTests), false
}
