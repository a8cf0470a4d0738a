package resource

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// Absent stands for a required field that a request leaves out.
type Absent struct{}

// Walk visits each value of a request outside its path, parents first, with its
// field. A required field that is missing is visited with [Absent]. Walk enters
// a value only if visit returns true.
func (o *Op) Walk(in catalog.Input, visit func(f *Field, value any) bool) {
	for _, p := range o.params(in) {
		value, ok := in.Params[p.Key()]
		if !ok {
			value = Absent{}
		}
		root := schema.Field{Schema: schema.Flatten(p.Schema)}
		walk(root, value, func(f schema.Field, value any) bool { return visit(o.ParamField(p, f), value) })
	}
	body := in.Body
	media := o.Media(in.MediaType)
	if in.MediaType == "" {
		if media == nil || !o.Body.Required {
			return
		}
		body = map[string]any{}
	}
	root := schema.Field{Schema: schema.Flatten(cmp.Or(media, &catalog.Media{}).Schema)}
	walk(root, body, func(f schema.Field, value any) bool { return visit(o.BodyField(f), value) })
}

// Media returns the description of a body of the given type, or else the preferred one.
func (o *Op) Media(mediaType string) *catalog.Media {
	if o.Body == nil {
		return nil
	}
	return cmp.Or(catalog.MatchMedia(o.Body.Content, mediaType), o.Body.Preferred())
}

// params lists the parameters outside the path that are required or given,
// whether or not the definition has them.
func (o *Op) params(in catalog.Input) []*catalog.Param {
	var params, undeclared []*catalog.Param
	for _, p := range o.Params {
		if _, given := in.Params[p.Key()]; p.In != catalog.InPath && (given || p.Required) {
			params = append(params, p)
		}
	}
	for key := range in.Params {
		if key.In != catalog.InPath && o.Param(key.In, key.Name) == nil {
			undeclared = append(undeclared, &catalog.Param{In: key.In, Name: key.Name})
		}
	}
	slices.SortFunc(undeclared, func(a, b *catalog.Param) int { return cmp.Compare(a.Name, b.Name) })
	return append(params, undeclared...)
}

func walk(f schema.Field, value any, visit func(schema.Field, any) bool) {
	if !visit(f, value) {
		return
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			walk(schema.Field{Path: f.Path + "[]", Name: f.Name, Schema: schema.Flatten(f.Schema.Items), Parent: f.Schema, Required: true, Depth: f.Depth}, item, visit)
		}
	case map[string]any:
		property := func(name string) schema.Field {
			return schema.Field{
				Path: schema.JoinPath(f.Path, name), Name: name, Schema: schema.Flatten(f.Schema.Property(name)),
				Parent: f.Schema, Required: slices.Contains(f.Schema.Required, name), Depth: f.Depth + 1,
			}
		}
		for _, name := range schema.Names(v) {
			walk(property(name), v[name], visit)
		}
		for _, name := range f.Schema.Required {
			if _, ok := v[name]; !ok {
				visit(property(name), Absent{})
			}
		}
	}
}
