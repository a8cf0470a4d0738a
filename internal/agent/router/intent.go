package router

import (
	"strings"

	"assay/internal/workspace/tools"
)

// interpret tries the readings of a clause, from the most particular to the most general.
func (r *reader) interpret(c *clause) []Step {
	if steps := r.answering(c); steps != nil {
		return steps
	}
	for _, reading := range []func(*clause) (Step, bool){
		r.filing, r.scenarios, r.following, r.running, r.helping,
		r.explaining, r.trends, r.defects, r.results, r.listing,
	} {
		if step, ok := reading(c); ok {
			return []Step{step}
		}
	}
	if c.has(greeting) && c.count(token.unknown) == 0 {
		return []Step{{Kind: Help}}
	}
	return []Step{{}}
}

func do(tool string, pairs ...string) Step { return Step{Kind: Do, Call: NewCall(tool, pairs...)} }

// answering reads the answer to an offer: "yes", "go ahead", "accept and run it".
func (r *reader) answering(c *clause) []Step {
	offer := r.Offer
	agreed := c.has(assent) && c.only(assent|pronoun|scenario|start) && !c.has(query) && c.count(func(t token) bool { return t.subject }) == 0
	urged := c.mood == command && c.first().is(run|start) && c.then(pronoun|scenario) && c.only(run|start|pronoun|scenario) && !c.has(greeting)
	if name, _ := r.scenarioNamed(c); c.first().is(accept) && c.has(scenario) && !c.has(query) && (name != "" || r.Scenario != "") {
		if name == "" {
			name = r.Scenario
		}
		offer, agreed = NewCall(tools.AcceptScenario, "name", name), true
	}
	switch {
	case c.doubtful || r.forbidden || offer.Tool == "" || !agreed && !urged:
		return nil
	case offer.Tool == tools.AcceptScenario:
		name := offer.Arguments["name"]
		r.Offer, r.Scenario = NewCall(tools.RunScenario, "name", name), name
		if urged {
			return []Step{{Kind: Do, Call: offer, Agreed: true}, {Kind: Do, Call: r.Offer, Agreed: true}}
		}
	case c.has(accept) && offer.Tool == tools.RunScenario, c.says("thanks", "thank you", "thx", "ty") && !c.says("yes", "yeah", "yep", "sure"):
		return nil // "ok, thanks" closes a talk
	}
	return []Step{{Kind: Do, Call: offer, Agreed: true}}
}

// filing reads a request to create defects.
func (r *reader) filing(c *clause) (Step, bool) {
	head := c.first()
	var asked bool
	switch c.mood {
	case command:
		// "get the defects" and "open defects" only look at them.
		looks := head.is(show) && !c.says("filed", "logged", "raised", "created", "opened", "into") || head.text == "open" && c.only(file|defect) && c.says("the") || head.text == "new" && !c.says("for")
		asked = head.is(file) && c.then(defect) && !looks && !c.then(scenario) ||
			head.is(filing) && c.then(failure|pronoun|result|all|asking) && !c.at(c.head+1).is(preposition) && !c.has(trend|frequent) && (head.text != "report" || !c.then(suite|past) || c.then(failure)) ||
			head.is(file) && head.text == "write" && c.says("up") || head.text == "record" && c.then(failure) || head.is(hunt) && c.then(ticket) && c.says("to")
	case fragment:
		asked = head.is(ticket) && c.at(c.head+1).is(article|pronoun|all) || c.has(defect) && (c.has(ticket) || c.courteous) && (c.says("for", "from", "per") && c.has(failure|pronoun|all|result|past) && !c.has(show) || c.courteous && c.has(file) && !c.first().is(file))
	default:
		i := c.find(file, 0)
		invited := i >= 0 && !c.at(i).is(inflected|show) && c.at(i-1).is(person|auxiliary) && c.find(defect, i) > 0 && !c.has(asking|past|negation)
		return Step{Kind: Offer, Call: NewCall(tools.CreateDefects)}, invited
	}
	step := do(tools.CreateDefects, "run_id", c.runID())
	if c.doubtful {
		step.Kind = Offer
	}
	return step, asked && !c.offTopic()
}

func (c *clause) runID() string {
	for i, t := range c.tokens {
		if t.is(identifier) || t.is(number) && (c.at(i-1).text == "run" || c.at(i-1).text == "id") {
			return t.text
		}
	}
	return ""
}

