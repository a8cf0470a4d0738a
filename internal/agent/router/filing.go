package router

import (
	"slices"
	"strings"

	"assay/internal/workspace/tools"
)

// filing reads a request to create defects.
func (r *reader) filing(c *clause) (Step, bool) {
	step := r.filingStep(c)
	if c.says("after") && c.has(run) { // the run that is meant has yet to happen
		step.offer()
	}
	switch c.mood {
	case command:
		return step, c.commandsFiling() && !c.offTopic()
	case fragment:
		return step, c.namesDefectsToFile() && !c.offTopic()
	}
	// "should we file defects?"
	i := c.find(file, 0)
	step.offer()
	return step, c.at(i).base(file) && !c.at(i).is(show) && c.at(i-1).is(person|auxiliary) && c.find(defect, i) > 0 && !c.has(asking|past|negation)
}

const nameTheFindings = `Nothing was filed. Name the findings to file, as in "file defects for 1 and 3" or "for the high ones".`

// filingStep reads which findings to file. A clause that picks some never files all.
func (r *reader) filingStep(c *clause) Step {
	var runID string
	var listed []string
	for i, t := range c.tokens {
		switch before, next := c.at(i-1), c.at(i+1); {
		case t.is(identifier) && c.has(run), t.is(number) && before.says("run", "id"):
			runID = t.text
		case t.is(identifier):
			listed = append(listed, t.text)
		case t.is(number) && before.says("first", "top", "last"), t.is(except) && c.find(testVerb|again, i) < 0:
			return Step{Kind: Answer, Plain: true, Say: nameTheFindings}
		case t.says("last") && next.says("one", "finding", "failure"):
			listed = append(listed, t.text)
		case i > c.head && (t.is(ordinal) && (before.is(article) || !next.is(punctuation)) || t.is(number) && !next.is(defect|failure)):
			listed = append(listed, t.name) // but not "file them first" or "the 2 bugs"
		}
	}
	if listed == nil {
		listed = c.described()
	}
	if singled := c.says("it") || c.says("this", "that") && c.says("one"); listed == nil && singled && r.Last.Tool == tools.ExplainFailure {
		listed = []string{"this"}
	}
	return do(tools.CreateDefects, "run_id", runID, "finding", strings.Join(listed, ","))
}

// described gives each combination of the endpoints, categories and qualities that the clause names.
func (c *clause) described() (phrases []string) {
	var terms []string
	if c.wanted.known {
		terms = c.wanted.terms
	}
	for _, words := range [][]string{terms, tools.SpellOut(c.wanted.categories), c.qualities()} {
		if phrases == nil || words == nil {
			phrases = slices.Concat(phrases, words)
			continue
		}
		var longer []string
		for _, phrase := range phrases {
			for _, word := range words {
				longer = append(longer, phrase+" "+word)
			}
		}
		phrases = longer
	}
	return phrases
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
