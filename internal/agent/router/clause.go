package router

import "slices"

// A clause is the part of a message that asks for one thing.
type clause struct {
	text   string
	tokens []token
	// link is the token that parts it from the clause before.
	link token
	// head is the place of the first word that is not manners.
	head      int
	courteous bool
	// invited is set when it goes on from a courteous clause: "could you test it and file defects?"
	invited bool
	mood    mood
	// doubtful marks a command that is put off, depends on something, or may be someone else's.
	doubtful bool
	// wanted is what it asks for, and unwanted what it leaves out.
	wanted, unwanted scope
	// cut is the place where what it leaves out begins, or else its length.
	cut int
}

// at returns the token at i. Beyond the clause's ends there are full stops.
func (c *clause) at(i int) token {
	if i < 0 || i >= len(c.tokens) {
		return token{sense: sense{concepts: fullStop}}
	}
	return c.tokens[i]
}

func (c *clause) first() token  { return c.at(c.head) }
func (c *clause) second() token { return c.at(c.head + 1) }
func (c *clause) last() token   { return c.at(len(c.tokens) - 1) }

// find returns the place of the first token from i on that has one of the concepts, or -1.
func (c *clause) find(concepts concept, i int) int {
	for ; i < len(c.tokens); i++ {
		if c.at(i).is(concepts) {
			return i
		}
	}
	return -1
}

func (c *clause) has(concepts concept) bool { return c.find(concepts, 0) >= 0 }

// then reports whether one of the concepts comes after the head.
func (c *clause) then(concepts concept) bool { return c.find(concepts, c.head+1) >= 0 }

func (c *clause) any(match func(token) bool) bool { return slices.ContainsFunc(c.tokens, match) }

func (c *clause) says(words ...string) bool {
	return c.any(func(t token) bool { return t.says(words...) })
}

// only reports whether every word is a subject, says little, or has one of the concepts.
func (c *clause) only(concepts concept) bool {
	concepts |= punctuation | courtesy | filler | article | preposition | joiner | neutral
	return !c.any(func(t token) bool { return !t.subject && !t.is(concepts) })
}

func (c *clause) count(match func(token) bool) int {
	n := 0
	for _, t := range c.tokens {
		if match(t) {
			n++
		}
	}
	return n
}

// unknowns counts the words that were not understood.
func (c *clause) unknowns() int { return c.count(token.unknown) }

// offTopic reports whether what the clause shares with testing is likely chance: "fashion trends".
func (c *clause) offTopic() bool {
	known := c.count(func(t token) bool { return t.is(topical) && !t.is(auxiliary|asking) || t.subject && !t.unknown() })
	if c.first().is(testVerb) {
		known-- // it would have been read as a run by now
	}
	unmistakable := known >= 2 || c.says("endpoint", "endpoints", "apis", "defect", "defects", "failures")
	return c.unknowns() > 0 && (!unmistakable || c.unknowns() > known+1)
}

// runID is the run that the clause names, or "".
func (c *clause) runID() string {
	for i, t := range c.tokens {
		if t.is(identifier) || t.is(number) && c.at(i-1).says("run", "id") {
			return t.text
		}
	}
	return ""
}

func (c *clause) thanks() bool { return c.says("thanks", "thank you", "thx", "ty", "cheers") }
