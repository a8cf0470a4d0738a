package schema

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"
)

func value(text string) any {
	v, ok := parseJSON(text)
	if !ok {
		panic("not JSON: " + text)
	}
	return v
}

func show(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func document(name string, tree any) *Document {
	return &Document{URI: "file:///api/" + name, Name: name, Root: NodeOf(tree)}
}

func decodeTree(dialect Dialect, tree any) *Schema {
	doc := document("api.json", tree)
	return NewDecoder(dialect, nil).Decode(doc, doc.Root)
}

// parse decodes a schema of OpenAPI 3.1.
func parse(text string) *Schema { return decodeTree(OpenAPI31, value(text)) }

func generator(seed uint64) Generator {
	n := 0
	return Generator{
		Rand: rand.New(rand.NewPCG(seed, 0)), Now: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC),
		Unique: func() string { n++; return "tok" + strconv.FormatUint(seed, 36) + "n" + strconv.Itoa(n) },
	}
}

func everything(f Field) bool { return !f.Schema.ReadOnly }

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// pets is a choice with a discriminator, whose branches extend it.
const pets = `{"$ref": "#/definitions/Pet", "definitions": {
	"Pet": {"type": "object", "required": ["kind"], "properties": {"kind": {"type": "string"}},
		"oneOf": [{"$ref": "#/definitions/Cat"}, {"$ref": "#/definitions/Dog"}],
		"discriminator": {"propertyName": "kind", "mapping": {"dog": "Dog"}}},
	"Cat": {"allOf": [{"$ref": "#/definitions/Pet"}, {"properties": {"lives": {"type": "integer", "maximum": 9}}}]},
	"Dog": {"allOf": [{"$ref": "#/definitions/Pet"}, {"required": ["bark"], "properties": {"bark": {"type": "boolean"}}}]}}}`
