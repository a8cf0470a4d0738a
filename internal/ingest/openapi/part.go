package openapi

import (
	"slices"

	"assay/internal/schema"
)

// RecognisePart reports whether a file looks like a piece of a definition: a
// schema, parameter, answer or operation, or a collection of them. It tells
// those from files of settings and keys.
func RecognisePart(root *schema.Node) bool {
	const depth = 3 // as in components, schemas, Pet
	return holdsPart(root, depth)
}

func holdsPart(n *schema.Node, depth int) bool {
	for member := range n.All {
		if marksPart(member) || depth > 0 && holdsPart(member, depth-1) {
			return true
		}
	}
	return false
}

func marksPart(member *schema.Node) bool {
	switch member.Key {
	case "$ref", "allOf", "oneOf", "anyOf", "enum", "operationId", "responses":
		return true
	case "schema", "properties", "content":
		return member.Is(schema.Object)
	case "type":
		return member.Is(schema.Array) || slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean"}, member.Text)
	}
	return false
}
