package wire

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// maxDepth limits the nesting of a decoded form or XML document.
const maxDepth = 100

// pairs holds the fields of a query, cookie or form that no parameter has
// claimed yet. Their text stays escaped until it has been split.
type pairs struct {
	fields   []field
	unescape escaper
}

func unchanged(text string) (string, error) { return text, nil }

// lenient keeps text that is not validly escaped as it is.
func lenient(unescape func(string) (string, error)) escaper {
	return func(text string) string {
		if plain, err := unescape(text); err == nil {
			return plain
		}
		return text
	}
}

func parsePairs(text, between string, unescape func(string) (string, error)) *pairs {
	p := &pairs{unescape: lenient(unescape)}
	for pair := range strings.SplitSeq(text, between) {
		if name, value, _ := strings.Cut(strings.TrimLeft(pair, " "), "="); pair != "" {
			p.fields = append(p.fields, field{p.unescape(name), value})
		}
	}
	return p
}

// take removes and returns the fields whose names match.
func (p *pairs) take(match func(name string) bool) (taken []field) {
	p.fields = slices.DeleteFunc(p.fields, func(f field) bool {
		if !match(f.name) {
			return false
		}
		taken = append(taken, f)
		return true
	})
	return taken
}

func (p *pairs) remove(fields []field) {
	p.fields = slices.DeleteFunc(p.fields, func(f field) bool { return slices.Contains(fields, f) })
}

// claim takes the fields of one value. An exploded object takes those named
// after its properties, or all that are left if it is greedy.
func (p *pairs) claim(name string, encoding catalog.Encoding, s *schema.Schema, greedy bool) (any, bool) {
	plain := encoding.ContentType == ""
	if encoding.Style == "deepObject" {
		taken := p.take(func(n string) bool { return n == name || strings.HasPrefix(n, name+"[") })
		return typed(s, p.nest(taken)[name]), len(taken) > 0
	}
	taken := p.take(func(n string) bool { return n == name })
	if len(taken) == 0 && plain && exploded(encoding) && s.Kind() == schema.Object {
		taken = p.take(func(n string) bool {
			n, _, _ = strings.Cut(n, "[")
			return greedy || schema.Flatten(s).Property(n) != nil
		})
		return typed(s, p.nest(taken)), len(taken) > 0
	}
	values := make([]any, len(taken))
	for i, f := range taken {
		if plain && exploded(encoding) {
			values[i] = p.unescape(f.text)
		} else {
			values[i] = undelimit(encoding, s, f.text, delimiter(encoding.Style), p.unescape)
		}
	}
	switch {
	case len(values) == 0:
		return nil, false
	case len(values) == 1 && plain && exploded(encoding):
		return typed(s, values[0]), true
	case len(values) == 1:
		return values[0], true
	case plain && exploded(encoding):
		return typed(s, values), true
	default:
		return values, true
	}
}

// claimAll gives each parameter of a place its value, and keeps what is left
// as undeclared parameters.
func (p *pairs) claimAll(in catalog.Input, op *catalog.Operation, place catalog.Place) {
	// Objects go last, so that one with free-form members takes only the rest.
	for _, objects := range []bool{false, true} {
		for _, param := range op.Params {
			if param.In != place || objects != (param.Schema.Kind() == schema.Object) {
				continue
			}
			freeForm := len(schema.Flatten(param.Schema).Properties) == 0
			if value, ok := p.claim(param.Name, param.Encoding, param.Schema, freeForm); ok {
				in.Params[param.Key()] = value
			}
		}
	}
	for name, value := range p.rest() {
		in.Params[catalog.Key{In: place, Name: name}] = value
	}
}

func (p *pairs) rest() map[string]any {
	members := map[string]any{}
	for _, f := range p.fields {
		add(members, f.name, p.unescape(f.text))
	}
	return members
}

// nest builds an object from fields named like a[b][0].
func (p *pairs) nest(fields []field) map[string]any {
	root := map[string]any{}
	for _, f := range fields {
		path := strings.SplitN(strings.TrimSuffix(strings.ReplaceAll(f.name, "]", ""), "["), "[", maxDepth)
		members := root
		for _, step := range path[:len(path)-1] {
			child, ok := members[step].(map[string]any)
			if !ok {
				child = map[string]any{}
				add(members, step, child)
			}
			members = child
		}
		add(members, path[len(path)-1], p.unescape(f.text))
	}
	for name, member := range root {
		root[name] = listed(member)
	}
	return root
}

// listed turns each object whose members are numbered from 0 into a list.
func listed(value any) any {
	members, ok := value.(map[string]any)
	if !ok {
		return value
	}
	for name, member := range members {
		members[name] = listed(member)
	}
	items := make([]any, len(members))
	for i := range items {
		if items[i], ok = members[strconv.Itoa(i)]; !ok {
			return members
		}
	}
	return items
}
