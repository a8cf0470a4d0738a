package router

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// certainty is how surely a clause asks for a run.
type certainty int

const (
	notAsked certainty = iota
	perhaps
	surely
)

// running reads a request to run generated tests.
func (r *reader) running(c *clause) (Step, bool) {
	wanted, unwanted := r.scopes(c)
	level := r.asksToRun(c, wanted)
	switch {
	case level == notAsked:
		return Step{}, false
	case c.has(load):
		return Step{Kind: Answer, Say: "Load and chaos tests do not start from chat. Use `assay load`, or a scenario file with `assay test`."}, true
	case c.negatesItself(unwanted):
		return Step{Kind: Declined, Plain: true}, true // "run nothing", "test it without sending anything"
	case !wanted.known && len(wanted.terms) > 0 && !c.then(api|suite|category) && !c.first().is(inflected):
		return r.stranger(c, wanted), true
	}
	r.unwanted.terms = append(r.unwanted.terms, unwanted.terms...)
	r.unwanted.categories = append(r.unwanted.categories, unwanted.categories...)
	step := Step{Kind: Do, Call: r.runCall(c, wanted)}
	if level == perhaps || c.doubtful || c.then(condition) && !c.says("happens") || r.forbidden {
		step.Kind = Offer
	}
	if c.has(elsewhere) {
		step.Kind, step.Say = Offer, "Tests always go to the project's own target, and chat cannot change it."
	}
	return step, true
}

// negatesItself spots "run nothing", "run no schema tests" and "test it without sending anything".
func (c *clause) negatesItself(unwanted scope) bool {
	i := c.find(negation, c.head+1)
	if i < 0 || c.at(i-1).is(auxiliary) || c.at(i).is(rule) || c.has(defect) {
		return false
	}
	return i == c.head+1 || unwanted.empty() && !c.has(category)
}

// stranger answers "test" with an object that the API does not have.
func (r *reader) stranger(c *clause, wanted scope) Step {
	if !c.first().is(test) {
		return Step{}
	}
	return Step{Kind: Answer, Say: fmt.Sprintf("Nothing was run: no endpoint matches %q. The nearest names are %s.",
		wanted.terms[0], strings.Join(r.Index.Nearest(wanted.terms[0]), ", "))}
}

func (r *reader) asksToRun(c *clause, wanted scope) certainty {
	named := wanted.known || len(wanted.categories) > 0
	switch c.mood {
	case command:
		return r.commandsRun(c, wanted)
	case fragment:
		// "I need the orders tested", "schema tests for users, please"
		passive := c.courteous && c.count(func(t token) bool { return t.is(test|check|run) && t.is(inflected) && !t.is(suite) }) > 0
		bare := c.only(suite|category|all|api|except|again|load|negation) && (c.has(suite) || len(wanted.categories) > 0 && (wanted.known || c.says("ones", "only", "just", "please")))
		switch {
		case passive && (named || c.has(all|api|suite)) && !c.has(result|failure|show):
			return surely
		case bare && (named || c.has(all|load) || c.has(courtesy) && len(wanted.terms) == 0 || len(wanted.terms) > 0 && c.has(preposition)) && (c.count(token.unknown) == 0 || c.has(preposition)):
			return surely
		case bare && c.count(token.unknown) == 0:
			return perhaps
		case c.has(result|failure|success|past|trend|explain|defect|help):
			return notAsked
		}
	case question, statement:
		if c.has(result|past|trend|explain|defect|help|offered|failure) || c.first().is(asking) {
			return notAsked
		}
	}
	// A command may lie behind words that were not understood, or a question may invite one.
	if i := c.find(run|test, 0); i >= 0 && !c.at(i).is(inflected) && !c.at(i-1).is(article) && (named || c.find(suite|all|api, i+1) > 0) && !c.has(negation) {
		return perhaps
	}
	if c.mood == question && len(wanted.categories) > 0 && !c.has(success) {
		return perhaps
	}
	return notAsked
}

