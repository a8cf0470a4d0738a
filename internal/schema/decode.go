package schema

import (
	"fmt"
	"slices"
	"strings"
)

// Dialect is a way of writing schemas.
type Dialect uint8

// The dialects. Those of OpenAPI forgive the slips that real definitions make.
const (
	Draft4 Dialect = iota
	OpenAPI2
	OpenAPI30
	Draft2020
	// OpenAPI31 serves later versions too.
	OpenAPI31
)

func (d Dialect) forgiving() bool { return d != Draft4 && d != Draft2020 }

func (d Dialect) idKeyword() string {
	switch {
	case d == Draft4:
		return "id"
	case d >= Draft2020:
		return "$id"
	}
	return ""
}

// Decoder builds the schemas of one definition, each once. It is not safe for
// concurrent use.
type Decoder struct {
	resolver
	built    map[instance]*Schema
	scopes   map[scope]*scope
	broken   map[*Schema]string
	warnings []string
}

// instance identifies a schema: with "$dynamicRef", one node means different
// things depending on how it was reached.
type instance struct {
	node  *Node
	scope *scope
}

// scope is a chain of the resources passed through that bind a dynamic anchor.
type scope struct {
	outer *scope
	base  string
}

// cursor is a place and the way it was reached.
type cursor struct {
	place
	scope *scope
	// structural is set where a meta-schema turns the assertions off.
	structural bool
}

func (c cursor) at(n *Node) cursor {
	c.node = n
	return c
}

// NewDecoder returns a decoder that calls load, at most once an address, for
// the other documents that references name. A nil load allows none.
func NewDecoder(dialect Dialect, load func(uri string) (*Document, error)) *Decoder {
	return &Decoder{
		resolver: newResolver(dialect, load),
		built:    map[instance]*Schema{}, scopes: map[scope]*scope{}, broken: map[*Schema]string{},
	}
}

// Decode returns the schema written at a node of doc. It never fails: what is
// flawed allows anything, and is told by [Decoder.Warnings] and [Decoder.Flaw].
func (d *Decoder) Decode(doc *Document, n *Node) *Schema {
	return d.decode(cursor{place: d.root(doc).at(n)})
}

// Warnings says what was flawed in the schemas decoded so far, and where.
func (d *Decoder) Warnings() []string { return d.warnings }

// Flaw describes the first broken reference that s depends on, if any.
func (d *Decoder) Flaw(s *Schema) string {
	if len(d.broken) == 0 || s == nil {
		return ""
	}
	seen := map[*Schema]bool{s: true}
	for queue := []*Schema{s}; len(queue) > 0; queue = queue[1:] {
		if flaw, ok := d.broken[queue[0]]; ok {
			return flaw
		}
		for child := range queue[0].children {
			if !seen[child] {
				seen[child] = true
				queue = append(queue, child)
			}
		}
	}
	return ""
}

func (d *Decoder) warn(at place, format string, args ...any) string {
	warning := at.source() + ": " + fmt.Sprintf(format, args...)
	d.warnings = append(d.warnings, warning)
	return warning
}

func (d *Decoder) decode(c cursor) *Schema {
	if c.node == nil {
		return nil
	}
	c = d.enter(c)
	key := instance{c.node, c.scope}
	if s, ok := d.built[key]; ok {
		return s
	}
	s := &Schema{Source: c.source()}
	d.built[key] = s
	switch {
	case c.node.Is(Boolean):
		s.Never = !c.node.Bool()
	case c.node.Is(Object) && d.isAlias(c.node):
		// Schemas that cycle back here hold s already, so it stays a true alias.
		s.AllOf = []*Schema{d.follow(c, c.node.Get("$ref").Text)}
		d.built[key] = s.AllOf[0]
	case c.node.Is(Object):
		d.fill(s, c)
	case !c.node.Is(Null):
		d.warn(c.place, "a schema must be an object, so this one allows anything")
	}
	return d.built[key]
}

// isAlias reports whether a node is a reference that adds nothing.
func (d *Decoder) isAlias(n *Node) bool {
	return n.Get("$ref").Is(String) && (len(n.Children) == 1 || d.dialect == Draft4)
}

