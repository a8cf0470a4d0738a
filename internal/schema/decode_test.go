package schema

import (
	"errors"
	"strings"
	"testing"
)

func TestDialects(t *testing.T) {
	for _, c := range []struct {
		name           string
		dialect        Dialect
		schema         string
		valid, invalid string
	}{
		{"nullable", OpenAPI30, `{"type":"string","nullable":true,"enum":["a"]}`, `[null,"a"]`, `["b"]`},
		{"x-nullable", OpenAPI2, `{"type":"integer","x-nullable":true}`, `[null,1]`, `["1"]`},
		{"nullable in 3.1", OpenAPI31, `{"allOf":[{"type":"object"}],"nullable":true}`, `[null,{}]`, `[1]`},
		{"exclusive flag", OpenAPI30, `{"minimum":1,"exclusiveMinimum":true,"maximum":3,"exclusiveMaximum":false}`, `[2,3]`, `[1,4]`},
		{"type list in 2.0", OpenAPI2, `{"type":["string","null"]}`, `[null,"a"]`, `[1]`},
		{"required on a property", OpenAPI2, `{"properties":{"a":{"type":"string","required":true}}}`, `[{"a":""}]`, `[{}]`},
		{"property named $ref", OpenAPI30, `{"properties":{"$ref":{"type":"string"}}}`, `[{"$ref":"a"}]`, `[{"$ref":1}]`},
		{"siblings ignored", OpenAPI30, `{"$ref":"#/d","maxLength":1,"nullable":true,"d":{"type":"string"}}`, `["long",null]`, `[1]`},
		{"siblings applied", OpenAPI31, `{"$ref":"#/d","maxLength":1,"d":{"type":"string"}}`, `["a"]`, `["long",1]`},
		{"enum of the wrong type", OpenAPI30, `{"type":"string","enum":[1,true]}`, `["1","true"]`, `[1]`},
		{"enum meant for the items", OpenAPI2, `{"type":"array","items":{"type":"string"},"enum":["a"]}`, `[["a"],[]]`, `[["b"]]`},
		{"empty enum", OpenAPI31, `{"type":"string","enum":[]}`, `["a"]`, `[1]`},
		{"tuple", Draft4, `{"items":[{"type":"string"}],"additionalItems":false}`, `[["a"]]`, `[[1],["a","b"]]`},
		{"dependencies", Draft4, `{"dependencies":{"a":["b"]}}`, `[{"b":1},{"a":1,"b":1}]`, `[{"a":1}]`},
		{"reference to itself", OpenAPI30, `{"$ref":"#/a","a":{"$ref":"#/b"},"b":{"$ref":"#/a"}}`, `[1]`, `[]`},
		{"anchor", Draft2020, `{"$ref":"#n","$defs":{"a":{"$anchor":"n","type":"integer"}}}`, `[1]`, `["a"]`},
		{"dynamic reference", Draft2020, `{"$id":"https://example.test/ints","$ref":"list","$defs":{
			"item":{"$dynamicAnchor":"item","type":"integer"},
			"list":{"$id":"list","items":{"$dynamicRef":"#item"},"$defs":{"item":{"$dynamicAnchor":"item"}}}}}`, `[[1]]`, `[["a"]]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := decodeTree(c.dialect, value(c.schema))
			for want, values := range map[bool]string{true: c.valid, false: c.invalid} {
				for _, v := range value(values).([]any) {
					expect(t, show(v), Valid(s, v, Response), want)
				}
			}
		})
	}
}

func TestReferencesStayAGraph(t *testing.T) {
	loads := 0
	decoder := NewDecoder(OpenAPI30, func(uri string) (*Document, error) {
		if loads++; uri != "file:///api/node.json" {
			return nil, errors.New("no such file")
		}
		return document("node.json", value(`{"Node":{"type":"file","properties":{"next":{"$ref":"#/Node"}}}}`)), nil
	})
	doc := document("api.json", value(`{"a":{"$ref":"node.json#/Node"},"b":{"items":{"$ref":"./node.json#/Node"}},
		"c":{"items":{"$ref":"lost.json"}},"d":{"type":"colour"}}`))
	decode := func(key string) *Schema { return decoder.Decode(doc, doc.Root.Get(key)) }

	node := decode("a")
	if decode("b").Items != node || node.Property("next") != node {
		t.Error("one definition gave several schemas")
	}
	expect(t, "node", []any{node.Name, node.Source, node.Format, loads}, []any{"Node", "node.json", "binary", 1})
	expect(t, "flaw", decoder.Flaw(decode("c")), `api.json: reference "lost.json": no such file`)
	expect(t, "flaw of a sound schema", decoder.Flaw(node)+decoder.Flaw(decode("d")), "")
	if warnings := decoder.Warnings(); len(warnings) != 2 || !strings.Contains(warnings[1], `"colour" is not a JSON type`) {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestEncodeNamesWhatRecurs(t *testing.T) {
	list := &Schema{Types: Object}
	list.Properties = []Property{{"next", list}, {"tag", &Schema{Name: "a/b", Nullable: true, Enum: []any{"x"}}}}
	e := NewEncoder("#/$defs/")
	expect(t, "root", show(e.Encode(list)), `{"$ref":"#/$defs/Schema"}`)
	expect(t, "definitions", show(e.Definitions()),
		`{"Schema":{"properties":{"next":{"$ref":"#/$defs/Schema"},"tag":{"$ref":"#/$defs/a_b"}},"type":"object"},`+
			`"a_b":{"anyOf":[{"enum":["x"]},{"type":"null"}]}}`)
}