// commandsRun weighs the verb against its object. The vaguer the verb, the plainer the object must be.
func (r *reader) commandsRun(c *clause, wanted scope) certainty {
	head := c.first()
	tests := c.then(suite|load) || len(wanted.categories) > 0
	object := tests || wanted.known || c.then(all|api)
	// "run it", "test them again"
	pointing := c.then(pronoun|again) && c.only(testing|pronoun|again|all|past) || head.is(again) && c.only(testing|past)
	failedOnes := c.then(failure) && c.only(testing|failure|suite|api|all|again|past|pronoun|auxiliary|asking|result)
	reading := c.then(result|trend|ticket|scenario) && !c.then(load) && (!tests || head.is(check) || c.at(c.find(suite, c.head+1)+1).is(result|trend))
	switch {
	case reading:
		return notAsked
	case head.is(run):
		alone := c.only(run | filler)
		return pickCertainty(tests || c.then(all|api) && c.count(token.unknown) < 2 || wanted.known && !c.says("a", "an", "my") || pointing || failedOnes || alone && c.head == len(c.tokens)-1 || len(wanted.terms) > 0 && c.then(api), alone)
	case head.is(test):
		return pickCertainty(object || pointing || failedOnes || len(wanted.terms) > 0, c.only(test))
	case head.is(start):
		return pickCertainty(tests || c.then(test|run|check) && (object || c.only(testing)), c.then(all|api) && c.only(start|all|api))
	case head.is(check):
		return r.checks(c, wanted, object)
	case head.is(show|file) && c.then(suite):
		// "give orders a quick test", "get the API tested", but not "give me the tests"
		i := c.find(suite, c.head+1)
		given := c.says("give") && c.says("a", "a go", "another") && !c.says("list") && c.only(show|suite|category|all|api|pronoun|again) && !c.at(i).is(inflected)
		return pickCertainty(given || c.says("paces") || c.says("get") && c.says("going", "started", "running"), head.is(file) && !head.is(show) && c.only(file|suite|category|all|api))
	case head.is(file) && c.says("tested", "checked", "retested"):
		return pickCertainty(object, false)
	}
	return notAsked
}

// checks reads "check", which as often means "look at" as "test".
func (r *reader) checks(c *clause, wanted scope, object bool) certainty {
	categorised := len(wanted.categories) > 0
	hunting := c.then(failure) && (c.first().is(hunt) || c.says("for")) && (wanted.known || c.then(api|all) || c.only(check|failure))
	switch {
	case c.then(past|offered|frequent) && !categorised, c.then(asking) && !categorised && !c.says("whether"):
		return notAsked
	case hunting:
		return surely
	case c.then(failure) && !categorised, c.then(success) && c.then(suite) && !c.says("make sure", "ensure", "verify"):
		return notAsked
	case c.first().is(hunt):
		// "find", "send" and "throw" test only with a category: "send bad input to orders".
		return pickCertainty(categorised && (!c.first().is(show) || !c.then(api) || c.then(failure|neutral)), false)
	}
	vague := !categorised && !c.then(api|all|success|suite) && (c.says("my", "your") || c.count(token.unknown) > 0)
	tooMuch := c.count(token.unknown) > 2 && !categorised
	return pickCertainty((object || c.first().is(test) && c.then(success)) && !vague && !tooMuch && !(c.only(check|suite) && wanted.empty() && !c.has(all)), object)
}

func pickCertainty(sure, possible bool) certainty {
	switch {
	case sure:
		return surely
	case possible:
		return perhaps
	}
	return notAsked
}

// runCall fills in what the clause leaves to be understood.
func (r *reader) runCall(c *clause, wanted scope) Call {
	call := NewCall(tools.RunTests, "category", strings.Join(wanted.categories, ","), "endpoint_filter", strings.Join(wanted.terms, ","))
	pointing := c.count(func(t token) bool { return t.is(pronoun) && t.text != "that" && t.text != "this" }) > 0 || c.at(len(c.tokens)-1).is(pronoun) || c.says("those", "these")
	repeating := c.has(again|past) && (wanted.empty() && !c.has(all) || c.says("same") || c.has(pronoun)) || c.has(elliptic)
	switch i := c.find(failure, 0); {
	case i >= 0 && len(wanted.terms) == 0 && !c.first().is(check) && !c.at(c.lead(i)).is(preposition) && !c.at(i).is(category), c.says("flaky") && len(wanted.terms) == 0:
		call = NewCall(tools.RunTests, "category", call.Arguments["category"], "endpoint_filter", strings.Join(r.Failed(), ","))
	case (pointing || r.context.leads) && len(wanted.terms) == 0 && r.context.known:
		call.Arguments["endpoint_filter"] = strings.Join(r.context.terms, ",")
	case repeating && wanted.empty() && r.LastRun.Tool != "":
		return r.LastRun
	case (repeating || c.at(c.head+1).is(pronoun) && !c.then(suite) && len(wanted.terms) > 0) && r.LastRun.Tool == tools.RunTests:
		return amend(r.LastRun, call)
	case pointing && len(wanted.terms) == 0 && !c.has(all) || pointing && r.Last.Tool == tools.ListAPIs && len(wanted.terms) == 0:
		if wanted.empty() && r.Last.Tool != tools.ListAPIs && r.LastRun.Tool != "" {
			return r.LastRun
		}
		return amend(NewCall(tools.RunTests, "endpoint_filter", r.Last.Arguments["endpoint_filter"]), call)
	}
	return call
}

