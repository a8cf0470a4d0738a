package router

import (
	"fmt"
	"strings"
)

// certainty is how surely a clause asks for a run.
type certainty int

const (
	notAsked certainty = iota
	perhaps
	surely
)

func asked(sure, possible bool) certainty {
	switch {
	case sure:
		return surely
	case possible:
		return perhaps
	}
	return notAsked
}

// running reads a request to run generated tests.
func (r *reader) running(c *clause) (Step, bool) {
	level := c.asksToRun()
	stranger := !c.wanted.known && len(c.wanted.terms) > 0 && !c.has(api|category) && !c.then(suite) && !c.first().is(inflected)
	switch {
	case level == notAsked && (!c.first().is(load) || c.mood != fragment || !c.wanted.known):
		return Step{}, false
	case c.has(load):
		return Step{Kind: Answer, Say: "Load and chaos tests do not start from chat. Use `assay load`, or a scenario file with `assay test`."}, true
	case c.negatesItself():
		return Step{Kind: Declined, Plain: true}, true
	case stranger && c.first().is(test):
		name := c.wanted.terms[0]
		return Step{Kind: Answer, Say: fmt.Sprintf("Nothing was run: no endpoint matches %q. The nearest names are %s.", name, strings.Join(r.Index.Nearest(name), ", "))}, true
	case stranger:
		return Step{}, true
	}
	r.unwanted.add(c.unwanted)
	step := Step{Kind: Do, Call: r.runCall(c)}
	if level == perhaps {
		step.Kind = Offer
	}
	switch {
	case c.says("dry", "dry run"):
		step.Kind, step.Say = Offer, "A run from chat sends real requests. `assay run --dry-run`, or the arrow beside Run on the page, shows the plan."
	case c.has(elsewhere):
		step.Kind, step.Say = Offer, "Tests always go to the project's own target, and chat cannot change it."
	case c.says("token", "credentials", "key", "password") && c.says("different", "another") && !c.has(category):
		step.Kind, step.Say = Offer, "Tests always use the project's own credentials, and chat cannot change them."
	case c.has(number) && c.says("seed", "second", "seconds", "minute", "minutes", "times"):
		step.Kind, step.Say = Offer, "Chat makes one run, with no time limit or seed of its own: `assay run` and the page's Run menu set those."
	}
	return step, true
}

// negatesItself spots "run nothing", "run no schema tests" and "test it without sending anything".
func (c *clause) negatesItself() bool {
	i := c.find(negation, c.head+1)
	if i < 0 || c.at(i-1).is(auxiliary) || c.at(i).is(rule) || c.has(defect) {
		return false
	}
	return i == c.head+1 || c.unwanted.empty() && !c.has(category)
}

func (c *clause) asksToRun() certainty {
	switch {
	case c.mood == command:
		return c.commandsRun()
	case c.wantsItTested():
		return surely
	case c.mood == fragment && c.namesTests():
		// "schema tests for users" is a request. "the tests" may be one.
		particular := c.wanted.named() || c.has(all|load) || c.courteous && c.wanted.empty()
		return asked(particular && c.unknowns() == 0 || c.has(preposition) && !c.wanted.empty(), c.unknowns() == 0)
	case c.has(result | failure | past | trend | explain | defect | help), c.mood == fragment && c.has(success), c.mood != fragment && (c.has(offered) || c.first().is(asking)):
		return notAsked
	}
	// A command may lie behind words that were not understood, and a question may invite one.
	i := c.find(run|test, 0)
	hidden := c.at(i).base(run|test) && !c.at(i-1).is(article) && (c.wanted.named() || c.find(suite|all|api, i+1) > 0)
	return asked(false, hidden && !c.has(negation) || c.mood == question && c.has(category) && !c.has(success))
}

// wantsItTested spots "I need the orders tested" and "I want them all to be run".
func (c *clause) wantsItTested() bool {
	passive := c.last().is(testVerb) && (c.last().is(inflected) && !c.last().is(suite) || c.at(len(c.tokens)-2).says("be"))
	return passive && c.courteous && c.mood != question && !c.has(result|failure|show|negation) && (c.wanted.named() || c.has(all|api|suite))
}

