package schema

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"assay/internal/english"
	"assay/internal/property"
)

type tree = map[string]any

// compileOracle returns an independent validator.
func compileOracle(t interface{ Fatal(...any) }, schema any) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:oracle", schema); err != nil {
		t.Fatal(err)
	}
	oracle, err := compiler.Compile("urn:oracle")
	if err != nil {
		t.Fatal(err)
	}
	return oracle
}

func drawFrom[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func drawNumber(t *rapid.T, low, high int) json.Number {
	return integer(int64(rapid.IntRange(low, high).Draw(t, "number")))
}

func drawValue(t *rapid.T, depth int) any {
	switch rapid.IntRange(0, min(depth, 1)*3).Draw(t, "shape") {
	case 1:
		items := []any{}
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			items = append(items, drawValue(t, depth-1))
		}
		return items
	case 2:
		members := tree{}
		for range rapid.IntRange(0, 3).Draw(t, "members") {
			members[drawFrom(t, "name", "a", "b", "ab")] = drawValue(t, depth-1)
		}
		return members
	}
	return value(drawFrom(t, "scalar", `null`, `true`, `0`, `1`, `1.0`, `2.5`, `-3`, `""`, `"a"`, `"äb"`))
}

// drawWildSchema combines keywords with no regard for sense.
func drawWildSchema(t *rapid.T, depth int) any {
	if depth == 0 {
		return drawFrom[any](t, "leaf", true, false, tree{"type": "integer"}, tree{"type": "string"}, tree{"required": []any{"a"}})
	}
	schema, sub := tree{}, func() any { return drawWildSchema(t, depth-1) }
	all := strings.Fields(subschemaKeywords + " " + countKeywords + " " + numberKeywords +
		" allOf anyOf oneOf prefixItems properties patternProperties dependentSchemas type const uniqueItems pattern")
	for range rapid.IntRange(1, 4).Draw(t, "keywords") {
		switch keyword := drawFrom(t, "keyword", all...); {
		case english.Set(subschemaKeywords).Has(keyword):
			schema[keyword] = sub()
		case english.Set(countKeywords + " " + numberKeywords).Has(keyword):
			schema[keyword] = drawNumber(t, 1, 2)
		case english.Set("allOf anyOf oneOf prefixItems").Has(keyword):
			schema[keyword] = []any{sub(), sub()}
		case english.Set("properties patternProperties dependentSchemas").Has(keyword):
			schema[keyword] = tree{"a": sub(), "b": sub()}
		default:
			schema[keyword] = tree{
				"type": drawFrom(t, "type", "null", "number", "string", "array", "object"), "const": drawValue(t, 1), "uniqueItems": true, "pattern": "^a",
			}[keyword]
		}
	}
	return schema
}

