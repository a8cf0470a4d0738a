package router

import (
	"cmp"
	"slices"

	"assay/internal/english"
	"assay/internal/workspace/tools"
	"assay/internal/workspace/tools/filter"
)

// scenarios reads a request to run or list saved scenarios.
func (r *reader) scenarios(c *clause) (Step, bool) {
	name, whole := r.scenarioNamed(c)
	commanded := c.mood == command && c.first().is(testVerb) && !c.first().is(show) || c.first().says("play", "replay", "repeat")
	switch {
	case !c.has(scenario) && (!commanded || !whole),
		c.has(category) && !whole && (name == "" || c.says("scenarios")), // "run negative scenarios"
		c.has(result|failure|success|explain) && !commanded:              // "did the scenario pass?"
		return Step{}, false
	case !commanded && c.mood == question && c.has(run) && name != "" && !c.has(asking|past):
		return Step{Kind: Offer, Call: NewCall(tools.RunScenario, "name", name)}, true
	case !commanded:
		return do(tools.ListScenarios), c.unknowns() < 2 && c.mood != statement && !c.says("how", "a")
	}
	// A name that no scenario has goes to the tool, which offers the nearest.
	typed := slices.DeleteFunc(slices.Clone(c.tokens), func(t token) bool { return !t.subject && !t.unknown() && !t.is(identifier) })
	if name = cmp.Or(name, spell(typed), r.Scenario); name == "" && len(r.Scenarios) == 1 {
		name = r.Scenarios[0]
	}
	step := do(tools.RunScenario, "name", name)
	switch {
	case name == "", c.has(all) && len(r.Scenarios) > 1 && !whole:
		step = do(tools.ListScenarios)
	case c.then(negation) && !whole:
		step.Kind = Offer
	}
	return step, true
}

// scenarioNamed finds the one scenario that has most of the clause's words in
// its name, and reports whether the clause spells out all of a name of several words.
func (r *reader) scenarioNamed(c *clause) (best string, whole bool) {
	said := map[string]bool{}
	for _, word := range english.Words(c.text + " " + spell(c.tokens)) {
		said[filter.Fold(word)] = true
	}
	most := 0
	for _, name := range r.Scenarios {
		words := slices.DeleteFunc(english.Words(name), func(word string) bool {
			return knownWords().senses[word].concepts&(article|preposition|suite|scenario) != 0
		})
		missing := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return said[filter.Fold(word)] })
		switch n := len(words) - len(missing); {
		case n > most, n == most && n > 0 && len(missing) == 0:
			best, whole, most = name, len(missing) == 0 && n > 1, n
		case n == most && !whole:
			best = ""
		}
	}
	return best, whole
}
