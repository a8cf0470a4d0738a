package router

import "assay/internal/workspace/tools"

// filing reads a request to create defects.
func (r *reader) filing(c *clause) (Step, bool) {
	step := do(tools.CreateDefects, "run_id", c.runID())
	if c.says("after") && c.has(run) { // the run that is meant has yet to happen
		step.Kind = Offer
	}
	switch c.mood {
	case command:
		return step, c.commandsFiling() && !c.offTopic()
	case fragment:
		return step, c.namesDefectsToFile() && !c.offTopic()
	}
	// "should we file defects?"
	i := c.find(file, 0)
	step.Kind = Offer
	return step, c.at(i).base(file) && !c.at(i).is(show) && c.at(i-1).is(person|auxiliary) && c.find(defect, i) > 0 && !c.has(asking|past|negation)
}

func (c *clause) commandsFiling() bool {
	head := c.first()
	switch {
	case head.is(show): // "get these bugs filed", but not "get the bugs"
		return head.is(file) && c.then(defect|pronoun|failure) && (c.any(func(t token) bool { return t.is(file) && t.is(inflected) && !t.is(result) }) || c.says("into"))
	case head.says("open") && c.says("the") && c.only(file|defect), head.says("new") && !c.says("for"): // these look at them
		return false
	case head.is(file) && c.then(defect):
		return !c.then(scenario)
	case head.says("report") && c.then(suite|past) && !c.then(failure): // "report the last results"
		return false
	case head.is(filing), head.says("record", "track"), head.says("write") && c.says("up"): // "log the failures"
		return c.then(failure|pronoun|result|all|asking) && !c.second().is(preposition) && !c.has(trend|frequent)
	}
	return head.is(hunt) && c.then(ticket) && c.says("to") // "send them to the tracker"
}

func (c *clause) namesDefectsToFile() bool {
	switch head := c.first(); {
	case head.base(ticket) && c.second().is(article|pronoun|all|neutral), // "ticket the failures"
		c.link.is(sequel) && c.has(ticket) && c.only(ticket): // "..., then defects"
		return true
	case !c.has(ticket) && (!c.has(defect) || !c.courteous), c.has(show):
		return false
	}
	// "tickets for the failures, please", "I want defects created"
	return c.says("for", "from", "per") && c.has(failure|pronoun|all|result|past) || c.courteous && c.then(file)
}