// drawSoundSchema gives a schema that some value meets, as in a real definition.
func drawSoundSchema(t *rapid.T, depth int) tree {
	switch rapid.IntRange(0, 4+min(depth, 1)*4).Draw(t, "kind") {
	case 0:
		return tree{"type": "integer", "minimum": drawNumber(t, -50, 50), "exclusiveMaximum": drawNumber(t, 60, 99), "multipleOf": drawNumber(t, 1, 7)}
	case 1:
		return tree{"type": []any{"number", "null"}, "exclusiveMinimum": json.Number("0.25"), "maximum": value(drawFrom(t, "maximum", "0.3", "1e3"))}
	case 2:
		return tree{
			"type": "string", "minLength": drawNumber(t, 0, 8), "maxLength": drawNumber(t, 8, 30),
			"pattern": drawFrom(t, "pattern", ``, `^[A-Z][a-z]*$`, `^\d+(\.\d+)?$`, `^(ab|c)+-[^a-z]{2,}$`, `\S`),
		}
	case 3:
		return tree{"type": "string", "format": drawFrom(t, "format", "date", "date-time", "time", "email", "uuid", "uri", "hostname", "ipv4", "ipv6", "byte")}
	case 4:
		return tree{"enum": []any{drawValue(t, 1), "listed"}}
	case 5:
		return tree{"type": "array", "items": drawSoundSchema(t, depth-1), "minItems": drawNumber(t, 0, 2), "maxItems": drawNumber(t, 2, 4)}
	case 6:
		var branches []any
		for _, tag := range []string{"x", "y"} {
			branches = append(branches, tree{
				"type": "object", "required": []any{"tag", tag}, "properties": tree{"tag": tree{"const": tag}, tag: drawSoundSchema(t, depth-1)},
			})
		}
		return tree{drawFrom(t, "choice", "oneOf", "anyOf"): branches}
	case 7:
		return tree{"allOf": []any{drawSoundSchema(t, depth-1), tree{"description": "wrapped"}}}
	}
	properties, required := tree{}, []any{}
	for _, name := range rapid.SliceOfDistinct(rapid.SampledFrom([]string{"name", "url", "endsAt", "page", "a.b", "ids[]"}), rapid.ID).Draw(t, "names") {
		if properties[name] = drawSoundSchema(t, depth-1); rapid.Bool().Draw(t, "required") {
			required = append(required, name)
		}
	}
	return tree{"type": "object", "properties": properties, "required": required, "additionalProperties": rapid.Bool().Draw(t, "open")}
}

func TestValidatorAgreesWithAnotherAndWithItsEncoding(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		schema := drawWildSchema(t, 3)
		s, oracle := decodeTree(Draft2020, schema), compileOracle(t, schema)
		again := decodeTree(Draft2020, NewEncoder("#/$defs/").Encode(s))
		for range 20 {
			v := drawValue(t, 2)
			want := oracle.Validate(v) == nil
			if Valid(s, v, Response) != want || (len(Validate(s, v, Response)) == 0) != want || Valid(again, v, Response) != want {
				t.Fatalf("%s against %s: want valid=%v, got %v", show(v), show(schema), want, Validate(s, v, Response))
			}
		}
	})
}

func drawGenerated(t *rapid.T, s *Schema) any {
	seed, guide := rapid.Uint64Range(0, 1000).Draw(t, "seed"), Guide{}
	if rapid.Bool().Draw(t, "full") {
		guide = Guide{Include: everything, Branch: func(_ Field, n int) int { return n - 1 }}
	}
	first, second := generator(seed), generator(seed)
	first.Guide, second.Guide = guide, guide
	v := first.Generate("", s)
	if other := second.Generate("", s); !Equal(v, other) {
		t.Fatalf("one seed gave %s and %s", show(v), show(other))
	}
	return v
}

func TestGeneratedValuesAreValid(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		schema := drawSoundSchema(t, 3)
		s := decodeTree(Draft2020, schema)
		v := drawGenerated(t, s)
		if err := compileOracle(t, schema).Validate(v); err != nil || !Valid(s, v, Request) {
			t.Fatalf("%s against %s: %v %v", show(v), show(schema), err, Validate(s, v, Request))
		}
	})
}

func TestMutationsDoWhatTheySay(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var schema any = drawSoundSchema(t, 3)
		if rapid.Bool().Draw(t, "wild") {
			schema = drawWildSchema(t, 3)
		}
		s := decodeTree(Draft2020, schema)
		v := drawGenerated(t, s)
		if !Valid(s, v, Request) {
			return
		}
		before := show(v)
		for want, mutations := range map[bool][]Mutation{false: slices.Concat(Omissions(s, v), Breaches(s, v)), true: Edges(s, v)} {
			for _, m := range mutations {
				if mutated := m.Apply(v); Valid(s, mutated, Request) != want || show(v) != before {
					t.Fatalf("%s: %s from %s against %s: want valid=%v", m.Description, show(mutated), before, show(schema), want)
				}
			}
		}
	})
}
