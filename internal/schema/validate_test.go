package schema

import (
	"strings"
	"sync"
	"testing"
)

func messages(violations []Violation) string {
	var all []string
	for _, v := range violations {
		all = append(all, v.Message)
	}
	return strings.Join(all, "; ")
}

func TestMessages(t *testing.T) {
	const payment = `{"oneOf":[
		{"required":["type","number"],"properties":{"type":{"const":"card"}}},
		{"required":["type","iban","holder","bic"],"properties":{"type":{"const":"bank"}}}]}`
	for _, c := range [][3]string{
		{`{"properties":{"id":{"type":"string"}}}`, `{"id":7}`, `id: expected string, got integer 7`},
		{`{"type":["integer","null"]}`, `1.5`, `expected integer or null, got number 1.5`},
		{`{"required":["a","b"]}`, `{}`, `a is required but missing; b is required but missing`},
		{`{"additionalProperties":false}`, `{"x":1}`, `x is present but not allowed`},
		{`{"additionalProperties":{"maxLength":1}}`, `{"x":"ab","y":"cd"}`, `*: expected at most 1 character, got 2 characters`},
		{`{"enum":["a","b"]}`, `"c"`, `expected one of "a", "b", got "c"`},
		{`{"maximum":9007199254740992}`, `9007199254740993`, `expected at most 9007199254740992, got 9007199254740993`},
		{`{"multipleOf":0.01}`, `19.99`, ``},
		{`{"type":"integer","maximum":5}`, `1e999999999`, `expected at most 5, got 1e999999999`},
		{`{"format":"int32"}`, `2147483648`, `expected format int32, got 2147483648`},
		{`{"uniqueItems":true}`, `[{"a":1},{"a":1.0}]`, `expected distinct items, got an object twice`},
		{`{"pattern":"^(?!x)"}`, `"x"`, `expected a match of ^(?!x), got "x"`},
		{`{"pattern":"/^a$/i"}`, `"A"`, ``},
		{`{"pattern":"(unclosed"}`, `"x"`, ``},
		{`{"pattern":"^(?=a)(a+)+$"}`, `"` + strings.Repeat("a", 60) + `!"`, ``},
		{payment, `{"type":"bank","iban":"x"}`, `holder is required but missing; bic is required but missing`},
		{`{"anyOf":[{"type":"null"},{"type":"object","required":["a"]}]}`, `{}`, `a is required but missing`},
		{`{"anyOf":[{"type":"null"},{"type":"string"}]}`, `1`, `expected string or null, got integer 1`},
		{`{"oneOf":[{"const":1},{"const":2}]}`, `3`, `expected one of 1, 2, got 3`},
		{`{"oneOf":[{"type":"object"},{"required":["a"]}]}`, `{"a":1}`, `expected a match of exactly one oneOf branch, got a match of 2`},
		{pets, `{"kind":"dog","bark":true}`, ``},
		{pets, `{"kind":"dog"}`, `bark is required but missing`},
		{pets, `{"kind":"Cat","lives":10}`, `lives: expected at most 9, got 10`},
	} {
		expect(t, c[0], messages(Validate(parse(c[0]), value(c[1]), Response)), c[2])
	}
}

func TestViolationSaysWhere(t *testing.T) {
	s := parse(`{"properties":{"a.b/c":{"items":{"properties":{"id":{"minimum":1}}}}}}`)
	v := Validate(s, value(`{"a.b/c":[{"id":1},{"id":0},{"id":-1}]}`), Response)
	expect(t, "count", len(v), 1)
	expect(t, "violation", []any{v[0].Pointer, v[0].Path, v[0].Keyword, v[0].Expected, v[0].Actual, v[0].Value, v[0].Source},
		[]any{"/a.b~1c/1/id", `a\.b/c[].id`, "minimum", "at least 1", "0", 0, "api.json"})
}

func TestFaultDeepInRecursiveChoicesIsFound(t *testing.T) {
	const branch = `{"type":"object","properties":{"next":{"$ref":"#"}}}`
	s := parse(`{"anyOf":[` + branch + `,` + branch + `,` + branch + `]}`)
	deep := value(strings.Repeat(`{"next":`, 40) + `1` + strings.Repeat(`}`, 40))
	expect(t, "violations", messages(Validate(s, deep, Response)), strings.Repeat("next.", 39)+"next: expected object, got integer 1")
}

func TestDirection(t *testing.T) {
	s := parse(`{"allOf":[{"required":["id","secret"]},{"properties":{"id":{"readOnly":true},"secret":{"writeOnly":true}}}]}`)
	expect(t, "request", messages(Validate(s, value(`{}`), Request)), "secret is required but missing")
	expect(t, "response", messages(Validate(s, value(`{}`), Response)), "id is required but missing")
}

func TestFormats(t *testing.T) {
	for format, c := range map[string][2]string{
		"date-time": {"2024-02-29T23:59:60Z|2024-01-01t00:00:00.123456789+0100|2024-01-01 00:00:00-05:00", "2024-01-01|2023-02-29T00:00:00Z|2024-01-01T00:00:00"},
		"date":      {"2024-01-31", "2024-1-1|2024-01-01T00:00:00Z"},
		"time":      {"09:30:00|09:30:00Z", "9:30|25:00:00"},
		"email":     {"a+b@example.test|root@localhost", "a|A <a@example.test>|"},
		"uuid":      {"123E4567-e89b-12d3-a456-426614174000", "123e4567"},
		"hostname":  {"example.test.|_srv.example.test|db", "a b|-a.test"},
		"ipv4":      {"192.0.2.1", "::1|192.0.2"},
		"ipv6":      {"2001:db8::1", "192.0.2.1"},
		"uri":       {"https://example.test/a{/b}|urn:a:b", "/relative|"},
		"byte":      {"YQ==|YQ|_-8=|", "not base64!"},
		"plan-code": {"anything at all", ""},
	} {
		for i, want := range []bool{true, false} {
			for text := range strings.SplitSeq(c[i], "|") {
				if c[i] != "" {
					expect(t, format+" "+text, Valid(&Schema{Format: format}, text, Response), want)
				}
			}
		}
	}
}

func TestSchemasAreSafeToShare(t *testing.T) {
	s := parse(pets)
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() {
			v := generator(seed).Generate("", s)
			expect(t, "violations", messages(Validate(s, v, Request)), "")
			expect(t, "omissions", len(Omissions(s, v)), 1)
		})
	}
	group.Wait()
}

func BenchmarkValidate(b *testing.B) {
	tree := value(`{"type":"array","items":{"type":"object","required":["id"],"properties":{"id":{"type":"integer","minimum":1},
		"name":{"type":"string","maxLength":40},"tags":{"type":"array","items":{"enum":["a","b"]}},
		"owner":{"anyOf":[{"type":"null"},{"type":"object","properties":{"login":{"type":"string"}}}]}}}}`)
	s, peer := decodeTree(Draft2020, tree), compileOracle(b, tree)
	g := generator(1)
	g.Guide = Guide{Include: everything, Items: func(Field) int { return 100 }}
	list := g.Generate("", s)
	b.Run("assay", func(b *testing.B) {
		for b.Loop() {
			Validate(s, list, Response)
		}
	})
	b.Run("jsonschema", func(b *testing.B) {
		for b.Loop() {
			_ = peer.Validate(list)
		}
	})
}
