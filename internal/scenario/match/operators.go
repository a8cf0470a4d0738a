package match

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
)

// An operator is one key of a comparison such as {gte: 1, lt: 5}.
type operator struct {
	// words go between a subject and the operand, as in "amount is less than 5".
	words   string
	compile func(c ref.Compiler, operand *tree.Node, kind Kind) Pattern
}

func operatorNames() []string {
	return []string{
		"eq", "ne", "lt", "lte", "gt", "gte", "in", "contains", "starts_with", "ends_with", "matches",
		"length", "is", "exists", "each", "not", "any_of", "all_of",
	}
}

func operatorNamed(name string) (operator, bool) {
	switch name {
	case "eq":
		return operator{"is exactly", equals}, true
	case "ne":
		return operator{"is not", differs}, true
	case "lt":
		return ordering("less than", -1), true
	case "lte":
		return ordering("at most", -1, 0), true
	case "gt":
		return ordering("more than", 1), true
	case "gte":
		return ordering("at least", 1, 0), true
	case "in":
		return operator{"is one of", among}, true
	case "contains":
		return operator{"contains", contains}, true
	case "starts_with":
		return affix("starts with", strings.HasPrefix), true
	case "ends_with":
		return affix("ends with", strings.HasSuffix), true
	case "matches":
		return operator{"matches", matches}, true
	case "length":
		return operator{"has length", length}, true
	case "is":
		return operator{"is of type", typed}, true
	case "exists":
		return operator{"exists", exists}, true
	case "each":
		return operator{"has only items like", each}, true
	case "not":
		return operator{"does not match", not}, true
	case "any_of":
		return operator{"matches one of", func(c ref.Compiler, n *tree.Node, kind Kind) Pattern { return anyOf(n, choices(c, n, kind)) }}, true
	case "all_of":
		return operator{"matches all of", func(c ref.Compiler, n *tree.Node, kind Kind) Pattern { return all(choices(c, n, kind)) }}, true
	}
	return operator{}, false
}

// relate compiles a test of the actual value against an operand.
func relate(c ref.Compiler, n *tree.Node, relation string, holds func(actual, want any) bool) Pattern {
	operand := c.Compile(n)
	return func(s ref.Scope) (Matcher, error) {
		want, err := operand.Value(s)
		return func(actual any) []Mismatch {
			if holds(actual, want) {
				return nil
			}
			return []Mismatch{{At: n.At, Relation: relation, Want: want, Actual: actual}}
		}, err
	}
}

// checkOperand refuses a value that a subject of this kind can never be compared with.
func checkOperand(c ref.Compiler, n *tree.Node, kind Kind) {
	if strings.Contains(n.Text, "${") {
		return
	}
	_, isNumber := n.Value.(json.Number)
	_, err := time.ParseDuration(n.Text)
	switch {
	case kind == Status && !isClass(n.Text) && (n.Int() < 100 || n.Int() > 999):
		c.Problems.Add(n.At, "expected a status such as 201 or a class such as 4xx, found %s", n.Found())
	case kind == Number && !isNumber:
		c.Problems.Add(n.At, "expected a number, found %s", n.Found())
	case kind == Duration && (isNumber || err != nil):
		c.Problems.Add(n.At, "expected a duration with its unit, such as 500ms, found %s", n.Found())
	}
}

func sameness(kind Kind) func(actual, want any) bool {
	if kind == Status {
		return statusIs
	}
	return equal
}

func equals(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	if checkOperand(c, n, kind); kind == Duration {
		c.Problems.Add(n.At, "a duration is never exact; give a limit, such as {lt: 500ms}")
	}
	return relate(c, n, "", sameness(kind))
}

func differs(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	checkOperand(c, n, kind)
	same := sameness(kind)
	return relate(c, n, "a value other than", func(actual, want any) bool { return !isAbsent(actual) && !same(actual, want) })
}

func among(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	if n.Kind != tree.List && !strings.Contains(n.Text, "${") {
		c.Problems.Add(n.At, "in takes a list, found %s", n.Found())
	}
	for _, item := range n.Items {
		checkOperand(c, item, kind)
	}
	same := sameness(kind)
	return relate(c, n, "one of", func(actual, want any) bool {
		list, _ := want.([]any)
		return slices.ContainsFunc(list, func(item any) bool { return same(actual, item) })
	})
}

func ordering(relation string, signs ...int) operator {
	return operator{"is " + relation, func(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
		if kind == Status {
			kind = Number
		}
		if checkOperand(c, n, kind); n.Kind != tree.Scalar || n.IsNull() {
			c.Problems.Add(n.At, "%s takes a number, a duration or a date, found %s", n.Name(), n.Found())
		}
		return relate(c, n, relation, func(actual, want any) bool {
			sign, ok := order(actual, want)
			return ok && slices.Contains(signs, sign)
		})
	}}
}

