// Package match is the one matcher of written tests. A single value matches
// its equal, a map matches an object that has at least those fields, a list
// matches item by item, and a map of operators such as {lt: 5} compares.
package match

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

// A Pattern is an expectation whose references are still to be filled in.
type Pattern func(ref.Scope) (Matcher, error)

// A Matcher returns the ways in which a value departs from an expectation. It
// is cheap when there are none, and safe for concurrent use.
type Matcher func(actual any) []Mismatch

// Mismatch is one departure from an expectation.
type Mismatch struct {
	Path ref.Path
	At   yamlfile.Position
	// Want is the value expected, and Relation how, as in "less than".
	Relation string
	Want     any
	// Actual may be a [ref.Absent].
	Actual any
	// unfit is set if the value could not be compared at all, being missing or
	// of another sort. Negating the expectation does not make such a value pass.
	unfit bool
}

// Kind is what is known beforehand of the value to be matched. The more that
// is, the more mistakes are found before anything is sent.
type Kind int

// The kinds of value.
const (
	Anything Kind = iota
	Text
	Number
	Duration
	// Share is a number from 0 to 1, which may be written as a percentage.
	Share
	// Status is an HTTP status: it also matches a class such as 2xx, and any of a list.
	Status
)

// Compile checks an expectation.
func Compile(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	switch {
	case n.Kind == tree.Scalar:
		return equals(c, n, kind)
	case n.Kind == tree.List && (kind == Status || kind == Number):
		return anyOf(n, compileAll(c, n.Items, kind))
	case n.Kind == tree.List && kind != Anything:
		c.Problems.Add(n.At, "this is a single value, not a list; for one of several, write {in: [...]}")
		fallthrough
	case n.Kind == tree.List:
		return items(n, compileAll(c, n.Items, Anything))
	case kind != Anything:
		return all(comparisons(c, n, kind))
	default:
		return object(c, n)
	}
}

func compileAll(c ref.Compiler, nodes []*tree.Node, kind Kind) []Pattern {
	patterns := make([]Pattern, len(nodes))
	for i, n := range nodes {
		patterns[i] = Compile(c, n, kind)
	}
	return patterns
}

// comparisons compiles a map that can only hold operators.
func comparisons(c ref.Compiler, n *tree.Node, kind Kind) (patterns []Pattern) {
	if len(n.Items) == 0 {
		c.Problems.Add(n.At, "this expects nothing; give a value, or a comparison such as {lt: 5}")
	}
	for _, entry := range n.Items {
		if op, ok := operatorNamed(entry.Name()); ok {
			patterns = append(patterns, op.compile(c, entry, kind))
		} else {
			c.Problems.Add(entry.Head(), "unknown comparison %q; %s", entry.Name(), suggest.Hint(entry.Name(), operatorNames()))
		}
	}
	return patterns
}

// isComparison reports whether n is a map of nothing but operators.
func isComparison(n *tree.Node) bool {
	return len(n.Entries()) > 0 && !slices.ContainsFunc(n.Items, func(entry *tree.Node) bool {
		_, ok := operatorNamed(entry.Name())
		return !ok
	})
}

// object compiles a map against a value that may be an object. One that has a
// field named like an operator, as {"exists": false} has, is matched by field.
func object(c ref.Compiler, n *tree.Node) Pattern {
	if !isComparison(n) {
		for _, entry := range n.Items {
			if hasWildcard(entry.Name()) {
				c.Problems.Add(entry.Head(), "a path leads to one value: for all items of a list write items: {each: ...}, and for some items: {contains: ...}")
			}
		}
		return fields(n, compileAll(c, n.Items, Anything))
	}
	operators, names := all(comparisons(c, n, Anything)), n.Names()
	return func(s ref.Scope) (Matcher, error) {
		compare, err := operators(s)
		return func(actual any) []Mismatch {
			o, ok := ref.AsObject(actual)
			if !ok || !slices.ContainsFunc(names, func(name string) bool { _, has := o.Field(name); return has }) {
				return compare(actual)
			}
			// The references were checked above. This is rare, so it is compiled only now.
			lenient := ref.Compiler{Problems: &tree.Problems{}, Check: func(ref.Path) error { return nil }}
			byField, err := fields(n, compileAll(lenient, n.Items, Anything))(s)
			if err != nil {
				return compare(actual)
			}
			return byField(actual)
		}, err
	}
}

// hasWildcard reports whether a name is a JSONPath that leads to many values. Here it would lead to none.
func hasWildcard(name string) bool {
	return !strings.ContainsAny(name[:min(len(name), 2)], `"'`) && strings.ContainsAny(name, "*?$") &&
		slices.ContainsFunc([]string{"[*]", "[?", ".*", "$.."}, func(mark string) bool { return strings.Contains(name, mark) })
}

