package router

import (
	"slices"

	"assay/internal/workspace/tools/filter"
)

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

// A clause is the part of a message that asks for one thing.
type clause struct {
	tokens []token
	// link is the token that parts it from the clause before.
	link token
	// head is the place of the first word that is not manners.
	head      int
	courteous bool
	mood      mood
	// doubtful marks a command that is put off, depends on something, or may be someone else's.
	doubtful bool
}

// at returns the token at i, or one that means nothing.
func (c *clause) at(i int) token {
	if i < 0 || i >= len(c.tokens) {
		return token{sense: sense{concepts: fullStop}}
	}
	return c.tokens[i]
}

func (c *clause) first() token { return c.at(c.head) }

// find returns the place of the first token from i on that has one of the concepts, or -1.
func (c *clause) find(concepts concept, i int) int {
	for ; i < len(c.tokens); i++ {
		if c.tokens[i].is(concepts) {
			return i
		}
	}
	return -1
}

func (c *clause) has(concepts concept) bool { return c.find(concepts, 0) >= 0 }

// then reports whether one of the concepts comes after the head.
func (c *clause) then(concepts concept) bool { return c.find(concepts, c.head+1) >= 0 }

func (c *clause) says(words ...string) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return slices.Contains(words, t.text) })
}

func (c *clause) count(keep func(token) bool) int {
	n := 0
	for _, t := range c.tokens {
		if keep(t) {
			n++
		}
	}
	return n
}

// only reports whether every word is a subject, manners, or has one of the concepts.
func (c *clause) only(concepts concept) bool {
	concepts |= punctuation | courtesy | filler | article | preposition | joiner | neutral
	return c.count(func(t token) bool { return !t.subject && !t.is(concepts) }) == 0
}

// split cuts a message into clauses. It cuts at every mark and joining word,
// then puts back the pieces that cannot stand alone, as in "users and orders".
func split(tokens []token) []*clause {
	var clauses []*clause
	piece := &clause{link: token{sense: sense{concepts: fullStop}}}
	flush := func() {
		piece.findHead()
		if n := len(clauses); n > 0 && (!piece.link.is(fullStop|query|sequel) && !piece.standsAlone(clauses[n-1]) || spell(piece.tokens) == "please") {
			clauses[n-1].tokens = slices.Concat(clauses[n-1].tokens, []token{piece.link}, piece.tokens)
			clauses[n-1].findHead()
		} else {
			clauses = append(clauses, piece)
		}
	}
	for i, t := range tokens {
		switch {
		case t.quoted || !t.is(punctuation|joiner|sequel):
			if piece.runsOn(tokens[i:]) {
				flush()
				piece = &clause{link: token{text: ",", sense: sense{concepts: pause}}}
			}
			piece.tokens = append(piece.tokens, t)
		case len(piece.tokens) > 0:
			if t.is(query) {
				piece.tokens = append(piece.tokens, t)
			}
			flush()
			piece = &clause{link: t}
		default:
			piece.link.concepts |= t.concepts
			piece.link.text = t.text
		}
	}
	if len(piece.tokens) > 0 {
		flush()
	}
	return clauses
}

// runsOn reports whether rest starts a new clause although nothing marks it:
// "if anything fails file defects", "run the tests no wait".
func (c *clause) runsOn(rest []token) bool {
	c.findHead()
	if c.head >= len(c.tokens) || rest[0].quoted || c.at(len(c.tokens)-1).is(article|preposition|negation|auxiliary|person) {
		return false
	}
	next := &clause{tokens: rest[:min(len(rest), 3)]}
	files := rest[0].is(file) && !rest[0].is(inflected) && next.then(ticket) || rest[0].is(filing) && next.then(defect|pronoun)
	commanding := c.first().is(testing) && len(c.tokens) > c.head+1
	return files && (commanding || c.first().is(condition)) || commanding && rest[0].is(show) && !rest[0].is(inflected) && next.then(result|trend)
}

func (c *clause) findHead() {
	c.head, c.courteous = 0, false
	for ; c.head < len(c.tokens); c.head++ {
		t, next := c.tokens[c.head], c.at(c.head+1)
		switch {
		case t.is(courtesy):
			c.courteous = true
		case t.text == "go" || t.text == "try" || t.text == "first" || t.text == "next" || t.text == "to" && c.courteous:
			// These only lead up to a verb: "go run", "try running", "first list".
			if !next.is(verb|pause) || next.is(inflected) && !next.is(gerund) {
				return
			}
			c.courteous = c.courteous || t.text == "try"
		case t.is(asking), !t.is(filler | punctuation | joiner):
			return
		}
	}
}