// offTopic reports whether what little the clause shares with testing is likely chance: "fashion trends".
func (c *clause) offTopic() bool {
	known := c.count(func(t token) bool {
		return t.is(topical) && !t.is(auxiliary|asking) || t.subject && !t.unknown()
	})
	if c.first().is(testing) {
		known-- // the verb found nothing to run
	}
	unknown := c.count(token.unknown)
	return unknown > 0 && (known < 2 && !c.says("endpoint", "endpoints", "apis", "defect", "defects") || unknown > known+1)
}

// following reads what only makes sense after another request: "again", "same for orders".
func (r *reader) following(c *clause) (Step, bool) {
	s, unwanted := r.scopes(c)
	last := r.Last
	verbless := c.mood == fragment || c.mood == question && c.only(category|elliptic|all|ordinal|number) || c.has(elliptic) ||
		c.first().is(start|again) && !c.first().is(testing&^start) || c.first().text == "try"
	if last.Tool == "" || !verbless || !c.only(again|elliptic|pronoun|category|api|suite|all|ordinal|number|past|start|except|check) {
		return Step{}, false
	}
	if c.has(suite|category|run) || last.Tool != tools.ListAPIs && last.Tool != tools.ExplainFailure && !s.empty() {
		last = r.LastRun
	}
	linked := c.has(again|elliptic|filler) || c.link.is(joiner|sequel) || c.first().is(preposition) || c.says("ones") || c.first().text == "do"
	step := Step{Kind: Do}
	switch {
	case last.Tool == tools.RunTests && s.empty() && c.has(all) && linked && !c.has(preposition|query):
		step.Call = NewCall(tools.RunTests)
		r.unwanted.terms = append(r.unwanted.terms, unwanted.terms...)
	case last.Tool == tools.ExplainFailure || c.has(ordinal|number):
		step.Call = NewCall(tools.ExplainFailure, "finding", r.finding(c, s))
		return step, len(step.Arguments) > 0 && !c.has(suite)
	case s.empty() && unwanted.empty() && c.has(again) && !c.has(all):
		step.Call = last
	case !s.known && len(s.categories) == 0 && !(c.has(elliptic) && c.has(api)), !linked && c.has(suite):
		return Step{}, false
	case last.Tool == tools.ListAPIs:
		return do(tools.ListAPIs, "endpoint_filter", strings.Join(s.terms, ",")), true
	case last.Tool == tools.RunTests:
		step.Call = amend(last, NewCall("", "category", strings.Join(s.categories, ","), "endpoint_filter", strings.Join(s.terms, ",")))
		if c.has(all) && len(s.terms) == 0 && c.has(preposition) {
			delete(step.Arguments, "endpoint_filter")
		}
		r.unwanted.terms = append(r.unwanted.terms, unwanted.terms...)
		if !linked || r.Last.Tool != tools.RunTests && !c.has(suite|again|category) {
			step.Kind = Offer
		}
	default:
		return Step{}, false
	}
	if step.changes() && (c.doubtful || r.forbidden || c.has(query) && c.has(again) && !c.courteous) {
		step.Kind = Offer
	}
	return step, step.Tool != "" && step.Tool != tools.AcceptScenario
}

// helping reads a question about Assay itself.
func (r *reader) helping(c *clause) (Step, bool) {
	found := c.has(failure|result|success|trend|ordinal|identifier) && !c.says("work", "works")
	howTo := c.says("how") && (c.has(person) && !c.has(past) || c.says("to", "long")) && c.has(testing|file|draft|suite) && !c.has(explain) && !c.says("many")
	meaning := c.has(asking|explain) && c.has(category|suite) && c.count(func(t token) bool { return t.subject && !t.unknown() }) == 0 && !found && !c.has(api|past|number|offered)
	defining := c.first().text == "what" && c.at(c.head+1).is(auxiliary) && (c.at(c.head+2).text == "a" || c.at(c.head+2).text == "an")
	supposing := c.mood == question && c.has(run|test) && !c.has(api) && c.says("would", "will", "happens", "happen", "if")
	return Step{Kind: Help}, c.has(help) && !found && !c.has(api) && c.count(token.unknown) == 0 || howTo || meaning || defining && c.count(token.unknown) == 0 || supposing
}