// enter notes the node's address, dynamic anchors and meta-schema.
func (d *Decoder) enter(c cursor) cursor {
	c.place = d.rebase(c.place)
	unbound := func(anchor string) bool { return d.binding(c.scope, anchor) == "" }
	if slices.ContainsFunc(d.dynamic[c.base], unbound) {
		inner := scope{c.scope, c.base}
		if d.scopes[inner] == nil {
			d.scopes[inner] = &inner
		}
		c.scope = d.scopes[inner]
	}
	if d.dialect != Draft2020 {
		return c
	}
	if meta := c.node.Get("$schema").String(); meta != "" && !strings.Contains(meta, "//json-schema.org/") {
		vocabularies := d.resolve(c.place, meta).node.Get("$vocabulary")
		c.structural = vocabularies != nil && vocabularies.Get(validationVocabulary) == nil
	}
	return c
}

const validationVocabulary = "https://json-schema.org/draft/2020-12/vocab/validation"

// binding returns the outermost address in scope that has the dynamic anchor.
func (d *Decoder) binding(in *scope, anchor string) (base string) {
	for ; in != nil; in = in.outer {
		if slices.Contains(d.dynamic[in.base], anchor) {
			base = in.base
		}
	}
	return base
}

func (d *Decoder) follow(c cursor, ref string) *Schema {
	to := d.resolve(c.place, ref)
	if to.err != nil {
		s := &Schema{Source: c.source()}
		d.broken[s] = d.warn(c.place, "%v", to.err)
		return s
	}
	c.place = to.place
	s := d.decode(c)
	if s.Name == "" {
		s.Name = to.name
	}
	return s
}

func (d *Decoder) followDynamic(c cursor, ref string) *Schema {
	_, anchor, _ := strings.Cut(ref, "#")
	if d.resolve(c.place, ref).node.Get("$dynamicAnchor").String() == anchor {
		if base := d.binding(c.scope, anchor); base != "" {
			ref = base + "#" + anchor
		}
	}
	return d.follow(c, ref)
}

// discriminator reads the discriminator of s, with its implied mapping.
func (d *Decoder) discriminator(s *Schema, c cursor) *Discriminator {
	n := c.node.Get("discriminator")
	found := &Discriminator{Property: n.String() + n.Get("propertyName").String(), Mapping: map[string]*Schema{}}
	if found.Property == "" {
		return nil
	}
	section, components := componentsOf(c.doc)
	mapped := map[*Schema]bool{}
	for entry := range n.Get("mapping").All {
		ref := entry.Text
		if components.Get(ref) != nil {
			ref = section + joinPointer([]string{ref})
		}
		if to := d.resolve(c.place, ref); to.err != nil {
			d.warn(c.place.at(entry), "discriminator mapping: %v", to.err)
			continue
		}
		found.Mapping[entry.Key] = d.follow(c, ref)
		mapped[found.Mapping[entry.Key]] = true
	}
	imply := func(ref string) {
		to := d.resolve(c.place, ref)
		if to.name != "" && found.Mapping[to.name] == nil && !mapped[d.follow(c, ref)] {
			found.Mapping[to.name] = d.follow(c, ref)
		}
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		for branch := range c.node.Get(keyword).All {
			if ref := branch.Get("$ref"); ref.Is(String) {
				imply(ref.Text)
			}
		}
	}
	if len(s.OneOf)+len(s.AnyOf)+len(mapped) == 0 {
		for heir := range components.All {
			if d.extends(c.place.at(heir), c.node) {
				imply(section + joinPointer([]string{heir.Key}))
			}
		}
	}
	return found
}

// extends reports whether the schema at p has base in its allOf.
func (d *Decoder) extends(p place, base *Node) bool {
	for member := range p.node.Get("allOf").All {
		if ref := member.Get("$ref").String(); strings.HasSuffix(ref, base.Key) && ref != "" && d.resolve(p, ref).node == base {
			return true
		}
	}
	return false
}

// componentsOf returns a reference to the named schemas of doc, and their node.
func componentsOf(doc *Document) (string, *Node) {
	if n := doc.Root.Get("definitions"); n != nil {
		return "#/definitions", n
	}
	return "#/components/schemas", doc.Root.At("/components/schemas")
}
