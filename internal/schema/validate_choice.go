package schema

import (
	"fmt"
	"reflect"
	"slices"
)

func (v *validator) checkComposition(s *Schema, value any, done evaluated) bool {
	ok := true
	for _, member := range s.AllOf {
		if ok = v.check(member, value, done) && ok; !ok && v.quick {
			return false
		}
	}
	if len(s.AnyOf) > 0 {
		ok = v.checkChoice(s, s.AnyOf, false, value, done) && ok
	}
	if len(s.OneOf) > 0 {
		ok = v.checkChoice(s, s.OneOf, s.Discriminator == nil, value, done) && ok
	}
	if s.Not != nil && v.matches(s.Not, value, nil) {
		ok = v.fail(s, value, "not", `a value that "not" does not rule out`, "")
	}
	if s.If != nil {
		consequence := s.Else
		if v.matches(s.If, value, done) {
			consequence = s.Then
		}
		ok = v.check(consequence, value, done) && ok
	}
	return ok
}

// choiceKey identifies one choice applied to one object.
type choiceKey struct {
	branches **Schema
	object   uintptr
	quick    bool
}

// rememberAfter is the number of checks from which the outcomes of choices are kept.
const rememberAfter = 10_000

// checkChoice remembers outcomes once the work grows: where the branches share
// a recursive part, trying each of them doubles the work at every level.
func (v *validator) checkChoice(s *Schema, branches []*Schema, exactlyOne bool, value any, done evaluated) bool {
	if v.checks < rememberAfter || done != nil || TypeOf(value) != Object {
		return v.choose(s, branches, exactlyOne, value, done)
	}
	key := choiceKey{&branches[0], reflect.ValueOf(value).Pointer(), v.quick}
	outcome, known := v.choices[key]
	if !known {
		earlier := v.found
		v.found = nil
		outcome.ok = v.choose(s, branches, exactlyOne, value, nil)
		outcome.found, v.found = v.found, earlier
		if v.choices == nil {
			v.choices = map[choiceKey]choiceOutcome{}
		}
		v.choices[key] = outcome
	}
	for _, violation := range outcome.found {
		v.record(violation)
	}
	return outcome.ok
}

type choiceOutcome struct {
	ok    bool
	found []Violation
}

func (v *validator) choose(s *Schema, branches []*Schema, exactlyOne bool, value any, done evaluated) bool {
	// A branch that extends its own parent has been chosen already.
	if slices.ContainsFunc(branches, v.isApplying) {
		return true
	}
	if selected := s.Discriminator.selects(value); selected != nil && slices.Contains(branches, selected) {
		return v.check(selected, value, done)
	}
	matched := 0
	for _, branch := range branches {
		if v.matches(branch, value, done) {
			if matched++; !exactlyOne && done == nil {
				break
			}
		}
	}
	switch {
	case matched == 0 && !v.quick:
		v.blameClosest(s, branches, value)
	case matched > 1 && exactlyOne:
		return v.fail(s, value, KeywordAmbiguous, "a match of exactly one oneOf branch", fmt.Sprintf("a match of %d", matched))
	}
	return matched > 0
}

// selects returns the schema that the value's tag names, if any.
func (d *Discriminator) selects(value any) *Schema {
	members, _ := value.(map[string]any)
	if d == nil || members[d.Property] == nil {
		return nil
	}
	return d.Mapping[fmt.Sprint(members[d.Property])]
}

// blameClosest records the violations of the branch nearest to the value.
func (v *validator) blameClosest(s *Schema, branches []*Schema, value any) {
	var closest []Violation
	var least int
	var offered Type
	earlier := v.found
	for _, branch := range branches {
		v.found = nil
		v.check(branch, value, nil)
		if cost := v.distance(branch, value); closest == nil || cost < least {
			closest, least = v.found, cost
		}
		for _, shape := range branch.shapes() {
			offered |= shape.Types
		}
	}
	v.found = earlier
	if len(closest) == 1 && closest[0].Keyword == "type" && closest[0].depth == len(v.steps) && !offered.Allows(TypeOf(value)) {
		v.fail(s, value, "type", offered.String(), describeTyped(value))
		return
	}
	if flat := Flatten(s); flat.Enum != nil && !contains(flat.Enum, value) {
		v.fail(s, value, "enum", describeEnum(flat.Enum), "")
		return
	}
	for _, violation := range closest {
		v.record(violation)
	}
}

// distance weighs the violations just found against what the branch explains.
// The wrong type rules a branch out, and so, nearly, does the wrong tag.
func (v *validator) distance(branch *Schema, value any) int {
	const wrongType, wrongTag, onlyAmbiguous = 1 << 20, 1 << 10, -1 << 20
	if !slices.ContainsFunc(v.found, isFault) {
		return onlyAmbiguous
	}
	cost := 0
	members, _ := value.(map[string]any)
	for name, member := range members {
		switch p := branch.Property(name); {
		case p == nil:
		case len(p.Enum) == 1 && !Equal(p.Enum[0], member):
			cost += wrongTag
		default:
			cost -= 2
		}
	}
	for _, violation := range v.found {
		if cost++; violation.Keyword == "type" && violation.depth == len(v.steps) {
			cost += wrongType
		}
	}
	return cost
}

func isFault(v Violation) bool { return v.Keyword != KeywordAmbiguous }
