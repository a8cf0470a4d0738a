package outline

import (
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/lexicon"
	"assay/internal/resource"
	"assay/internal/schema"
)

// rule holds the words of a business rule, in lower case.
type rule []string

// has reports whether the rule has some words in a row, the last of them perhaps in the plural.
func (r rule) has(phrase string) bool {
	text := " " + strings.Join(r, " ") + " "
	return strings.Contains(text, " "+phrase+" ") || strings.Contains(text, " "+phrase+"s ")
}

// hasVerb reports whether the rule has a form of a verb, as "cancelled" is of "cancel".
func (r rule) hasVerb(verb string) bool {
	return slices.ContainsFunc(r, func(word string) bool {
		end, found := strings.CutPrefix(word, strings.TrimSuffix(english.Fold(verb), "e"))
		return found && (end == "" || lexicon.VerbEndings.Has(end) || len(end) > 2 && lexicon.VerbEndings.Has(end[1:]))
	})
}

// names reports whether the rule may be about a field, by a word of its name or by its value.
func (r rule) names(f *resource.Field, value any) bool {
	const shortest = 3
	if text, _ := value.(string); len(f.Schema.Enum) > 0 && slices.Contains(r, strings.ToLower(text)) {
		return true
	}
	return slices.ContainsFunc(english.Words(f.Name), func(part string) bool {
		part = english.Singular(part)
		return len(part) >= shortest && slices.ContainsFunc(r, func(word string) bool { return strings.HasPrefix(word, part) || english.Singular(word) == part })
	})
}

// namesState reports whether the rule speaks of a state that an action does not give, or of another action on its object.
func (r rule) namesState(op *resource.Op) bool {
	t := op.Transition()
	for i, state := range t.States {
		if i != t.To && strings.Contains(strings.Join(r, " "), state) { // "unpaid" speaks of "paid"
			return true
		}
	}
	return slices.ContainsFunc(op.Target().Kind.Ops, func(o *resource.Op) bool { return o != op && o.Transition().States != nil && r.hasVerb(o.Tail[0]) })
}

// subjects lists the actions among some operations, and the plain fields of their bodies, that the rule calls by their whole name.
func (r rule) subjects(ops []*resource.Op) (names []string) {
	for _, op := range ops {
		if op.Effect == resource.Action && len(op.Tail) == 1 && r.hasVerb(op.Tail[0]) && slices.ContainsFunc(op.TargetNouns(), r.has) {
			names = append(names, op.Name())
		}
		for _, f := range choosable(op) {
			if f.In == resource.InBody && !f.Refers() && f.Leaf().Kind() != schema.Object && r.has(strings.Join(english.Words(f.Name), " ")) {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// demand is the part of the rule that says what a request must have, as "a title" is of "a task needs a title".
func (r rule) demand() rule {
	const reach = 3
	for i, word := range r {
		// "Must have" demands, and "cannot have" does not.
		if lexicon.Demands.Has(word) || lexicon.Holds.Has(word) && i > 0 && r[i-1] == "must" {
			return r[i+1 : min(i+1+reach, len(r))]
		}
	}
	return r[:max(slices.IndexFunc(r, lexicon.Demanded.Has), 0)]
}