// standsAlone reports whether the piece asks or says something of its own.
func (c *clause) standsAlone(before *clause) bool {
	head := c.first()
	named := head.strength >= filter.Part && !c.at(c.head+1).is(article|pronoun|all|defect|result|failure|suite) && c.at(c.head+1).text != "me"
	switch {
	case c.head == len(c.tokens):
		return false // manners, as in ", please"
	case before.head == len(before.tokens):
		return false // only manners came before
	case head.is(verb) && !head.is(inflected):
		// In "test users and search" the last word is a name.
		return !named || head.is(run|test) || c.head+1 < len(c.tokens) && !c.at(c.head+1).is(api)
	case head.is(asking | auxiliary | person | negation | condition | elliptic | accept), c.courteous && c.has(suite):
		return true
	case !before.first().is(verb) && before.has(negation|person|auxiliary|asking), before.first().is(negation):
		return c.link.is(pause) || c.link.text == "but"
	case c.has(category|suite) && c.has(preposition) && before.has(category) && before.find(preposition, before.find(category, 0)) > 0:
		return true // "schema tests on users and security tests on orders"
	}
	return !c.has(suite|api|except) && head.strength < filter.Part && (c.has(result|trend|ticket) && !before.has(failure|result) || c.has(trend) && before.has(result))
}

// findMood reads the mood off the head. Anything but a plain verb there is no command.
func (c *clause) findMood() {
	c.courteous = c.courteous || c.says("please", "pls", "plz")
	head, asked := c.first(), c.has(query) && !c.courteous
	opening := c.head
	for c.at(opening).is(person|auxiliary|filler) && !c.at(opening).is(negation) {
		opening++
	}
	switch {
	case head.is(explain) && !head.is(asking|inflected), c.at(opening).is(explain) && head.is(person):
		c.mood = command
	case head.is(negation), c.at(opening).is(negation) && !asked:
		c.mood = negated
	case head.is(condition) && !asked && !(head.is(asking) && c.at(c.head+1).is(auxiliary)), head.text == "before":
		c.mood = conditional
	case head.text == "do" && !asked && !c.then(person|auxiliary|failure|success|offered), head.text == "have" && c.courteous:
		c.tokens[c.head].concepts = start | file
	case head.is(asking | auxiliary):
		c.mood = question
	case head.is(verb) && (!head.is(inflected) || head.is(gerund) && c.courteous) && !c.headIsNoun():
		c.doubtful = c.doubtful || asked
	case asked:
		c.mood = question
	case c.has(person|auxiliary|reported) || head.is(verb) && head.is(inflected) && !head.is(suite):
		c.mood = statement
	default:
		c.mood = fragment
	}
}

// headIsNoun spots "test results", "run 12 failed" and "run tests is what he said".
func (c *clause) headIsNoun() bool {
	if !c.first().is(suite) {
		return false
	}
	next := c.at(c.head + 1)
	if next.is(result|trend|failure|success|auxiliary|number|identifier) && !next.is(category) && next.strength < filter.Part && !c.at(c.head+2).is(suite|api) || next.text == "of" {
		return true
	}
	if i := c.find(auxiliary|pronoun|asking|person|condition|except|joiner, c.head); c.first().is(run) && c.at(i).is(auxiliary) && i > 0 {
		return true
	}
	last := c.at(len(c.tokens) - 1)
	return !c.has(pronoun|asking|preposition|condition|article) && len(c.tokens) > c.head+1 && last.is(failure|success) && last.is(inflected) && !last.is(defect)
}

// relate lets each clause colour its neighbours: the second half of "how do I
// log in and run the tests?" is no command either.
func relate(clauses []*clause) {
	hearsay := false
	for i, c := range clauses {
		c.doubtful = c.doubtful || hearsay || c.first().quoted || c.has(later)
		hearsay = hearsay || c.has(reported)
		if i == 0 {
			continue
		}
		before := clauses[i-1]
		sameSentence := !c.link.is(fullStop | query)
		continues := sameSentence && c.link.text != "but" && c.link.is(joiner|sequel) && c.head == 0
		switch {
		case c.mood == conditional && i == len(clauses)-1 && !c.has(failure):
			before.doubtful = true
		case c.mood != command && c.mood != fragment:
		case continues && before.mood == negated && (c.link.text == "or" || !c.first().is(show|explain)):
			c.mood = negated
		case continues && (before.mood == statement || before.mood == question || before.doubtful),
			before.mood == conditional && !(before.has(failure) && !c.first().is(testing)) && !c.first().is(filing|file),
			before.has(later) && before.mood != negated && (sameSentence || before.mood == fragment),
			continues && before.find(asking, before.head+1) > 0 && before.then(person|testing) && before.says("how"):
			c.doubtful = true
		}
	}
}