// amend lays the arguments of change over those of c.
func amend(c, change Call) Call {
	amended := NewCall(c.Tool)
	maps.Copy(amended.Arguments, c.Arguments)
	maps.Copy(amended.Arguments, change.Arguments)
	return amended
}

// narrow takes out of a run what the message said to leave out.
func (r *reader) narrow(s Step) Step {
	s.Call = amend(s.Call, Call{})
	only, _ := r.Index.Match(s.Arguments["endpoint_filter"])
	for _, term := range r.unwanted.terms {
		left, err := r.Index.Match(term)
		if err != nil || only == nil || slices.ContainsFunc(left, func(op *catalog.Operation) bool { return slices.Contains(only, op) }) {
			s.Arguments["exclude"] = strings.TrimPrefix(s.Arguments["exclude"]+","+term, ",")
		}
	}
	if len(r.unwanted.categories) == 0 {
		return s
	}
	chosen := tools.SpellOut(strings.Split(cmp.Or(s.Arguments["category"], strings.Join(r.Categories, ",")), ","))
	kept := slices.DeleteFunc(slices.Clone(chosen), func(name string) bool { return slices.Contains(tools.SpellOut(r.unwanted.categories), name) })
	switch {
	case len(kept) == 0:
		return Step{Kind: Declined, Text: s.Text, Plain: true}
	case len(kept) < len(chosen):
		s.Arguments["category"] = strings.Join(kept, ",")
	}
	return s
}

// scenarios reads a request to run or list saved scenarios.
func (r *reader) scenarios(c *clause) (Step, bool) {
	name, whole := r.scenarioNamed(c)
	commanded := c.mood == command && c.first().is(testing|again) && !c.first().is(show) || c.mood == command && c.says("play", "replay")
	switch {
	case !c.has(scenario) && !(commanded && whole):
		return Step{}, false
	case c.has(category) && !whole, c.has(result | failure | success | explain) && !commanded:
		return Step{}, false // "run negative scenarios", "did the scenario pass?"
	case !commanded && c.has(run) && c.mood == question && name != "" && !c.has(asking|past):
		return Step{Kind: Offer, Call: NewCall(tools.RunScenario, "name", name)}, true
	case !commanded:
		return Step{Kind: Do, Call: NewCall(tools.ListScenarios)}, c.count(token.unknown) < 2 && c.mood != statement && !c.says("how", "a")
	}
	if name == "" {
		var words []token
		for _, t := range c.tokens {
			if t.subject || t.unknown() || t.is(identifier) {
				words = append(words, t)
			}
		}
		name = cmp.Or(spell(words), r.Scenario)
	}
	if name == "" && len(r.Scenarios) == 1 {
		name = r.Scenarios[0]
	}
	step := Step{Kind: Do, Call: NewCall(tools.RunScenario, "name", name)}
	switch {
	case name == "" || c.has(all) && len(r.Scenarios) > 1:
		step.Call = NewCall(tools.ListScenarios)
	case c.doubtful || c.then(condition) && !whole || r.forbidden:
		step.Kind = Offer
	}
	return step, true
}

// scenarioNamed finds the scenario that has most of the clause's words in its
// name, and reports whether the clause spells out all of a name of several words.
func (r *reader) scenarioNamed(c *clause) (best string, whole bool) {
	said := map[string]bool{}
	for _, word := range schema.Words(r.message[c.tokens[0].start:c.tokens[len(c.tokens)-1].end] + " " + spell(c.tokens)) {
		said[filter.Fold(word)] = true
	}
	most, tied := 0, false
	for _, name := range r.Scenarios {
		words, n := slices.DeleteFunc(schema.Words(name), func(w string) bool { return english().senses[w].concepts&(article|preposition|suite|scenario) != 0 }), 0
		for _, word := range words {
			if said[filter.Fold(word)] {
				n++
			}
		}
		if n > most || n == most && n == len(words) && n > 0 {
			best, whole, most, tied = name, n == len(words) && n > 1, n, false
		} else if n == most && !whole {
			tied = true
		}
	}
	if tied {
		return "", false
	}
	return best, whole
}
