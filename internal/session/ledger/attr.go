package ledger

import (
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/internal/session/wire"
)

// attr is one scalar of an object.
type attr struct {
	*naming
	// path tells it from the object's other attributes.
	path  string
	value any
	// text is the value as a path spells it, and token the run's token in it, if any.
	text, token string
	// declared is set when the API itself said that this addresses the object,
	// in a Location header or a link.
	declared bool
}

// naming is what the name of an attribute says. All objects share it.
type naming struct {
	resource.Attr
	secret bool
}

// maxAttrLength bounds the text that can be an identity.
const maxAttrLength = 256

func (l *Ledger) newAttr(p *naming, path string, value any) attr {
	return attr{naming: p, path: path, value: value, text: wire.Text(value), token: l.tokenIn(value)}
}

func (l *Ledger) naming(holder, name string) *naming {
	key := [2]string{holder, name}
	p := l.namings[key]
	if p == nil {
		p = &naming{resource.AttrOf(holder, name), secret.Named(name)}
		l.namings[key] = p
	}
	return p
}

// attrsOf lists the scalars of an object and of the objects right inside it.
func (l *Ledger) attrsOf(item any) []attr { return l.attrsIn(item, true) }

// attrsIn is like attrsOf, but leaves out the nested objects unless deep is set.
func (l *Ledger) attrsIn(item any, deep bool) []attr {
	members, ok := item.(map[string]any)
	if !ok {
		members = map[string]any{"name": item}
	}
	attrs := make([]attr, 0, len(members))
	var nested []attr
	add := func(to *[]attr, holder, name string, value any) {
		if items, ok := value.([]any); ok && deep && len(items) > 0 && l.Tagged(items[0]) {
			value = items[0]
		}
		if !isScalar(value) {
			return
		}
		if p := l.naming(holder, name); !p.secret && holder == "" {
			*to = append(*to, l.newAttr(p, name, value))
		} else if !p.secret {
			*to = append(*to, l.newAttr(p, schema.JoinPath(holder, name), value))
		}
	}
	for _, name := range schema.Names(members) {
		add(&attrs, "", name, members[name])
		inner, isObject := members[name].(map[string]any)
		if !isObject || !deep && !resource.Inlines(name) {
			continue
		}
		for _, innerName := range schema.Names(inner) {
			if resource.Inlines(name) && members[innerName] == nil {
				add(&attrs, "", innerName, inner[innerName])
			} else if p := l.naming("", innerName); p.Identifies(nil) || p.Name == "sha" {
				add(&nested, name, innerName, inner[innerName])
			}
		}
	}
	return append(attrs, nested...)
}

func isScalar(value any) bool {
	switch v := value.(type) {
	case string:
		return v != "" && len(v) <= maxAttrLength && !strings.Contains(v, "://")
	case json.Number:
		return true
	}
	return false
}

const samplesKept = 4

// set gives an object attributes, replacing those with the same path.
func (l *Ledger) set(o *Object, attrs []attr) {
	if o.attrs == nil {
		o.attrs = make([]attr, 0, len(attrs))
	}
	for _, a := range attrs {
		// What only repeats a parent's name is no way to find the object.
		telling := a.declared || a.Identifies(o.Nouns) || isNumeral(a.text) || !slices.ContainsFunc(o.Scope, func(b Binding) bool {
			return slices.ContainsFunc(b.Values, func(value any) bool { return wire.Text(value) == a.text })
		})
		switch known := o.attr(a.path); {
		case known == nil:
			if o.attrs, o.fits = append(o.attrs, a), nil; telling {
				l.byName.add(a.Name, o)
			}
		case known.text == a.text:
			continue
		default:
			if known.token != a.token || isNumeral(known.text) != isNumeral(a.text) {
				o.fits = nil
			}
			known.value, known.text, known.token = a.value, a.text, a.token
		}
		if telling {
			l.byValue.add(a.text, o)
		}
		if a.token == "" {
			l.sample(a.Name, a.value)
			if len(o.Nouns) > 0 && a.Holder == nil {
				l.sample(o.Nouns[0]+a.Name, a.value)
			}
		}
	}
}

func isNumeral(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (l *Ledger) sample(name string, value any) {
	if samples := l.samples[name]; len(samples) < samplesKept && !slices.Contains(samples, value) {
		l.samples[name] = append(samples, value)
	}
}

// Samples returns values that answers have had in a property of this name. The
// name may start with the noun of its object, as "mount_accessor" does.
func (l *Ledger) Samples(name string) []any {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.samples[english.Fold(name)])
}

// Choices returns some of the words that an answer has listed about a noun, as
// "allowed_colors" does about color.
func (l *Ledger) Choices(noun string) []any {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.choices[noun])
}