func (r *reader) explaining(c *clause) (Step, bool) {
	s, _ := r.scopes(c)
	particular := c.has(ordinal) || c.has(number|identifier) && c.runID() == "" || c.has(identifier) && !c.has(run|result)
	pointed := c.has(failure|pronoun|number) || particular || s.known || c.says("finding", "findings") || c.only(explain|auxiliary|person|past|asking)
	asked := c.has(explain) && pointed && !c.has(trend) && !(c.has(frequent) && !c.has(asking))
	switch {
	case asked && c.has(api) && !c.has(failure|number|ordinal|asking) && !c.says("went wrong", "wrong with", "up with", "fix", "debug", "diagnose"):
		return Step{}, false // "explain the orders API"
	case asked && c.has(result) && c.has(inflected|past) && !c.has(failure|asking) && !particular && !c.says("finding", "findings"):
		return Step{}, false // "explain the results"
	case !asked:
		// "show me finding 2", "what happened with the second one?"
		asked = particular && (c.has(failure) || c.says("finding", "one") || c.has(identifier)) && !c.has(trend|frequent|run) && !c.says("last", "top")
	}
	return do(tools.ExplainFailure, "finding", r.finding(c, s)), asked && (c.has(failure|number) && s.known || !c.offTopic() || c.has(failure) && c.has(suite|api))
}

// finding is how the clause points at a finding, or "" for the one under discussion.
func (r *reader) finding(c *clause, s scope) string {
	var words []string
	for i, t := range c.tokens {
		switch {
		case t.is(identifier):
			return t.text
		case t.is(ordinal), t.is(number) && len(t.name) < 3:
			return t.name
		case t.text == "one" && (c.at(i-1).text == "number" || c.at(i-1).text == "finding"):
			return "1"
		case t.text == "next" || t.text == "other":
			return "next"
		case t.text == "last" && c.at(i+1).text == "one":
			return "last"
		case t.is(number):
			words = append(words, t.name)
		}
	}
	if s.known {
		words = append(words, s.terms...)
	}
	return strings.Join(append(words, tools.SpellOut(s.categories)...), " ")
}

func (r *reader) trends(c *clause) (Step, bool) {
	comparing := c.says("better", "worse", "changed", "compare", "compared", "fixed", "new") && (c.has(past|run|result) || c.only(frequent|asking|auxiliary|person|show))
	asked := c.has(trend) || c.has(frequent) && (c.has(failure) || c.has(api) && c.says("worst")) && !(c.has(past) && c.says("worst", "top", "most", "biggest") && c.has(run)) || comparing
	return do(tools.FailureTrends), asked && !c.offTopic() && !c.first().is(file&^show|hunt&^show) || asked && !c.offTopic() && c.has(trend)
}

func (r *reader) defects(c *clause) (Step, bool) {
	filed := c.has(defect) && c.says("filed", "logged", "raised", "open", "opened", "created")
	return do(tools.ListDefects), (c.has(ticket) || filed) && !c.says("found", "find", "close", "delete") && !c.offTopic()
}

func (r *reader) results(c *clause) (Step, bool) {
	aboutRun := c.has(suite|run|test|check) && !c.has(negation) && !c.says("why") && (c.has(past|identifier) || c.runID() != "" || c.mood == question && c.says("have", "has", "done", "is", "are") && !c.has(api|asking))
	asked := c.has(result|failure) || c.has(show) && c.has(pronoun|again) && c.only(show|pronoun|again) || c.has(success) && (c.mood != fragment || c.has(suite|all)) && !c.says("work", "works") || aboutRun ||
		c.has(past) && c.says("find", "go") && c.has(asking)
	return do(tools.GetResults, "run_id", c.runID()), asked && !c.offTopic() && !(c.first().is(file) && !c.first().is(show|result) && !c.has(result))
}

func (r *reader) listing(c *clause) (Step, bool) {
	s, _ := r.scopes(c)
	looking := c.mood == question || c.first().is(show|explain|check) || c.mood == fragment && c.only(api|all|offered|show)
	asked := looking && (c.has(api) || s.known && (c.has(show|offered|explain) || c.first().is(asking) || c.has(path)) && c.count(token.unknown) == 0 ||
		c.has(offered) && c.has(asking) && c.only(offered|asking|auxiliary|person|test|all|pronoun|past) || c.says("list", "ls") && c.only(show|all|pronoun))
	if !s.known && (!c.has(api) || c.count(token.unknown) > 1) {
		s.terms = nil
	}
	return do(tools.ListAPIs, "endpoint_filter", strings.Join(s.terms, ",")), asked && !c.offTopic()
}
