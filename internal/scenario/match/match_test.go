package match_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/scenario/match"
	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
)

type failer interface{ Fatal(...any) }

func matcher(t failer, text string, kind match.Kind, scope ref.Scope) match.Matcher {
	n, err := tree.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	c := ref.Compiler{Problems: &tree.Problems{}, Check: func(ref.Path) error { return nil }}
	pattern := match.Compile(c, n, kind)
	if err := c.Problems.Err(); err != nil {
		t.Fatal(err)
	}
	m, err := pattern(scope)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMatchers(t *testing.T) {
	scope := ref.Scope{}.With("dot", "a.b").With("operator", map[string]any{"gt": json.Number("1")})
	for _, c := range []struct{ pattern, passes, fails string }{
		{`12`, `12.0 1.2e1`, `"12" 13 null [12]`},
		{`"12"`, `"12"`, `12`},
		{`9007199254740993`, `9007199254740993`, `9007199254740992 9007199254740992.0`},
		{`{a: null}`, `{"a":null}`, `{} {"a":0}`},
		{`{a: 1}`, `{"a":1,"b":2} {"\u0061":1}`, `{"a":2} {} [] 1`},
		{`{eq: {a: 1}}`, `{"a":1}`, `{"a":1,"b":2} {}`},
		{`[1, {gt: 1}]`, `[1,2]`, `[1,1] [1] [1,2,3] {}`},
		{`{a: {ne: 1}}`, `{"a":2} {"a":null}`, `{"a":1} {}`},
		{`{a: {not: {contains: x}}}`, `{"a":"y"}`, `{"a":"xy"} {}`},
		{`{not: {contains: x}}`, `"y" ["y"] null`, `["x"] {"a":"x"}`},
		// What cannot be compared does not pass by being negated.
		{`{not: {gt: 5}}`, `5`, `6 "7" null`},
		{`{not: {state: failed}}`, `{"state":"done"}`, `{"state":"failed"} {"status":"failed"} []`},
		{`{not: {length: 0}}`, `[1]`, `[] 0`},
		{`{not: {any_of: [{contains: a}, {contains: b}]}}`, `"c"`, `"b" {"a":"b"}`},
		{`{not: {a: {exists: true}}}`, `{}`, `{"a":1}`},
		{`{a: {not: {exists: true}}}`, `{}`, `{"a":1}`},
		{`{ne: [a, b]}`, `["a"]`, `"a" ["a","b"]`},
		{`{a.b: {exists: false}}`, `{} {"a":null} {"a":{}}`, `{"a":[{"b":1}]}`},
		{`{lt: .5}`, `0.4`, `0.5`},
		{`{gt: 2026-01-01}`, `"2026-01-02T10:00:00.5" "2026-01-02T10:00:00+0200"`, `"2025-12-31T23:59:59"`},
		{`{$.a: {exists: false}}`, `{}`, `{"a":1}`},
		{`{a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i.j: 1}`, `{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":{"j":1}}`, `{"a":1}`},
		{`{gte: 1, lt: 2.5}`, `1 2.4`, `0.9 2.5 "2" null 1e99999`},
		{`{gt: "2026-01-01"}`, `"2026-01-01T00:00:01Z"`, `"2026-01-01T01:00:00+02:00" "soon"`},
		{`{in: [a, 1]}`, `"a" 1`, `"b" "1"`},
		{`{contains: {id: 2}}`, `[{"id":1},{"id":2,"x":0}]`, `[] [{"id":1}] "id"`},
		{`{starts_with: a, ends_with: z}`, `"abz"`, `"za" 1`},
		{`{matches: "^${dot}$"}`, `"a.b"`, `"axb"`},
		{`{length: {lte: 2}}`, `[] "éé"`, `[1,2,3] {} 1`},
		{`{is: integer}`, `1 1.0`, `1.5 "1"`},
		{`{is: array}`, `[]`, `{} null`},
		{`{a: {is: null}}`, `{"a":null}`, `{"a":1} {}`},
		{`{a: {exists: false}}`, `{}`, `{"a":null}`},
		{`{each: {is: string}}`, `["a"]`, `[] ["a",1] "a"`},
		{`{any_of: [[], {each: 1}]}`, `[] [1]`, `[2]`},
		{`{any_of: [1, {is: string}]}`, `1 "x"`, `2`},
		{`{all_of: [{contains: a}, {contains: b}]}`, `"ab"`, `"a"`},
		{`{"a[1].b": 1, x.y: 2}`, `{"a":[0,{"b":1}],"x.y":2} {"a":[0,{"b":1}],"x":{"y":2}}`, `{"a":[{"b":1}],"x.y":2}`},
		{`{"[-1]": 3}`, `[1,3]`, `[] [3,1]`},
		// Of a repeated key, the last counts.
		{`{a: 2}`, `{"a":1,"a":2} {"a":1,"b":[],"\u0061":2} {"\u0061":1,"a":2} {"a":2,"b":{"a":1}}`, `{"a":2,"a":1}`},
		{`{eq: {a: 2}}`, `{"a":1,"a":2}`, `{"a":2,"a":1}`},
		{`{a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 2}`, `{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"i":2}`, `{}`},
		// A field may be named like an operator.
		{`{exists: true}`, `{"exists":true}`, `{"exists":false}`},
		{`{length: 3}`, `{"length":3}`, `{"length":4} {"a":1,"b":2,"c":3}`},
		// A value from elsewhere is never an operator.
		{`"${operator}"`, `{"gt":1}`, `2`},
	} {
		m := matcher(t, c.pattern, match.Anything, scope)
		for actual := range strings.FieldsSeq(c.passes) {
			if found := m(ref.JSON(actual)); found != nil {
				t.Errorf("%s does not match %s: %v", c.pattern, actual, found)
			}
		}
		for actual := range strings.FieldsSeq(c.fails) {
			if m(ref.JSON(actual)) == nil {
				t.Errorf("%s matches %s", c.pattern, actual)
			}
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		pattern       string
		kind          match.Kind
		passes, fails any
	}{
		{`2xx`, match.Status, ref.Int(204), ref.Int(302)},
		{`[401, 5XX]`, match.Status, ref.Int(503), ref.Int(403)},
		{`{not: 5xx}`, match.Status, ref.Int(404), ref.Int(500)},
		{`{lt: 500ms}`, match.Duration, time.Millisecond, time.Second},
		{`{lte: 0.7%}`, match.Share, json.Number("0.007"), json.Number("0.0071")},
		{`5`, match.Text, ref.Loose("5\n"), ref.Loose("5.0")},
		{`1.10`, match.Anything, ref.Loose("1.10"), ref.Loose("1.1")},
		{`{ne: 1.10}`, match.Anything, ref.Loose("1.1"), ref.Loose("1.10")},
		{`{in: [1.1, 1e3]}`, match.Anything, ref.Loose("1e3"), ref.Loose("1000")},
		{`{gte: 1.10}`, match.Anything, ref.Loose("1.1"), ref.Loose("1.09")},
		{`True`, match.Anything, ref.Loose("True"), ref.Loose("true")},
		{`true`, match.Text, ref.Loose("true"), ref.Loose("")},
	} {
		if m := matcher(t, c.pattern, c.kind, ref.Scope{}); m(c.passes) != nil || m(c.fails) == nil {
			t.Errorf("%s: got %v for %v, and %v for %v", c.pattern, m(c.passes), c.passes, m(c.fails), c.fails)
		}
	}
}

func jsonValue(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{
		rapid.Bool().AsAny(), rapid.Int64().AsAny(), rapid.Float64Range(-1e9, 1e9).AsAny(), rapid.String().AsAny(),
	}
	if depth > 0 {
		choices = append(choices, rapid.SliceOfN(jsonValue(depth-1), 0, 3).AsAny(), rapid.MapOfN(rapid.String(), jsonValue(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestAValueMatchesOnlyItself(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text, _ := json.Marshal(jsonValue(3).Draw(t, "value"))
		m := matcher(t, `"${want}"`, match.Anything, ref.Scope{}.With("want", ref.JSON(string(text))))
		if found := m(ref.JSON(string(text))); found != nil {
			t.Fatalf("%s does not match itself: %v", text, found)
		}
		if m(ref.JSON("["+string(text)+"]")) == nil {
			t.Fatalf("%s matches a list of itself", text)
		}
	})
}