// namesTests reports whether the clause is nothing but a name for some tests.
func (c *clause) namesTests() bool {
	elided := c.has(category) && (c.wanted.known && c.has(preposition) || c.says("ones", "only", "just", "please")) // "just the schema ones"
	if i := c.find(run|test, 0); c.at(i).base(run) && c.at(i+1).is(article|all|suite) {
		return false // it has a verb after all: "can you even run tests?"
	}
	return (c.has(suite) || elided) && c.only(suite|category|all|api|except|again|load|negation)
}

// commandsRun weighs the verb against its object. The vaguer the verb, the plainer the object must be.
func (c *clause) commandsRun() certainty {
	head := c.first()
	tests := c.then(suite|load) || len(c.wanted.categories) > 0
	object := tests || c.wanted.known || c.then(all|api) || c.says("anything") && c.unwanted.named()
	// "run it", "retest", "run the ones that failed"
	earlier := c.has(pronoun|again) && c.only(testVerb|pronoun|again|all|past) ||
		c.then(failure) && c.only(testVerb|failure|suite|api|all|again|past|pronoun|auxiliary|asking|result)
	switch {
	case c.then(result|trend|ticket|scenario) && !c.then(load) && (!tests || head.is(check) || c.at(c.find(suite, c.head+1)+1).is(result|trend)):
		return notAsked // "run the trends report", "check the test results"
	case head.is(run):
		subject := c.wanted.known && !c.says("a", "an", "my") // "run orders", but not "run a search"
		return asked(tests || subject || earlier || c.then(api|all) && c.unknowns() < 2 || c.head == len(c.tokens)-1, c.only(run))
	case head.is(test) && c.says("my") && !tests && !c.then(api) && c.unknowns() > 0:
		return notAsked // "test my knowledge of history"
	case head.is(test): // "test" alone is what people type to see if a chat works
		return asked(object || earlier || len(c.wanted.terms) > 0 || c.only(test) && (c.courteous || !head.says("test")), c.only(test))
	case head.is(start):
		return asked(tests || c.then(run|test|check) && (object || c.only(testVerb)), c.then(all|api) && c.only(start|all|api))
	case head.is(check):
		return c.commandsCheck(object)
	case head.says("see") && c.has(category) && c.wanted.known: // "see what orders does with bad input"
		return asked(!c.has(suite|past|api), false)
	case head.is(show|file) && c.then(suite):
		return asked(c.arrangesRun(), !head.is(show) && c.only(file|suite|category|all|api))
	}
	return asked(head.is(file) && object && c.says("tested", "checked", "retested"), false) // "get orders tested"
}

// arrangesRun spots "give orders a quick test", "get the tests going" and "put
// it through its paces", but not "give me the tests".
func (c *clause) arrangesRun() bool {
	switch head := c.first(); {
	case c.says("list") || c.has(past|failure|asking):
		return false
	case head.says("put"):
		return c.says("through", "to the test", "under test")
	case head.says("get") && (c.says("going", "started", "running", "done") || c.last().says("run") && c.has(all)):
		return true
	}
	return c.first().says("give", "get") && c.says("a", "a go", "another") && c.only(show|suite|category|all|api|pronoun|again)
}

// commandsCheck reads "check" and its kin, which as often mean "look at" as "test".
func (c *clause) commandsCheck(object bool) certainty {
	head := c.first()
	if len(c.wanted.categories) > 0 {
		return asked(!head.is(show) || !c.then(api) || c.then(failure|neutral), false) // not "find the security endpoints"
	}
	switch {
	case c.then(again) && c.only(check|again|pronoun):
		return surely
	case c.then(past | frequent), c.says("there", "exist", "exists", "available"), c.then(asking) && !c.says("whether"): // "check what failed last time"
		return notAsked
	case c.then(failure): // "find bugs in orders", but not "check the failures"
		return asked((head.is(hunt) || c.says("for")) && (c.wanted.known || c.then(api|all) || c.only(check|failure)), false)
	case head.is(hunt), c.then(success) && c.then(suite) && !c.says("make sure", "ensure", "verify"): // "check if the tests passed"
		return notAsked
	case c.only(check|suite) && c.wanted.empty(), c.unknowns() > 2: // "check the tests"
		return asked(false, object)
	case !c.then(api|all|success|suite) && (c.says("my", "your") || c.unknowns() > 0): // "check my messages"
		return asked(false, object)
	}
	return asked(object, false)
}
