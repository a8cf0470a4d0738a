package router

import (
	"slices"

	"assay/internal/workspace/tools/filter"
)

// split cuts a message into clauses. It cuts at every mark and joining word,
// then puts back the pieces that cannot stand alone, as in "users and orders".
func split(tokens []token) []*clause {
	var clauses []*clause
	piece := &clause{link: token{sense: sense{concepts: fullStop}}}
	for i, t := range tokens {
		switch parts := t.is(punctuation|joiner|sequel) && !t.quoted; {
		case !parts && piece.endsBefore(tokens[i:]):
			clauses = piece.appendTo(clauses)
			piece = &clause{link: token{text: ",", start: t.start, end: t.start, sense: sense{concepts: pause}}, tokens: []token{t}}
		case !parts:
			piece.tokens = append(piece.tokens, t)
		case len(piece.tokens) == 0: // ", and then"
			piece.link.concepts |= t.concepts
			piece.link.text = t.text
		default:
			if t.is(query) || t.says(":") { // they say something of the clause that they end
				piece.tokens = append(piece.tokens, t)
			}
			clauses, piece = piece.appendTo(clauses), &clause{link: t}
		}
	}
	return piece.appendTo(clauses)
}

// appendTo adds the piece as a clause, or as the end of the last one.
func (c *clause) appendTo(clauses []*clause) []*clause {
	if len(c.tokens) == 0 {
		return clauses
	}
	if c.findHead(); len(clauses) == 0 {
		return []*clause{c}
	}
	before := clauses[len(clauses)-1]
	if spell(c.tokens) != "please" && (c.link.is(fullStop|query|sequel) || c.standsAlone(before)) {
		return append(clauses, c)
	}
	before.tokens = slices.Concat(before.tokens, []token{c.link}, c.tokens)
	before.findHead()
	return clauses
}

func (c *clause) findHead() {
	c.courteous = false
	for c.head = 0; c.head < len(c.tokens); c.head++ {
		switch t, next := c.first(), c.second(); {
		case t.is(courtesy):
			c.courteous = true
		case t.says("i", "we") && next.is(filler) && c.at(c.head+2).is(courtesy): // "I just want to"
		case c.courteous && t.says("maybe", "perhaps", "possibly"):
		case t.says("go", "try", "first", "next") || t.says("to") && c.courteous:
			// These only lead up to a verb: "go run", "try running", "first, list".
			if !next.base(verb|pause) && (!next.is(verb) || !next.is(gerund)) {
				return
			}
			c.courteous = c.courteous || t.says("go", "try")
		case t.is(asking) || !t.is(filler|punctuation|joiner):
			return
		}
	}
}

// endsBefore reports whether rest starts a new clause although nothing marks it.
func (c *clause) endsBefore(rest []token) bool {
	c.findHead()
	if c.head >= len(c.tokens) || rest[0].quoted || c.last().is(article|preposition|negation|auxiliary|person) {
		return false
	}
	next := &clause{tokens: rest[:min(len(rest), 3)]}
	commanding := c.first().is(testVerb) && len(c.tokens) > c.head+1
	switch word := rest[0]; {
	case word.says("so", "please"): // "the deploy is done so run the tests"
		return next.then(testVerb) && !c.first().is(verb|asking|auxiliary|negation|condition)
	case word.base(file) && next.then(ticket), word.is(filing) && next.then(defect|pronoun): // "if anything fails file defects"
		return commanding || c.first().is(condition)
	default: // "run the tests show the results"
		return commanding && word.base(show) && next.then(result|trend)
	}
}

// standsAlone reports whether the piece asks or says something of its own.
func (c *clause) standsAlone(before *clause) bool {
	switch head := c.first(); {
	case c.head == len(c.tokens), before.head == len(before.tokens): // one of them is only manners
		return false
	case head.base(verb):
		return head.is(run|test) || !c.headIsName()
	case head.is(asking | auxiliary | person | negation | condition | elliptic | accept),
		head.is(file) && head.is(gerund) && c.then(defect), // "..., filing bugs as you go"
		c.courteous && c.has(suite),                        // "..., and please a schema test"
		c.link.is(pause) && c.has(auxiliary):               // "..., the deploy is done"
		return true
	case before.first().is(negation), !before.first().is(verb) && before.has(negation|person|auxiliary|asking):
		return c.link.is(pause) || c.link.says("but") // "not those, only the schema tests"
	case c.has(category|suite) && c.has(preposition) && before.has(category):
		return before.find(preposition, before.find(category, 0)) > 0 // "schema tests on users and security tests on orders"
	case c.has(suite|api|except) || head.strength >= filter.Part:
		return false
	case before.has(failure | result):
		return before.has(result) && c.has(trend) // "show the results and the trends"
	}
	return c.has(result | trend | ticket) // "run the tests, results please"
}

// headIsName spots a verb that ends a list of names: "test users and search".
func (c *clause) headIsName() bool {
	return c.first().strength >= filter.Part && c.second().is(fullStop|api)
}
