package schema

import (
	"cmp"
	"maps"
	"slices"
)

// Mutation is one change to a valid value.
type Mutation struct {
	// Path is where the change is; in an array, it is to the first item.
	Path string
	// Keyword is the rule that is broken or, for an edge, just met. A null where
	// none is allowed has "nullable".
	Keyword string
	// Description is such as "quantity as 0, below the minimum of 1".
	Description string
	// Value is what the path holds afterwards, unless Remove is set.
	Value  any
	Remove bool

	// derive makes Value from what is at the path, to keep a name unique.
	derive func(current any) any
}

// Apply returns a changed copy of a valid value: the one that the mutation was
// made from, or another of the same shape.
func (m Mutation) Apply(valid any) any { return m.applyAt(m.Path, valid) }

func (m Mutation) applyAt(path string, valid any) any {
	if m.Remove {
		return Delete(valid, path)
	}
	if current, ok := Get(valid, path); ok && m.derive != nil {
		return Set(valid, path, m.derive(current))
	}
	return Set(valid, path, Clone(m.Value))
}

// Omissions returns a mutation for each required property in a valid request
// value, at any depth, that removes it. Each makes the value invalid. A property
// that is readOnly or has a default is left alone.
func Omissions(s *Schema, valid any) []Mutation {
	return mutations(s, valid, func(at site) (found []Mutation) {
		members, _ := at.value.(map[string]any)
		for _, name := range at.shape.Required {
			property := Flatten(at.shape.own(name))
			if _, present := members[name]; !present || name == "" || property.ReadOnly || property.Default != nil {
				continue
			}
			path := JoinPath(at.path, name)
			if m := (Mutation{Path: path, Keyword: "required", Description: "without " + path, Remove: true}); at.faults(m) > 0 {
				found = append(found, m)
			}
		}
		return found
	})
}

// Breaches returns, for each rule on each part of a valid request value, a
// mutation that just breaks it. Each makes the value invalid.
func Breaches(s *Schema, valid any) []Mutation {
	return mutations(s, valid, func(at site) (found []Mutation) {
		for _, alternatives := range at.breaches() {
			// Take the one that breaks the fewest other rules.
			best, fewest := -1, 0
			for i, m := range alternatives {
				if faults := at.faults(m); faults > 0 && (best < 0 || faults < fewest) {
					if best, fewest = i, faults; faults == 1 {
						break
					}
				}
			}
			if best >= 0 {
				found = append(found, alternatives[best])
			}
		}
		return found
	})
}

// Edges returns, for each bound on each part of a valid request value, a
// mutation that lies exactly on it. Each leaves the value valid.
func Edges(s *Schema, valid any) []Mutation {
	return mutations(s, valid, func(at site) []Mutation {
		return slices.DeleteFunc(at.edges(), func(m Mutation) bool {
			return Equal(m.Value, at.value) || len(at.judge.violations(m)) > 0
		})
	})
}

// site is a part of the value to mutate.
type site struct {
	path  string
	value any
	// shape is the flattened branch that the value is in.
	shape *Schema
	judge *judge
}

// judge is the smallest part of the value whose validity decides that of the
// whole: the site itself, or the outermost value around it
// whose parts depend on each other.
type judge struct {
	path  string
	rule  *Schema
	value any
	// before holds what was wrong already, as after a repair.
	before []Violation
}

// violations returns what a mutation makes wrong.
func (j *judge) violations(m Mutation) []Violation {
	relative := m.Path[len(j.path):]
	if relative != "" && relative[0] == '.' {
		relative = relative[1:]
	}
	return slices.DeleteFunc(Validate(j.rule, m.applyAt(relative, j.value), Request), func(v Violation) bool {
		return slices.ContainsFunc(j.before, v.sameKind)
	})
}

// faults counts the rules that a mutation breaks.
func (at site) faults(m Mutation) int {
	return len(slices.DeleteFunc(at.judge.violations(m), func(v Violation) bool { return !isFault(v) }))
}

func mutations(s *Schema, valid any, of func(site) []Mutation) []Mutation {
	var found []Mutation
	var visit func(path string, rule *Schema, value any, outer *judge)
	visit = func(path string, rule *Schema, value any, outer *judge) {
		flat := Flatten(rule)
		if rule == nil || flat.Inferred || flat.ReadOnly && path != "" {
			return
		}
		at := site{path, value, flat.shapeOf(value), outer}
		if outer == nil {
			at.judge = &judge{path, rule, value, Validate(rule, value, Request)}
		}
		found = append(found, of(at)...)
		if !judgesPartsAlone(rule) {
			outer = at.judge
		}
		if items, _ := value.([]any); len(items) > 0 {
			visit(path+"[]", at.shape.itemRule(0), items[0], outer)
		}
		members, _ := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if name != "" { // no path leads there
				visit(JoinPath(path, name), at.shape.memberRule(name), members[name], outer)
			}
		}
	}
	visit("", s, valid, nil)
	return found
}

// judgesPartsAlone reports whether each part of a value is valid or not by its
// own schema in the flattened view, whatever the other parts are.
func judgesPartsAlone(rule *Schema) bool {
	s := Flatten(rule)
	mergedLoosely := s != rule && (s.AdditionalProperties != nil || s.PrefixItems != nil)
	return !mergedLoosely && !s.conditional() && s.Discriminator == nil && s.Enum == nil && !s.UniqueItems &&
		cmp.Or(s.Contains, s.UnevaluatedItems, s.UnevaluatedProperties) == nil
}

// shapeOf returns the branch of a flattened schema that a value is in.
func (s *Schema) shapeOf(value any) *Schema {
	shape, best := s, 0
	members, _ := value.(map[string]any)
	for i, branch := range s.Branches() {
		fit := -1000 * len(Validate(branch, value, Request))
		if !branch.Types.Allows(TypeOf(value)) {
			fit *= 1000
		}
		for name := range members {
			if branch.own(name) != nil {
				fit++
			}
		}
		if i == 0 || fit > best {
			shape, best = branch, fit
		}
	}
	return shape
}
