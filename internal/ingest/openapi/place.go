package openapi

import "assay/internal/schema"

// place is a node with the document that its references are relative to. The
// node is nil for a part that is absent, and every method accepts that.
type place struct {
	doc *schema.Document
	*schema.Node
}

func (p place) get(key string) place   { return place{p.doc, p.Get(key)} }
func (p place) text(key string) string { return p.Get(key).String() }
func (p place) flag(key string) bool   { return p.Get(key).Bool() }
func (p place) has(key string) bool    { return p.Get(key) != nil }
func (p place) source() string         { return p.doc.Source(p.Node) }

// or returns the part if it is present, and else the one it would override.
func (p place) or(inherited place) place {
	if p.Node == nil || p.Is(schema.Null) {
		return inherited
	}
	return p
}

// all yields the members of an object or the items of an array.
func (p place) all(yield func(place) bool) {
	for child := range p.All {
		if !yield(place{p.doc, child}) {
			return
		}
	}
}

// texts reads a list of strings, or one string written in its place.
func (p place) texts() []string {
	if p.Is(schema.String) {
		return []string{p.Text}
	}
	var texts []string
	for item := range p.All {
		if item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return texts
}
