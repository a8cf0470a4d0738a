package schema

import (
	"fmt"
	"testing"
)

func TestFlatten(t *testing.T) {
	s := parse(`{"description":"outer","allOf":[
		{"type":["object","string"],"required":["a"],"properties":{"a":{"type":"number","minimum":1,"multipleOf":4}}},
		{"type":"object","required":["b"],"properties":{"a":{"type":"integer","minimum":3,"multipleOf":6}}}]}`)
	flat, a := Flatten(s), s.Property("a")
	expect(t, "object", []any{flat.Types, flat.Required, flat.Description}, []any{"object", "[a b]", "outer"})
	expect(t, "property", []any{a.Types, a.Minimum, a.MultipleOf}, []any{"integer", 3, 12})
	if Flatten(s) != flat || Flatten(flat) != flat || s.Property("c") != nil {
		t.Error("the view is not stable")
	}

	optional := Flatten(parse(`{"anyOf":[{"$ref":"#/$defs/Id"},{"type":"null"}],"$defs":{"Id":{"type":"integer"}}}`))
	expect(t, "optional", []any{optional.Name, optional.Types, len(optional.Branches())}, []any{"Id", "integer or null", 0})
	expect(t, "constants", show(Flatten(parse(`{"oneOf":[{"const":"a"},{"const":"b"}]}`)).Enum), `["a","b"]`)
}

func TestBranches(t *testing.T) {
	const heirs = `{"$ref":"#/definitions/Pet","definitions":{"Pet":{"discriminator":"kind"},
		"Cat":{"allOf":[{"$ref":"#/definitions/Pet"}]},"Stone":{}}}`
	for schema, want := range map[string]string{pets: "[Cat [Cat] [kind] Dog [dog] [kind bark]]", heirs: "[Cat [Cat] [kind]]"} {
		var got []any
		for _, branch := range parse(schema).Branches() {
			got = append(got, branch.Name, branch.Property("kind").Enum, branch.Required)
		}
		expect(t, "branches", fmt.Sprint(got), want)
	}
	expect(t, "requires", []bool{parse(pets).Requires("kind"), parse(pets).Requires("bark")}, []bool{true, false})
}

func TestFields(t *testing.T) {
	s := parse(`{"required":["spec"],"properties":{"self":{"$ref":"#"},"spec":{"oneOf":[
		{"properties":{"a":{}}},{"properties":{"list":{"items":{"required":["name"],"properties":{"name":{}}}}}}]}}}`)
	list := func(depth int) (all []string) {
		for _, f := range Fields(s, depth) {
			all = append(all, fmt.Sprint(f.Path, ":", f.Name, ":", f.Depth, ":", f.Required))
		}
		return all
	}
	expect(t, "top", list(1), []string{"::0:true self:self:1:false spec:spec:1:true"})
	expect(t, "deep", list(9)[3:], []string{"spec.a:a:2:false spec.list:list:2:false spec.list[]:list:2:true spec.list[].name:name:3:true"})
}

func TestPaths(t *testing.T) {
	const original = `{"a":[{"b":1},{"b":2}],"ids[]":3}`
	v := value(original)
	second, _ := Get(v, "a[1].b")
	odd, _ := Get(v, JoinPath("", "ids[]"))
	_, found := Get(v, "a.b")
	expect(t, "get", []any{second, odd, found}, []any{2, 3, false})
	expect(t, "set", show(Set(v, "a[].b", "x")), `{"a":[{"b":"x"},{"b":2}],"ids[]":3}`)
	expect(t, "set in nothing", show(Set(nil, "[].c.d", true)), `[{"c":{"d":true}}]`)
	expect(t, "delete", show(Delete(v, "a[].b")), `{"a":[{},{"b":2}],"ids[]":3}`)
	expect(t, "delete nothing", show(Delete(v, "x.y")), original)
	expect(t, "original", show(v), original)
	var visited []string
	Walk(v, func(path, name string, _ any) { visited = append(visited, path+"="+name) })
	expect(t, "walk", visited, []string{`= a=a a[]=a a[].b=b a[]=a a[].b=b ids\[]=ids[]`})
}

func TestCoerce(t *testing.T) {
	for _, c := range [][3]string{
		{`007`, `{"type":"string"}`, `"007"`},
		{` 007`, `{"type":"integer"}`, `7`},
		{`9007199254740993`, `{"type":"integer"}`, `9007199254740993`},
		{`1.5`, `{"type":"integer"}`, `"1.5"`},
		{`True`, `{"type":"boolean"}`, `true`},
		{`1, 2`, `{"type":"array","items":{"type":"number"}}`, `[1,2]`},
		{`["a,b"]`, `{"type":"array"}`, `["a,b"]`},
		{`{"a":1}`, `{"properties":{"a":{}}}`, `{"a":1}`},
		{`5`, `{}`, `"5"`},
	} {
		expect(t, c[0], show(Coerce(c[0], parse(c[1]))), c[2])
	}
}