// combine binds patterns, and makes one matcher of their matchers.
func combine(patterns []Pattern, match func([]Matcher, any) []Mismatch) Pattern {
	return func(s ref.Scope) (Matcher, error) {
		matchers := make([]Matcher, len(patterns))
		for i, pattern := range patterns {
			var err error
			if matchers[i], err = pattern(s); err != nil {
				return nil, err
			}
		}
		return func(actual any) []Mismatch { return match(matchers, actual) }, nil
	}
}

func all(patterns []Pattern) Pattern {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return combine(patterns, func(matchers []Matcher, actual any) (found []Mismatch) {
		for _, m := range matchers {
			found = append(found, m(actual)...)
		}
		return found
	})
}

// Under returns the mismatches as those of the value that holds theirs under a path.
func Under(found []Mismatch, path ...string) []Mismatch {
	for i := range found {
		found[i].Path = slices.Concat(path, found[i].Path)
	}
	return found
}

// fields matches by name. A name such as items[0].id that the value does not
// have is followed as a path.
func fields(n *tree.Node, patterns []Pattern) Pattern {
	paths := make([]ref.Path, len(n.Items))
	for i, entry := range n.Items {
		if name := entry.Name(); strings.ContainsAny(name, ".[") {
			// As in JSONPath, $ may stand for the value itself.
			if paths[i], _ = ref.ParsePath(name); len(paths[i]) > 1 && paths[i][0] == "$" {
				paths[i] = paths[i][1:]
			}
		}
	}
	return combine(patterns, func(matchers []Matcher, actual any) (found []Mismatch) {
		object, isObject := ref.AsObject(actual)
		_, isList := actual.([]any)
		if !isObject && (!isList || !slices.ContainsFunc(paths, func(p ref.Path) bool { return p != nil })) {
			return unfit(notAnObject(n, actual))
		}
		if isObject {
			actual = ref.Indexed(object, len(matchers))
		}
		for i, m := range matchers {
			name := n.Items[i].Name()
			value := ref.Child(actual, name)
			if _, absent := value.(ref.Absent); absent && paths[i] != nil {
				found = append(found, Under(m(paths[i].Follow(actual)), paths[i]...)...)
			} else if bad := m(value); bad != nil {
				found = append(found, Under(bad, name)...)
			}
		}
		return found
	})
}

// notAnObject explains a map that met a single value. One of its keys may be meant as an operator.
func notAnObject(n *tree.Node, actual any) Mismatch {
	operators := operatorNames()
	amongOperators := slices.ContainsFunc(n.Names(), func(name string) bool { return slices.Contains(operators, name) })
	for _, entry := range n.Items {
		name := entry.Name()
		distance := suggest.Distance(name, suggest.Nearest(name, operators, 1)[0])
		if distance == 1 && len(name) > 2 || distance > 0 && amongOperators {
			return described(entry, fmt.Sprintf("an object with %q (for a comparison: %s)", name, suggest.Hint(name, operators)), actual)
		}
	}
	return described(n, "an object", actual)
}

func items(n *tree.Node, patterns []Pattern) Pattern {
	return combine(patterns, func(matchers []Matcher, actual any) (found []Mismatch) {
		list, ok := actual.([]any)
		if !ok || len(list) != len(matchers) {
			return []Mismatch{described(n, fmt.Sprintf("a list of %d", len(matchers)), actual)}
		}
		for i, m := range matchers {
			if bad := m(list[i]); bad != nil {
				found = append(found, Under(bad, strconv.Itoa(i))...)
			}
		}
		return found
	})
}

// described is a mismatch whose expectation is all words.
func described(n *tree.Node, expected string, actual any) Mismatch {
	return Mismatch{At: n.At, Relation: expected, Want: ref.Absent{}, Actual: actual, unfit: isAbsent(actual)}
}

func unfit(m Mismatch) []Mismatch {
	m.unfit = true
	return []Mismatch{m}
}

// onlyUnfit reports whether there are mismatches, and none comes of a real comparison.
func onlyUnfit(found []Mismatch) bool {
	return found != nil && !slices.ContainsFunc(found, func(m Mismatch) bool { return !m.unfit })
}

// Words says what was expected and what came. Values go through show.
func (m Mismatch) Words(show func(any) string) (expected, actual string) {
	expected = m.Relation
	if _, none := m.Want.(ref.Absent); !none {
		expected = strings.TrimSpace(expected + " " + show(m.Want))
	}
	if absent, ok := m.Actual.(ref.Absent); ok {
		return expected, strings.TrimSuffix("nothing: "+absent.Reason(), ": ")
	}
	return expected, show(m.Actual)
}
