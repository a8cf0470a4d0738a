package ledger

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/internal/session/wire"
)

// attr is one scalar of an object.
type attr struct {
	resource.Attr
	// path tells it from the object's other attributes.
	path  string
	value any
	// declared is set when the API itself said that this addresses the object,
	// in a Location header or a link.
	declared bool
}

// maxAttrLength bounds the text that can be an identity.
const maxAttrLength = 256

// attrsOf lists the scalars of an object and of the objects right inside it.
func (l *Ledger) attrsOf(item any) []attr {
	members, ok := item.(map[string]any)
	if !ok {
		members = map[string]any{"name": item}
	}
	var attrs, nested []attr
	add := func(to *[]attr, holder, path, name string, value any) {
		if items, ok := value.([]any); ok && len(items) > 0 && l.Tagged(items[0]) {
			value = items[0]
		}
		if isScalar(value) && !secret.Named(name) {
			*to = append(*to, attr{Attr: l.attrOf(holder, name), path: path, value: value})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		add(&attrs, "", name, name, members[name])
		inner, _ := members[name].(map[string]any)
		for _, innerName := range slices.Sorted(maps.Keys(inner)) {
			if resource.Inlines(name) && members[innerName] == nil {
				add(&attrs, "", innerName, innerName, inner[innerName])
			} else if a := l.attrOf("", innerName); a.Identifies(nil) || a.Name == "sha" {
				add(&nested, name, schema.JoinPath(name, innerName), innerName, inner[innerName])
			}
		}
	}
	return append(attrs, nested...)
}

func (l *Ledger) attrOf(holder, name string) resource.Attr {
	key := [2]string{holder, name}
	a, ok := l.attrs[key]
	if !ok {
		a = resource.AttrOf(holder, name)
		l.attrs[key] = a
	}
	return a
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

// text spells a value as it is in a path, so that 7 and "7" agree.
func text(value any) string {
	if segments, ok := value.(wire.Segments); ok {
		return string(segments)
	}
	return wire.Text(value)
}

const samplesKept = 4

// set gives an object attributes, replacing those with the same path.
func (l *Ledger) set(o *Object, attrs []attr) {
	for _, a := range attrs {
		known := o.attr(a.path)
		switch {
		case known == nil:
			o.attrs = append(o.attrs, a)
			l.byName[a.Name] = appendOnce(l.byName[a.Name], o)
		case text(known.value) == text(a.value):
			continue
		default:
			known.value = a.value
		}
		o.fits = nil
		value := text(a.value)
		l.byValue[value] = appendOnce(l.byValue[value], o)
		l.sample(a.Name, a.value)
		if len(o.Nouns) > 0 && a.Holder == nil {
			l.sample(o.Nouns[0]+a.Name, a.value)
		}
	}
}

func (l *Ledger) sample(name string, value any) {
	if samples := l.samples[name]; len(samples) < samplesKept && !slices.Contains(samples, value) && !l.Tagged(value) {
		l.samples[name] = append(samples, value)
	}
}

// appendOnce keeps an object from following itself in an index.
func appendOnce(objects []*Object, o *Object) []*Object {
	if len(objects) > 0 && objects[len(objects)-1] == o {
		return objects
	}
	return append(objects, o)
}
