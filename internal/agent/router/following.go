package router

import (
	"cmp"

	"assay/internal/workspace/tools"
)

// answering reads the answer to an offer: "yes", "go ahead", "accept and run it".
func (r *reader) answering(c *clause) []Step {
	offer := r.Offer
	agreed := (c.has(assent) || c.courteous && c.first().says("do")) && c.only(assent|pronoun|scenario|start) && c.wanted.empty()
	urged := c.mood == command && c.first().is(run|start) && c.then(pronoun|scenario) && c.only(run|start|pronoun|scenario) && c.wanted.empty()
	if name, _ := r.scenarioNamed(c); c.first().is(accept) && c.has(scenario) && cmp.Or(name, r.Scenario) != "" {
		offer, agreed = NewCall(tools.AcceptScenario, "name", cmp.Or(name, r.Scenario)), true
	}
	taken := Step{Kind: Do, Call: offer, Agreed: true}
	switch {
	case offer.Tool == "", !agreed && !urged, c.doubtful, r.forbidden, c.has(query) && !c.courteous,
		c.thanks() && c.says("ok", "okay", "k", "fine"),  // that closes a talk
		c.has(accept) && offer.Tool == tools.RunScenario: // it is accepted already
		return nil
	case offer.Tool == tools.AcceptScenario:
		r.Scenario = offer.Arguments["name"]
		if r.Offer = NewCall(tools.RunScenario, "name", r.Scenario); urged {
			return []Step{taken, {Kind: Do, Call: r.Offer, Agreed: true}}
		}
	}
	return []Step{taken}
}

// following reads what makes sense only after another request: "again", "same for orders".
func (r *reader) following(c *clause) (Step, bool) {
	if r.Last.Tool == "" || !c.isElliptic() {
		return Step{}, false
	}
	if c.has(ordinal|number) || r.Last.Tool == tools.ExplainFailure && !c.has(suite|category|again) { // "and the second?"
		return do(tools.ExplainFailure, "finding", c.finding()), c.finding() != "" && !c.has(suite)
	}
	last := r.Last
	if c.has(suite|category) || last.Tool != tools.ListAPIs && !c.wanted.empty() {
		last = r.LastRun
	}
	step := Step{Kind: Do, Call: last}
	switch {
	case c.has(again) && c.wanted.empty() && c.unwanted.empty() && !c.has(all):
		if (c.has(query) && !c.courteous || c.last().says("same") && !c.has(article)) && step.effect() != tools.Reads {
			step.Kind = Offer
		}
		chatter := c.has(greeting) || c.says("say", "come", "see") // "thanks again"
		return step, !chatter && last.Tool != "" && last.Tool != tools.AcceptScenario
	case last.Tool == tools.ListAPIs:
		return do(tools.ListAPIs, filterArgument, c.wanted.filter()), c.wanted.known
	case last.Tool == tools.RunTests:
		return r.varying(c)
	}
	return Step{}, false
}

// isElliptic reports whether the clause has no verb of its own, only what is to change.
func (c *clause) isElliptic() bool {
	head := c.first()
	verbless := c.mood == fragment || c.has(elliptic) || c.mood == question && c.only(category|all|ordinal|number)
	standIn := head.is(start|again) && !head.is(run|test|check) || head.says("try", "check") && c.then(again) // "do orders", "repeat that"
	return (verbless || standIn) && c.only(again|elliptic|pronoun|category|api|suite|all|ordinal|number|past|start|except|check)
}

// varying repeats the last run with what the clause changes.
func (r *reader) varying(c *clause) (Step, bool) {
	// A name on its own may be the start of anything. "now orders" and "and orders" go on from before.
	linked := c.has(again|elliptic|filler) || c.link.is(joiner|sequel) || c.first().is(preposition) || c.says("ones", "do")
	step := Step{Kind: Do, Call: amend(r.LastRun, c.wanted.call())}
	switch {
	case c.wanted.empty() && c.has(all) && linked && !c.has(preposition|query): // "now everything"
		step.Call = NewCall(tools.RunTests)
	case !c.wanted.named() && (!c.has(elliptic) || !c.has(api)), !linked && c.has(suite):
		return Step{}, false
	case !linked, r.Last.Tool != tools.RunTests && !c.has(suite|again|category):
		step.Kind = Offer
	case c.has(all) && len(c.wanted.terms) == 0 && c.has(preposition): // "now security on everything"
		delete(step.Arguments, filterArgument)
	}
	r.unwanted.add(c.unwanted)
	return step, true
}
