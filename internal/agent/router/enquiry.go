package router

import "assay/internal/workspace/tools"

// enquiry reads a clause that changes nothing. A wrong guess costs little here,
// so any mood will do, and the first tool that there is evidence for is taken.
func (c *clause) enquiry() Step {
	switch {
	case c.asksForHelp():
		return Step{Kind: Help}
	case c.first().says("dismiss", "close", "reopen") && c.then(defect|failure|result|ordinal|number|pronoun):
		return Step{Kind: Answer, Say: "Chat does not close or dismiss anything. Use the page of the defect or the finding, or `assay defects`."}
	case c.first().says("export", "download") && c.then(defect|failure|result):
		return Step{Kind: Answer, Say: "Chat makes no files. Use Report or Export on the page, `assay runs show --format html`, or `assay defects --format csv`."}
	case c.offTopic() && !c.asksWhyItFailed():
		return Step{}
	case c.asksWhy():
		return do(tools.ExplainFailure, "finding", c.finding())
	case c.asksForTrends():
		return do(tools.FailureTrends)
	case c.asksForDefects():
		return do(tools.ListDefects)
	case c.asksForResults():
		return do(tools.GetResults, "run_id", c.runID())
	case c.asksForEndpoints() && (c.wanted.known || c.has(api) && c.unknowns() <= 1):
		return do(tools.ListAPIs, filterArgument, c.wanted.filter())
	case c.asksForEndpoints():
		return do(tools.ListAPIs)
	case c.thanks():
		return Step{Kind: Answer, Say: "You are welcome."}
	case c.has(greeting):
		return Step{Kind: Help}
	}
	return Step{}
}

// asksForHelp spots a question about Assay itself.
func (c *clause) asksForHelp() bool {
	aboutOutcome := c.has(failure|result|trend|ordinal|identifier) || c.has(success) && !c.says("work", "works")
	switch {
	case c.has(help) && !aboutOutcome && !c.has(api), // "what can you do?"
		c.first().says("what") && c.second().is(auxiliary) && c.at(c.head+2).says("a", "an"): // "what is a defect?"
		return c.unknowns() == 0
	case c.says("how") && !c.says("many") && !c.has(explain) && c.has(testVerb|file|draft|suite) &&
		(c.has(person) && !c.has(past) || c.says("to", "long")), // "how do I run them?"
		c.says("way") && c.has(testVerb), c.says("how") && c.last().says("work"),
		c.mood == question && c.second().is(run|test) && c.second().is(gerund): // "does running them change data?"
		return true
	case c.mood == question && c.has(run|test) && c.says("would", "would you", "will", "happens", "happen", "if"): // "what would you run?"
		return !c.has(api)
	}
	// "what are negative tests?"
	return c.has(asking|explain) && c.has(category|suite) && !aboutOutcome && !c.wanted.known && !c.has(show|api|past|number|offered) && !c.says("looking") && !c.endsInVerb()
}

// asksWhyItFailed is on topic whatever other words it has.
func (c *clause) asksWhyItFailed() bool {
	return c.has(explain) && c.has(failure|number) && (c.wanted.known || c.has(suite|api))
}

// endsInVerb spots "what can I test?".
func (c *clause) endsInVerb() bool {
	i := c.find(test, 0)
	return c.at(i).base(test) && c.at(i-1).is(person|courtesy)
}

func (c *clause) asksWhy() bool {
	particular := c.has(ordinal) || c.has(number|identifier) && c.runID() == "" || c.has(identifier) && !c.has(run|result)
	flaw := c.has(failure|trouble) || c.says("finding", "findings")
	switch {
	case c.has(trend), c.has(frequent) && !c.says("why", "how come"):
		return false
	case flaw && c.has(asking) && c.has(pronoun) && c.says("about"): // "what is this bug about?"
		return true
	case !c.has(explain): // "show me finding 2", "what about the second one?"
		return particular && (flaw || c.says("one") || c.has(identifier)) && !c.has(run) && !c.says("last")
	case flaw, particular, c.has(number), c.says("happened"):
		return true
	case c.has(api|result) && !c.has(asking): // "explain the orders API", "explain the results"
		return false
	}
	return c.has(pronoun) || c.wanted.known || c.only(explain|auxiliary|person|past|asking) // "why?"
}

func (c *clause) asksForTrends() bool {
	switch {
	case c.has(trend):
		return true
	case c.first().is(file|hunt) && !c.first().is(show):
		return false
	case c.has(frequent): // "what fails most?", but not "the worst failure of the last run"
		return (c.has(failure) || c.has(api) && c.says("worst", "worry")) && (!c.has(past) || !c.has(run))
	}
	return c.has(comparing) && (c.has(past|run|result|failure) || c.only(comparing|asking|auxiliary|person|show)) // "is it better than before?"
}

func (c *clause) asksForDefects() bool {
	filed := c.has(ticket) || c.has(defect) && c.says("filed", "logged", "raised", "open", "opened", "created")
	return filed && !c.says("found", "find", "close", "delete")
}

func (c *clause) asksForResults() bool {
	switch head := c.first(); {
	case c.mood != statement && (c.says("reached", "unreached", "untested", "covered") || c.says("requests") && c.says("many") && c.has(past)):
		return true
	case head.is(file) && !head.is(show) && !c.has(result),
		c.has(api) && !c.has(failure|success|suite) && !c.says("result", "results", "skipped"): // "summarize the API", "what endpoints did you find?"
		return false
	case c.has(result | failure),
		c.has(show) && c.has(pronoun|again|past) && c.only(show|pronoun|again|past) && !c.says("list"),
		c.last().is(past) && c.only(asking|auxiliary|past),   // "show that again"
		c.has(past) && c.has(asking) && c.says("find", "go"): // "what did you find?"
		return true
	case c.has(success) && (c.mood != fragment || c.has(suite|all) || c.courteous) && (c.has(past) || !c.says("work", "works")): // "is it all green?"
		return true
	case !c.has(suite|run|test|check) || c.has(negation) || c.says("why"):
		return false
	case c.has(past) || c.runID() != "": // "the last run"
		return true
	case c.has(api):
		return false
	case c.mood == question: // "are the tests done?"
		return c.says("have", "has", "done", "is", "are") && (!c.has(asking) || c.says("how"))
	}
	return c.first().is(show) && c.has(suite) && !c.has(asking|offered|all) // "show the test output"
}

func (c *clause) asksForEndpoints() bool {
	looking := c.mood == question || c.first().is(show|explain|check|result) || c.says("looking for") || c.has(asking|offered) && !c.has(negation) ||
		c.mood == fragment && c.has(api) && (c.unknowns() == 0 || c.only(api|all))
	switch {
	case !looking:
		return false
	case c.has(api), c.says("list", "ls") && c.only(show|all|pronoun) && c.wanted.empty(), c.has(all) && c.only(show|all|test|person|auxiliary):
		return true
	case c.wanted.known: // "what is there for orders?"
		return c.unknowns() == 0 && (c.has(show|offered|explain|path) || c.first().is(asking) || c.says("anything"))
	}
	return c.has(asking) && c.has(offered|test) && c.only(offered|asking|auxiliary|person|test|all|pronoun|past|show) // "what can I test?"
}
