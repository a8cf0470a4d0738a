package explore

import (
	"maps"
	"slices"

	"assay/internal/resource"
)

// OptionalField starts the name of the repair that sends a field. A space and the field's path follow.
const OptionalField = "the optional field"

// Repairs names, in order, how a case departs from the first request that is built for its operation.
func (c Case) Repairs() []string { return slices.Sorted(maps.Keys(c.recipe.repairs(c.Op))) }

// Unrepaired takes some of an operation's [Case.Repairs] back.
func Unrepaired(op *resource.Op, names []string) Variant {
	return Variant{apply: func(r recipe) recipe {
		repairs := r.repairs(op)
		for _, name := range names {
			if undo := repairs[name]; undo != nil {
				r = undo(r)
			}
		}
		return r
	}}
}

// repairs holds the way to undo each, by name. The objects that a request is sent
// on, and their state, are the run's luck and no part of what a client must send.
func (r recipe) repairs(op *resource.Op) map[string]approach {
	repairs, first := map[string]approach{}, firstRecipe(op)
	if r.breadth > first.breadth || r.refer || r.flags {
		repairs["optional fields"] = reshaped(func(s *shape) { s.breadth, s.refer, s.flags = first.breadth, false, false })
	}
	if r.media != "" {
		repairs["the media type "+r.media] = reshaped(func(s *shape) { s.media = "" })
	}
	if r.empty {
		repairs["empty lists"] = reshaped(func(s *shape) { s.empty = false })
	}
	for place, rule := range r.rules {
		if name := rule.repair(); name != "" {
			repairs[name+" "+place.Path] = func(r recipe) recipe {
				r.rules = maps.Clone(r.rules)
				delete(r.rules, place)
				return r
			}
		}
	}
	return repairs
}

// repair names what a rule does to its field, or is empty if it only chooses among valid values.
func (r rule) repair() string {
	switch {
	case r.omit:
		return "no"
	case r.undeclared:
		return "the undefined field"
	case r.narrowed != nil, r.reshape != nil, r.follows != nil, r.values != nil, r.key != "":
		return "another value in"
	case r.include, r.fill:
		return OptionalField
	}
	return ""
}
