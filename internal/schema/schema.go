// Package schema is the one schema dialect that Assay validates against,
// generates from and mutates. It has the meaning of JSON Schema 2020-12.
//
// Values are nil, bool, json.Number, string, []any and map[string]any, and
// [File] for binary content.
package schema

import "encoding/json"

// Type is a set of JSON types. The empty set allows any.
type Type uint8

// The JSON types. Number includes Integer.
const (
	Null Type = 1 << iota
	Boolean
	Integer
	Number
	String
	Array
	Object
)

// Has reports whether the set holds any of the given types.
func (t Type) Has(other Type) bool { return t&other != 0 }

// Schema is a node in a graph that may have cycles: a reference is a shared
// pointer. It does not change once built. A nil Schema allows anything.
type Schema struct {
	// Name is the component name that the schema was defined under, if any.
	Name string
	// Source is where it was defined, as "file:line".
	Source string

	Title, Description string
	Types              Type
	Format             string
	// Never marks the schema "false", which allows nothing.
	Never bool
	// Enum holds the allowed values; const is an enum of one.
	Enum     []any
	Default  any
	Examples []any

	ReadOnly, WriteOnly, Deprecated bool
	// Inferred marks a schema guessed from samples. It promises nothing.
	Inferred bool

	Minimum, Maximum                   json.Number
	ExclusiveMinimum, ExclusiveMaximum json.Number
	MultipleOf                         json.Number

	MinLength, MaxLength *int
	Pattern              string

	Items              *Schema
	PrefixItems        []*Schema
	MinItems, MaxItems *int
	UniqueItems        bool

	// Properties are in the order of the definition.
	Properties                   []Property
	Required                     []string
	AdditionalProperties         *Schema
	MinProperties, MaxProperties *int

	AllOf, OneOf, AnyOf []*Schema
	Not                 *Schema
	Discriminator       *Discriminator
}

// Property is a named member of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// Discriminator names the property whose value selects a branch.
type Discriminator struct {
	Property string
	Mapping  map[string]*Schema
}

// File is binary content: a whole body, or one part of a form.
type File struct {
	Name        string
	ContentType string
	Data        []byte
}
