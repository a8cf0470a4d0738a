package schema

import (
	"strings"
	"testing"
)

func descriptions(mutations []Mutation) string {
	var all []string
	for _, m := range mutations {
		all = append(all, m.Description)
	}
	return strings.Join(all, "\n")
}

func TestOmissions(t *testing.T) {
	s := parse(`{"required":["id","mode","lines"],"properties":{"id":{"readOnly":true},"mode":{"default":"a"},
		"lines":{"items":{"oneOf":[{"required":["sku"]},{"required":["gift"],"properties":{"gift":{"required":["to"]}}}]}}}}`)
	omissions := Omissions(s, value(`{"id":1,"mode":"b","lines":[{"gift":{"to":"a"}}]}`))
	expect(t, "omissions", descriptions(omissions), "without lines\nwithout lines[].gift\nwithout lines[].gift.to")
	expect(t, "applied to another", show(omissions[2].Apply(value(`{"lines":[{"gift":{"to":"b","x":1}}]}`))), `{"lines":[{"gift":{"x":1}}]}`)

	either := parse(`{"anyOf":[{"required":["a"]},{"required":["b"]}]}`)
	expect(t, "still valid without it", len(Omissions(either, value(`{"a":1,"b":1}`))), 0)
}

func TestBreachesAndEdges(t *testing.T) {
	for _, c := range [][4]string{
		{`{"minimum":1,"exclusiveMaximum":10,"type":"integer"}`, `5`, `minimum:0 exclusiveMaximum:10 type:5.5 type:"text"`, `minimum:1 exclusiveMaximum:9`},
		{`{"maximum":1.5}`, `1`, `maximum:1.501`, `maximum:1.5`},
		{`{"multipleOf":5,"maximum":12}`, `10`, `maximum:15 multipleOf:11`, ``},
		{`{"minLength":2,"maxLength":4,"pattern":"^[A-Z]+$"}`, `"ABC"`, `minLength:"A" maxLength:"ABCCC" pattern:"AB!"`, `minLength:"AB" maxLength:"ABCC"`},
		{`{"maxLength":2147483647,"format":"uuid"}`, `"123e4567-e89b-12d3-a456-426614174000"`, `format:"not-a-uuid"`, ``},
		{`{"maxLength":21}`, `"https://example.test"`, `maxLength:"https://example.test/x"`, `maxLength:"https://example.test/"`},
		{`{"enum":[1,7]}`, `1`, `enum:8`, ``},
		{`{"minItems":1,"maxItems":2,"uniqueItems":true}`, `[5]`, `minItems:[] maxItems:[5,6,7] uniqueItems:[5,5]`, `maxItems:[5,6]`},
		{`{"properties":{"a":{"type":"boolean"}},"additionalProperties":false}`, `{"a":true}`, `additionalProperties:"x" type:"text" nullable:null`, ``},
		{`{"properties":{"a":{"type":["string","null"]}}}`, `{"a":"b"}`, `type:12345`, ``},
	} {
		list := func(mutations []Mutation) string {
			var all []string
			for _, m := range mutations {
				all = append(all, m.Keyword+":"+show(m.Value))
			}
			return strings.Join(all, " ")
		}
		expect(t, "breaches of "+c[0], list(Breaches(parse(c[0]), value(c[1]))), c[2])
		expect(t, "edges of "+c[0], list(Edges(parse(c[0]), value(c[1]))), c[3])
	}
}

func TestAppliedLengthKeepsTheNameUnique(t *testing.T) {
	edge := Edges(parse(`{"properties":{"name":{"maxLength":6}}}`), value(`{"name":"one"}`))[0]
	expect(t, "description", edge.Description, "name as 6 characters, the maximum")
	expect(t, "applied", show(edge.Apply(value(`{"name":"two"}`))), `{"name":"twoooo"}`)
}

func TestInferredSchemasPromiseNothing(t *testing.T) {
	s := &Schema{Inferred: true, Types: Object, Required: []string{"a"}, Properties: []Property{{"a", &Schema{Types: Integer, Minimum: "0"}}}}
	v := value(`{"a":1}`)
	expect(t, "mutations", len(Omissions(s, v))+len(Breaches(s, v))+len(Edges(s, v)), 0)
}
