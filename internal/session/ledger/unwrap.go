package ledger

import (
	"slices"

	"assay/internal/resource"
	"assay/internal/schema"
)

// Contents are the objects that an answer is about.
type Contents struct {
	Items []any
	// Schema describes one item.
	Schema *schema.Schema
	// Many is set for a list, even of one.
	Many bool
}

// Unwrap looks through lists and envelopes for the objects called nouns.
func Unwrap(body any, s *schema.Schema, nouns resource.Nouns) Contents {
	const envelopeDepth = 3
	for range envelopeDepth {
		members, ok := body.(map[string]any)
		if !ok {
			break
		}
		name, ok := wrapper(members, nouns)
		if !ok {
			break
		}
		body, s = members[name], s.Property(name)
	}
	switch v := body.(type) {
	case nil, bool:
		return Contents{}
	case []any:
		return Contents{Items: v, Schema: schema.Flatten(s).Items, Many: true}
	}
	return Contents{Items: []any{body}, Schema: s}
}

// wrapper returns the property that holds an envelope's contents, if the object
// is an envelope: one with no identity of its own.
func wrapper(members map[string]any, nouns resource.Nouns) (string, bool) {
	var wraps, lists []string
	for name, value := range members {
		switch v := value.(type) {
		case map[string]any:
			if resource.Inlines(name) && v["name"] != nil {
				return "", false
			}
			if !resource.Inlines(name) && resource.Wraps(name, nouns) {
				wraps = append(wraps, name)
			}
		case []any:
			if resource.Wraps(name, nouns) {
				wraps = append(wraps, name)
			} else if len(v) > 0 && schema.TypeOf(v[0]) == schema.Object {
				lists = append(lists, name)
			}
		case nil, bool:
		default:
			if a := resource.AttrOf("", name); a.IsOwn(nouns) && a.Name != "code" && a.Name != "path" {
				return "", false
			}
		}
	}
	if len(wraps) == 0 && len(lists) == 1 && len(members) <= 6 {
		wraps = lists
	}
	if len(wraps) == 0 {
		return "", false
	}
	// The objects' own noun beats a word such as "data".
	slices.Sort(wraps)
	return slices.MaxFunc(wraps, func(a, b string) int {
		return resource.NounsOf(a).Affinity(nouns) - resource.NounsOf(b).Affinity(nouns)
	}), true
}
