package schema

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

// place is a node together with the address that its references start from.
type place struct {
	doc  *Document
	node *Node
	base string
}

func (p place) at(n *Node) place { return place{p.doc, n, p.base} }

func (p place) source() string { return p.doc.Source(p.node) }

// target is where a reference leads.
type target struct {
	place
	// name is the component's name, if the reference is to one.
	name string
	err  error
}

// resolver follows references within and between documents.
type resolver struct {
	dialect Dialect
	load    func(uri string) (*Document, error)
	indexed map[*Document]bool
	// known holds documents and "$id"s by address, and anchors by "address#name".
	known map[string]target
	ids   map[*Node]string
	// dynamic lists the names of the dynamic anchors at each address.
	dynamic map[string][]string
	cache   map[[2]string]target
	members map[*Node]map[string]*Node
}

func newResolver(dialect Dialect, load func(string) (*Document, error)) resolver {
	return resolver{
		dialect: dialect, load: load,
		indexed: map[*Document]bool{}, known: map[string]target{}, ids: map[*Node]string{},
		dynamic: map[string][]string{}, cache: map[[2]string]target{}, members: map[*Node]map[string]*Node{},
	}
}

// Resolve follows one reference written in doc.
func (r *resolver) Resolve(doc *Document, ref string) (*Document, *Node, error) {
	to := r.resolve(r.root(doc), ref)
	return to.doc, to.node, to.err
}

// root returns the top of a document, indexing it on first sight.
func (r *resolver) root(doc *Document) place {
	top := place{doc, doc.Root, doc.URI}
	if !r.indexed[doc] {
		r.indexed[doc] = true
		if r.dialect.idKeyword() != "" {
			r.index(top)
		}
		r.known[doc.URI] = target{place: r.rebase(top)}
	}
	return top
}

// rebase applies the node's own "$id", if it has one.
func (r *resolver) rebase(p place) place {
	if id, ok := r.ids[p.node]; ok {
		p.base = id
	}
	return p
}

// index records every "$id" and anchor under p.
func (r *resolver) index(p place) {
	p = r.identify(p)
	for child := range p.node.All {
		if !child.Is(Object | Array) {
			continue
		}
		switch child.Key {
		case "enum", "const", "default", "example", "examples":
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "schemas":
			for named := range child.All {
				r.index(p.at(named))
			}
		default:
			r.index(p.at(child))
		}
	}
}

func (r *resolver) identify(p place) place {
	id := p.node.Get(r.dialect.idKeyword())
	if id.Is(String) && (r.dialect != Draft4 || p.node.Get("$ref") == nil) {
		if address, anchor, err := locate(p.base, id.Text); err == nil {
			if address != p.base {
				p.base, r.ids[p.node] = address, address
				r.known[address] = target{place: p}
			}
			if anchor != "" {
				r.known[address+"#"+anchor] = target{place: p}
			}
		}
	}
	if anchor := p.node.Get("$anchor"); anchor.Is(String) {
		r.known[p.base+"#"+anchor.Text] = target{place: p}
	}
	if anchor := p.node.Get("$dynamicAnchor"); anchor.Is(String) {
		r.known[p.base+"#"+anchor.Text] = target{place: p}
		r.dynamic[p.base] = append(r.dynamic[p.base], anchor.Text)
	}
	return p
}

func (r *resolver) resolve(from place, ref string) target {
	key := [2]string{from.base, ref}
	to, ok := r.cache[key]
	if !ok {
		to = r.find(from.base, ref)
		if to.err != nil && from.base != from.doc.URI && r.dialect == OpenAPI31 {
			// Authors give a component an "$id" and still mean the file.
			to = r.find(from.doc.URI, ref)
		}
		r.cache[key] = to
	}
	return to
}

func (r *resolver) find(base, ref string) target {
	address, fragment, err := locate(base, ref)
	if err != nil {
		return target{err: fmt.Errorf("reference %q is not a valid address", ref)}
	}
	to := r.resource(address)
	switch {
	case to.err != nil:
		return target{err: fmt.Errorf("reference %q: %w", ref, to.err)}
	case fragment == "":
		to.name = strings.TrimSuffix(path.Base(address), path.Ext(address))
	case fragment[0] != '/':
		to = r.known[to.base+"#"+fragment]
	default:
		to = r.descend(to.place, splitPointer(fragment))
	}
	if to.node == nil {
		return target{err: fmt.Errorf("reference %q leads to nothing", ref)}
	}
	return to
}

// resource returns what is at an address, loading it at most once.
func (r *resolver) resource(address string) target {
	if to, ok := r.known[address]; ok {
		return to
	}
	to := target{err: fmt.Errorf("%s is outside the definition", address)}
	if r.load != nil {
		var doc *Document
		if doc, to.err = r.load(address); to.err == nil {
			to.place = r.rebase(r.root(doc))
		}
	}
	r.known[address] = to
	return to
}

func (r *resolver) descend(p place, tokens []string) target {
	for _, token := range tokens {
		p = r.rebase(p.at(r.child(p.node, token)))
	}
	to, last := target{place: p}, len(tokens)-1
	if last == 0 || isComponentSection(tokens[last-1]) {
		to.name = tokens[last]
	}
	return to
}

// child indexes a wide object on first use, since every component may be referred to.
func (r *resolver) child(n *Node, token string) *Node {
	const wide = 64
	if !n.Is(Object) || len(n.Children) < wide {
		return n.child(token)
	}
	if r.members[n] == nil {
		r.members[n] = make(map[string]*Node, len(n.Children))
		for i := range slices.Backward(n.Children) { // the first of a name counts
			r.members[n][n.Children[i].Key] = &n.Children[i]
		}
	}
	return r.members[n][token]
}

func isComponentSection(key string) bool {
	return key == "schemas" || key == "definitions" || key == "$defs"
}

// locate splits a reference into an absolute address and a decoded fragment.
func locate(base, ref string) (address, fragment string, err error) {
	relative, fragment, _ := strings.Cut(ref, "#")
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if relative == "" {
		return base, fragment, nil
	}
	from, err := url.Parse(base)
	if err != nil {
		return "", "", err
	}
	to, err := from.Parse(relative)
	if err != nil {
		return "", "", err
	}
	return to.String(), fragment, nil
}
