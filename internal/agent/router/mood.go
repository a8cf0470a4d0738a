package router

import "strings"

// A mood is what a clause does with its verb. Only a command changes anything.
type mood int

const (
	command     mood = iota // "run the tests", "could you run the tests?"
	fragment                // no verb: "schema tests for users"
	question                // "should I run the tests?"
	statement               // "I ran the tests"
	negated                 // "don't run the tests"
	conditional             // "if the tests fail"
)

// findMood reads the mood off the head. A command must have the plain form of
// a verb there, so a form of words that is not foreseen is no command.
func (c *clause) findMood() {
	c.courteous = c.courteous || c.says("please", "pls", "plz")
	head, asked := c.first(), c.has(query) && !c.courteous && !c.invited
	main := c.pastAuxiliaries(c.head)
	switch {
	case head.base(explain) && !head.is(asking), head.is(person) && c.at(main).is(explain): // "I don't understand"
		c.mood = command
	case c.at(main).is(negation) && !asked && (c.at(main-1).says("have", "has", "did") || c.at(main+1).says("has")),
		head.says("i") && c.at(main).says("wait"):
		c.mood = statement // "I haven't run them" forbids nothing
	case head.is(negation), c.at(main).is(negation) && !asked,
		head.is(check) && c.at(c.pastAuxiliaries(c.head+1)).says("not"): // "make sure you don't", "try not to"
		c.mood = negated
	case head.says("before"), head.is(condition) && !asked && (!head.is(asking) || !c.second().is(auxiliary)):
		c.mood = conditional
	case head.says("do") && !asked && !c.then(person|auxiliary) && (c.second().says("a", "an") || !c.then(failure|success|offered)), head.says("have") && c.courteous && !c.second().is(testVerb):
		c.mood, c.tokens[c.head].concepts = command, start|file // "do a scan", but not "do the tests pass"
	case head.is(asking | auxiliary):
		c.mood = question
	case c.headIsVerb():
		c.mood, c.doubtful = command, asked
	case asked:
		c.mood = question
	case c.find(person|auxiliary|reported, c.head) >= 0, head.is(verb) && head.is(inflected) && !head.is(suite):
		c.mood = statement
	default:
		c.mood = fragment
	}
}

// pastAuxiliaries skips "I would really" and its like.
func (c *clause) pastAuxiliaries(i int) int {
	for c.at(i).is(person|auxiliary|filler) && !c.at(i).is(negation) {
		i++
	}
	return i
}

func (c *clause) headIsVerb() bool {
	head, next, last := c.first(), c.second(), c.last()
	switch {
	case !head.is(verb):
		return false
	case head.is(gerund): // "would you mind running", "..., filing bugs as you go"
		return c.courteous || head.is(file) && c.link.is(pause)
	case head.is(inflected), c.isSpokenOf():
		return false
	case !head.is(suite):
		return true
	case next.says("of"), // "test results", "run 12"
		next.is(result|trend|failure|success|auxiliary|number|identifier) && !next.is(category) && !c.at(c.head+2).is(suite|api):
		return false
	}
	// "test run failed"
	return !last.is(inflected) || !last.is(failure|success) || last.is(defect) || c.has(pronoun|asking|preposition|condition|article)
}

// isSpokenOf spots a command that is the subject of a sentence: "run all tests is not what I want".
func (c *clause) isSpokenOf() bool {
	if !c.first().is(testVerb) || strings.Contains(c.first().text, " ") && c.first().is(check) { // "see if" opens a clause
		return false
	}
	for i := c.head + 1; i < len(c.tokens); i++ {
		switch t := c.tokens[i]; {
		case t.is(asking|person|condition|except|check) && !t.is(suite), t.says("that", "there", "because", "since", "so", "to", "as"):
			return false // the verb that follows is that of a clause within
		case t.is(auxiliary):
			// "verify the fields are enforced" has such a clause with nothing to mark it.
			return c.first().is(run|start) || c.at(i+1).is(negation|article) || c.at(i+2).is(article) || c.first().is(test) && !c.has(category|success)
		}
	}
	return false
}

// relate lets each clause colour the others: the second half of "how do I log
// in and run the tests?" is no command either.
func relate(clauses []*clause) {
	sentence, hearsay := 0, false // where the sentence began, and whether someone else speaks
	for i, c := range clauses {
		if c.link.is(fullStop | query) {
			sentence = i
		}
		if i > 0 {
			c.follow(clauses[i-1])
			hearsay = hearsay || clauses[i-1].introduces(c)
		}
		c.doubtful = c.doubtful || hearsay || c.isHedged()
		if c.castsDoubtBack() || c.mood == conditional && i == len(clauses)-1 && i > 0 && !clauses[i-1].has(defect|filing) && !c.has(failure) {
			for _, earlier := range clauses[sentence:i] {
				earlier.doubtful = true
			}
		}
	}
}

// introduces reports whether next is cited, not meant: "he said, ...", "translate this: ...".
func (c *clause) introduces(next *clause) bool {
	return c.last().is(reported) || next.link.says(":") && (c.unknowns() > 0 || !c.only(suite|category|api|sequel))
}

// isHedged reports whether the clause itself holds a reason not to act on it now.
func (c *clause) isHedged() bool {
	depends := c.first().is(testVerb) && c.then(condition) && !c.says("happens") && !c.last().says("once")
	choice := c.has(query) && c.says("or")
	return depends || choice || c.isPutOff() || c.first().quoted || c.has(reported) || c.last().is(negation)
}

// castsDoubtBack reports whether the clause puts off or disowns all of its sentence.
func (c *clause) castsDoubtBack() bool {
	if c.first().is(testVerb) {
		return c.doubtful || c.mood != command && c.mood != fragment
	}
	return c.last().is(reported) || c.last().is(negation) && c.mood == fragment || c.isPutOff() && c.mood != statement && c.mood != negated
}

func (c *clause) isPutOff() bool {
	i := c.find(number, 0)
	return c.has(later) || i > 0 && c.at(i-1).says("at")
}

// follow carries the mood of the clause before over to a command that continues it.
func (c *clause) follow(before *clause) {
	if c.mood != command && c.mood != fragment {
		return
	}
	sameSentence := !c.link.is(fullStop | query)
	continues := sameSentence && c.link.is(joiner|sequel) && !c.link.says("but") && !c.courteous
	switch {
	case before.isPutOff() && before.mood != statement:
		c.doubtful = c.doubtful || sameSentence || before.mood == fragment
	case before.first().is(except): // "skip orders and run the rest"
	case continues && before.mood == negated: // "don't run tests or file defects"
		if c.link.says("or") || !c.first().is(show|explain) {
			c.mood = negated
		}
	case continues:
		c.doubtful = c.doubtful || before.doubtful || before.mood != command && before.mood != fragment ||
			before.says("how", "whether", "not", "if")
	case before.mood == conditional && !before.first().says("before"):
		// "if anything fails, file defects" needs no waiting: with no failure, none is filed.
		c.doubtful = c.doubtful || c.first().is(testVerb) || !c.first().is(file) || before.has(run) && before.has(person)
	}
}
