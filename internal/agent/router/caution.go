package router

import (
	"slices"

	"assay/internal/workspace/tools"
)

// People leave a thing out in endless ways, and taken as a request, such words would test
// that very thing. So this file lists the few ways to ask for a scope, and not the ways to
// exclude one: a run starts only if every word near a name or a negation is accounted for.

// accountsFor reports whether a run explains all that a clause of its message may say of its scope.
func (r *reader) accountsFor(c *clause, run Step) bool {
	named := c.any(func(t token) bool { return t.names() || isMethod(t.name) && !t.is(verb) })
	negations := c.count(func(t token) bool { return t.is(negation|except) && !t.is(rule) })
	i := slices.IndexFunc(r.steps, func(s Step) bool { return s.from == c && s.Kind == Do && !s.aside })
	switch {
	case c.has(caution), named && negations > 1:
		return false
	case i >= 0 && r.steps[i].Tool == tools.RunTests:
		afterthought := c.mood == fragment && !c.has(suite) && !c.link.is(sequel) &&
			slices.ContainsFunc(r.steps[:i], func(s Step) bool { return s.Tool == tools.RunTests })
		return !afterthought && c.asksPlainly() && (c.cut == len(c.tokens) || c.has(defect) || c.excludesPlainly(c.cut))
	case i >= 0: // it asks for something else
		return !named || c.unknowns() == 0 && !c.any(token.turnsAway) && (c.first().base(verb) && !c.has(all) || c.first().is(asking))
	case !named:
		return negations == 0 && !c.has(rule) || c.forbidsNoTest()
	case negations > 0:
		return c.mood == negated && c.excludesPlainly(c.find(negation|except, 0))
	}
	return c.tokens[0].start < run.from.tokens[0].start && r.leadsUpTo(c, run.from)
}

// leadsUpTo reports whether a request takes up the names of an earlier clause:
// "for orders, run the tests", "I changed orders, test them", "orders are slow, test the rest".
func (r *reader) leadsUpTo(c, request *clause) bool {
	dropped := func(t token) bool {
		return t.names() && !request.any(func(u token) bool { return u.name == t.name && u.category == t.category })
	}
	return !c.any(dropped) || request.has(pronoun) || request.says("rest", "other", "else", "remaining") ||
		c.mood == fragment && c.plain(0, len(c.tokens)) && r.unwanted.empty()
}

// forbidsNoTest spots the negations that cannot limit a run: "no problem", "I don't trust
// this build", "don't file defects", "no, not everything".
func (c *clause) forbidsNoTest() bool {
	bare := !c.any(func(t token) bool {
		return !t.is(negation|except|auxiliary|person|pronoun|article|all|suite|api|testVerb|courtesy|filler|punctuation) && !t.says("yet")
	})
	opinion := c.first().says("i") && !c.says("want", "like") || c.says("sure", "problem", "exceptions", "rush", "hurry", "worries", "ask", "broke")
	return bare || opinion || c.has(show|explain|result|defect|filing)
}

// asksPlainly reports whether each name in a request is led up to and followed as a wanted one is.
func (c *clause) asksPlainly() bool {
	// "check that orders rejects bad input" describes a test, in any words.
	describes := c.first().is(check) && !c.first().is(suite|test) || c.second().says("that", "how", "if", "whether", "what") ||
		c.says("endpoint") && c.says("that")
	if i := c.find(negation, c.head); i >= 0 && !c.at(i).is(rule) && i < min(c.cut, slices.IndexFunc(c.tokens, token.names)) {
		return false // "the endpoints that have nothing to do with orders"
	}
	last := c.head
	for i := c.head + 1; i < c.cut; i++ {
		if !c.at(i).names() {
			continue
		}
		// The words around a category may spell it out: "huge numbers and too long strings".
		spelt := c.at(i).is(category) && (describes || c.at(last).subject || c.first().is(test) && c.find(all|api|suite, c.head+1) < 0)
		afterWhole := slices.ContainsFunc(c.tokens[last+1:i], func(t token) bool { return t.is(all|suite) || t.says("api", "endpoints") })
		if !spelt && (!describes || c.at(last).subject || afterWhole) && (!c.plain(last+1, i) || !c.linked(last, i)) {
			return false
		}
		last = i
	}
	switch {
	case last >= c.cut:
		return true
	case !c.at(last).names():
		return !c.says("only", "just") || c.plain(c.head, c.cut)
	}
	end := last + 1
	for end < c.cut && !c.at(end).says("before", "because", "since", "so") { // a reason that names nothing
		end++
	}
	return describes || c.at(last).is(category) && c.first().is(test) && !c.any(token.turnsAway) || c.plain(last+1, end)
}

// linked reports whether the words between two places tie a name to what came before. After
// a whole request, a name needs "on" or "only": "test everything, orders" could mean anything.
func (c *clause) linked(last, name int) bool {
	between := &clause{tokens: c.tokens[last+1 : name]}
	switch {
	case between.says("only", "just", ":") || c.at(name+1).says("only"):
		return true
	case between.says("but"):
		return false
	case between.has(preposition) || c.at(last).names():
		return true
	}
	return !between.says("everything") && (!between.has(suite|api) || !between.has(pause|joiner))
}

// excludesPlainly reports whether a word such as "except" is followed by names alone.
func (c *clause) excludesPlainly(cut int) bool {
	rest := &clause{tokens: c.tokens[cut+1:]}
	return rest.any(token.names) && rest.plain(0, len(rest.tokens)) && !rest.says("only", "just", "too", "also", "as well", "everything", "but")
}

// plain reports whether the words from one place to another can only describe or point at a scope.
func (c *clause) plain(from, to int) bool {
	const harmless = testVerb | suite | api | category | all | again | article | preposition | pronoun | courtesy | filler |
		joiner | punctuation | elliptic | offered | past | failure | number | load | help | scenario
	for i := from; i < to; i++ {
		before, t, next := c.at(i-1), c.at(i), c.at(i+1)
		// "a set of tests" describes, and "short of orders" does not.
		describing := t.is(neutral|success) && !t.is(common) && (!next.is(preposition) || before.is(article|all) || before.names() || t.says("anything")) ||
			before.is(article) && (t.is(verb) || t.subject && next.names()) || before.is(category) && next.is(suite) || impliedMethod([]token{t}) != ""
		guessed := t.typed != "" && (t.is(neutral|preposition|filler) || next.names() && before.is(suite|api|all) && !t.is(article)) // "park" need be no slip for "part"
		if t.turnsAway() || guessed || !t.names() && !t.is(harmless) && !describing {
			return false
		}
	}
	return true
}

// turnsAway spots the small words that do not point at what follows, as "for" and "on" do.
func (t token) turnsAway() bool {
	return t.says("from", "around", "over", "as", "by", "up", "out", "off", "like", "than", "between", "behind", "during", "since",
		"because", "before", "less", "away", "back", "different", "even", "sorry", "actually", "-")
}