func affix(words string, has func(text, part string) bool) operator {
	return operator{words, func(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
		tree.Text().Check(n, c.Problems)
		return relate(c, n, "text that "+words, func(actual, want any) bool {
			text, ok := ref.AsText(actual)
			return ok && has(text, ref.Text(want))
		})
	}}
}

// matches takes a regular expression, in which a reference stands for literal text.
func matches(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	tree.Text().Check(n, c.Problems)
	source := c.Compile(n)
	bind := func(s ref.Scope) (Matcher, error) {
		text, err := source.Quoted(s, func(_, value string) (string, error) { return regexp.QuoteMeta(value), nil })
		if err != nil {
			return nil, err
		}
		re, err := regexp.Compile(text)
		if err != nil {
			return nil, &ref.Error{At: n.At, Err: err}
		}
		return func(actual any) []Mismatch {
			if text, ok := ref.AsText(actual); ok && re.MatchString(text) {
				return nil
			}
			return []Mismatch{described(n, "text that matches "+text, actual)}
		}, nil
	}
	if !source.Constant() {
		return bind
	}
	m, err := bind(ref.Scope{})
	if err != nil {
		c.Problems.AddError(n.At, err)
	}
	return func(ref.Scope) (Matcher, error) { return m, err }
}

// contains finds a part of a text, or an item of a list that matches.
func contains(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	const relation = "something that contains"
	inText := relate(c, n, relation, func(actual, want any) bool {
		text, ok := ref.AsText(actual)
		return ok && n.Kind == tree.Scalar && strings.Contains(text, ref.Text(want))
	})
	return combine([]Pattern{Compile(c, n, Anything), inText}, func(m []Matcher, actual any) []Mismatch {
		list, _ := actual.([]any)
		if slices.ContainsFunc(list, func(item any) bool { return m[0](item) == nil }) {
			return nil
		}
		return m[1](actual)
	})
}

func length(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	return combine([]Pattern{Compile(c, n, Number)}, func(m []Matcher, actual any) []Mismatch {
		count, ok := ref.Length(actual)
		if !ok {
			return []Mismatch{described(n, "a list or a text", actual)}
		}
		return Under(m[0](ref.Int(count)), "length")
	})
}

func typed(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	name := n.Text
	tree.Enum(typeNames()...).Check(tree.String(name, n.At), c.Problems)
	return test(n, "a value of type "+name, func(actual any) bool { return hasType(actual, name) })
}

func exists(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	if tree.Bool().Check(n, c.Problems); n.Bool() {
		return test(n, "a value", func(actual any) bool { return !isAbsent(actual) })
	}
	return test(n, "nothing", isAbsent)
}

func test(n *tree.Node, expected string, holds func(any) bool) Pattern {
	return combine(nil, func(_ []Matcher, actual any) []Mismatch {
		if holds(actual) {
			return nil
		}
		return []Mismatch{described(n, expected, actual)}
	})
}

// each reports the first item that does not match, so that a long list gives a short message.
func each(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	return combine([]Pattern{Compile(c, n, Anything)}, func(m []Matcher, actual any) []Mismatch {
		list, ok := actual.([]any)
		if !ok {
			return []Mismatch{described(n, "a list", actual)}
		}
		for i, item := range list {
			if bad := m[0](item); bad != nil {
				return Under(bad, strconv.Itoa(i))
			}
		}
		return nil
	})
}

// not needs a value to look at: a mistyped field must not pass for what it is
// not, nor an object for lacking a text, which no object has.
func not(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	aboutPresence := n.Get("exists") != nil
	aboutText := isComparison(n) && cmp.Or(n.Get("contains"), n.Get("matches"), n.Get("starts_with"), n.Get("ends_with")) != nil
	return combine([]Pattern{Compile(c, n, kind)}, func(m []Matcher, actual any) []Mismatch {
		if _, isObject := ref.AsObject(actual); isObject && aboutText {
			return []Mismatch{described(n, "a text or a list to search (text is the whole body)", actual)}
		}
		if m[0](actual) != nil && (aboutPresence || !isAbsent(actual)) {
			return nil
		}
		return []Mismatch{described(n, fmt.Sprintf("a value that does not match %s", n), actual)}
	})
}

func choices(c ref.Compiler, n *tree.Node, kind Kind) []Pattern {
	if n.Kind != tree.List || len(n.Items) == 0 {
		c.Problems.Add(n.At, "%s takes a list of expectations, found %s", n.Name(), n.Found())
	}
	return compileAll(c, n.Items, kind)
}

func anyOf(n *tree.Node, patterns []Pattern) Pattern {
	return combine(patterns, func(matchers []Matcher, actual any) []Mismatch {
		if slices.ContainsFunc(matchers, func(m Matcher) bool { return m(actual) == nil }) {
			return nil
		}
		return []Mismatch{described(n, fmt.Sprintf("one of %s", n), actual)}
	})
}

func isAbsent(v any) bool {
	_, absent := v.(ref.Absent)
	return absent
}
