package router

import (
	"slices"

	"assay/internal/workspace/tools"
)

// warnedBy spots what may be an exclusion and was not understood as one. People leave a thing
// out in endless ways, and taken as a request, such words would test that very thing.
// So a name that is not plainly asked for makes the run an offer.
func (r *reader) warnedBy(c *clause) bool {
	switch {
	case c.has(caution):
		return true
	case c.mood == statement || c.mood == fragment && !c.has(suite|category) && c.has(negation):
		// "run it all, orders can wait", "orders must not be called", "so skip those"
		afterRun := slices.ContainsFunc(r.steps, func(s Step) bool { return s.Tool == tools.RunTests && len(s.Arguments) == 0 })
		return c.any(token.names) && (afterRun && !c.has(past|person) || c.has(negation) && !c.has(past)) || c.at(c.cut).is(except) && c.at(c.cut+1).is(pronoun)
	case !c.first().is(testVerb):
		return false
	case c.cut < len(c.tokens): // "all but the usual"
		return c.unwanted.empty() && !c.at(c.cut).is(category) && !c.has(defect)
	}
	return c.namesOddly()
}

// namesOddly reports whether a whole request is followed by a name, with words between
// that may not mean "on": "run the tests, hold the orders", "run all tests shunning orders".
func (c *clause) namesOddly() bool {
	whole, name := c.find(all|suite|api, c.head+1), slices.IndexFunc(c.tokens, token.names)
	if whole < 0 || name < whole {
		return false
	}
	between, narrows := &clause{tokens: c.tokens[whole+1 : name]}, c.says("only", "just")
	for i, t := range between.tokens {
		odd := t.unknown() && !between.at(i-1).is(preposition|article|joiner) || t.says("but") && !narrows ||
			between.at(i-1).is(pause) && !t.is(pause|filler|preposition|article|help|all|api) && !narrows
		if odd {
			return true
		}
	}
	return false
}
