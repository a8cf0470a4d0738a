package match

import (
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

// relate compiles a test of the actual value against an operand. The test also says whether the two can be compared.
func relate(c ref.Compiler, n *tree.Node, relation string, test func(actual, want any) (holds, fits bool)) Pattern {
	operand := c.Compile(n)
	return func(s ref.Scope) (Matcher, error) {
		want, err := operand.Value(s)
		return func(actual any) []Mismatch {
			want := want
			if _, loose := actual.(ref.Loose); loose && (n.Value == true || n.Value == false) {
				want = n.Text // it may be spelled True
			}
			holds, fits := test(actual, want)
			if holds && fits {
				return nil
			}
			return []Mismatch{{At: n.At, Relation: relation, Want: want, Actual: actual, unfit: !fits}}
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
	case kind == Share:
		readShare(c, n)
	case kind == Duration && (isNumber || err != nil):
		c.Problems.Add(n.At, "expected a duration with its unit, such as 500ms, found %s", n.Found())
	}
}

// readShare makes a percentage a number, and refuses one that lacks its sign.
func readShare(c ref.Compiler, n *tree.Node) {
	text, percent := strings.CutSuffix(n.Text, "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(text)+map[bool]string{true: "e-2"}[percent], 64)
	if err != nil || !(share >= 0 && share <= 1) {
		c.Problems.Add(n.At, "expected a share such as 0.01, or a percentage such as 1%%, found %s", n.Found())
	}
	n.Value = json.Number(strconv.FormatFloat(share, 'f', -1, 64))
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
	same := sameness(kind)
	return relate(c, n, "", func(actual, want any) (bool, bool) { return same(actual, want), !isAbsent(actual) })
}

func differs(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	checkOperand(c, n, kind)
	same := sameness(kind)
	relation := "a value other than"
	if len(n.Items) > 0 && n.Kind == tree.List {
		relation = "a list (for none of several values, write not: {in: ...}) other than"
	}
	return relate(c, n, relation, func(actual, want any) (bool, bool) {
		_, isList := actual.([]any)
		return !same(actual, want), !isAbsent(actual) && (isList || n.Kind != tree.List || len(n.Items) == 0)
	})
}

func among(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	if n.Kind != tree.List && !strings.Contains(n.Text, "${") {
		c.Problems.Add(n.At, "in takes a list, found %s", n.Found())
	}
	for _, item := range n.Items {
		checkOperand(c, item, kind)
	}
	same := sameness(kind)
	return relate(c, n, "one of", func(actual, want any) (bool, bool) {
		list, isList := want.([]any)
		return slices.ContainsFunc(list, func(item any) bool { return same(actual, item) }), isList && !isAbsent(actual)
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
		return relate(c, n, relation, func(actual, want any) (bool, bool) {
			sign, ok := order(actual, want)
			return slices.Contains(signs, sign), ok
		})
	}}
}

func affix(words string, has func(text, part string) bool) operator {
	return operator{words, func(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
		tree.Text().Check(n, c.Problems)
		return relate(c, n, "text that "+words, func(actual, want any) (bool, bool) {
			text, ok := ref.AsText(actual)
			return ok && has(text, ref.Text(want)), ok || actual == nil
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
			text, ok := ref.AsText(actual)
			if ok && re.MatchString(text) {
				return nil
			}
			// The pattern is shown as written: with its escapes, a secret in it would not be masked.
			bad := described(n, "text that matches "+n.Text, actual)
			bad.unfit = !ok && actual != nil
			return []Mismatch{bad}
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
func contains(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	if kind != Anything && n.Kind != tree.Scalar {
		c.Problems.Add(n.At, "a text contains one text: for several, write all_of or any_of with a contains for each")
	}
	inText := relate(c, n, "a text or a list that contains", func(actual, want any) (bool, bool) {
		text, isText := ref.AsText(actual)
		_, isList := actual.([]any)
		isText = isText && n.Kind == tree.Scalar
		return isText && strings.Contains(text, ref.Text(want)), isText || isList || actual == nil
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
			return unfit(described(n, "a list or a text", actual))
		}
		return Under(m[0](ref.Int(count)), "length")
	})
}

func typed(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	name := n.Text
	tree.Enum(typeNames()...).Check(tree.String(name, n.At), c.Problems)
	return combine(nil, func(_ []Matcher, actual any) []Mismatch {
		if hasType(actual, name) {
			return nil
		}
		return []Mismatch{described(n, "a value of type "+name, actual)}
	})
}

// exists cannot tell of a name that was looked for in a list: its items may well have it.
func exists(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	tree.Bool().Check(n, c.Problems)
	return combine(nil, func(_ []Matcher, actual any) []Mismatch {
		absent, isAbsent := actual.(ref.Absent)
		if isAbsent != n.Bool() && !absent.Astray {
			return nil
		}
		bad := described(n, map[bool]string{true: "a value", false: "no such field"}[n.Bool()], actual)
		bad.unfit = absent.Astray
		return []Mismatch{bad}
	})
}

// each reports the first item that does not match, so that a long list gives a short message.
// An empty list does not pass, or a filter that finds nothing would seem to work.
func each(c ref.Compiler, n *tree.Node, _ Kind) Pattern {
	return combine([]Pattern{Compile(c, n, Anything)}, func(m []Matcher, actual any) []Mismatch {
		list, ok := actual.([]any)
		if !ok {
			return unfit(described(n, "a list", actual))
		}
		if len(list) == 0 {
			return unfit(described(n, "some items (if there may be none, write any_of: [[], {each: ...}])", actual))
		}
		for i, item := range list {
			if bad := m[0](item); bad != nil {
				return Under(bad, strconv.Itoa(i))
			}
		}
		return nil
	})
}

// not needs a value that can be compared: a mistyped field must not pass for
// what it is not, nor an object for lacking a text, which no object has.
func not(c ref.Compiler, n *tree.Node, kind Kind) Pattern {
	return combine([]Pattern{Compile(c, n, kind)}, func(m []Matcher, actual any) []Mismatch {
		switch found := m[0](actual); {
		case found == nil:
			return []Mismatch{described(n, fmt.Sprintf("a value that does not match %s", n), actual)}
		case onlyUnfit(found):
			found[0].Relation = strings.TrimSpace("something to compare with not: " + found[0].Relation)
			return found[:1]
		}
		return nil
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
		someUnfit := false
		for _, m := range matchers {
			found := m(actual)
			if someUnfit = someUnfit || onlyUnfit(found); found == nil {
				return nil
			}
		}
		bad := described(n, fmt.Sprintf("one of %s", n), actual)
		bad.unfit = someUnfit
		return []Mismatch{bad}
	})
}

func isAbsent(v any) bool {
	_, absent := v.(ref.Absent)
	return absent
}
