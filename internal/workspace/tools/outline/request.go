package outline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine/explore"
	"assay/internal/resource"
	"assay/internal/schema"
)

// standIn takes the place of ${unique} while values are made and checked. It is as long as that word.
const standIn = "zqxjkvwzqx"

// token returns a word that differs from run to run, and from the scenario's other tokens.
func (w *writer) token() string {
	w.counts[standIn]++
	return standIn + strconv.FormatInt(int64(9+w.counts[standIn]), 36)
}

// call returns the http part of a step. It first adds the steps that make what the fields name.
func (w *writer) call(r request) map[string]any {
	op, params := r.op, map[string]any{}
	for i, slot := range op.Slots {
		for j, want := range append(slices.Clone(slot.Qualifiers), slot.Want)[:len(slot.Params)] {
			params[slot.Params[j].Name] = w.handle(r.on[i], want, nil)
		}
	}
	var sample catalog.Input
	if op.Taught > 0 {
		sample = op.Recorded[0]
	}
	for _, p := range op.Params {
		field := func(f schema.Field) *resource.Field { return op.ParamField(p, f) }
		value, chosen := r.values[op.ParamRoot(p)]
		whole, taught := sample.Params[p.Key()]
		if p.In != catalog.InPath && (value != nil || !chosen && (p.Required || taught || w.includes(r, op.ParamRoot(p)))) {
			params[p.Name] = w.generator(r, whole, field).Generate(p.Name, p.Schema)
		}
	}
	call := map[string]any{"operation": op.Name()}
	if len(params) > 0 {
		call["params"] = params
	}
	if media := op.Body.Preferred(); media != nil {
		key := map[catalog.MediaKind]string{catalog.JSON: "json", catalog.Form: "form", catalog.Multipart: "multipart"}[catalog.MediaKindOf(media.Type)]
		if key == "" && op.Body.Required && !strings.Contains(media.Type, "*") {
			w.fail("a draft cannot send the %s that %s takes", media.Type, op.Name())
		}
		body := w.body(r, media.Schema, sample.Body)
		if members, _ := body.(map[string]any); op.Body.Required || len(members) > 0 {
			call[cmp.Or(key, "json")] = body
		}
	}
	return call
}

// body has neither the fields that the choices leave out nor any that the definition does not describe, which a draft may not send.
func (w *writer) body(r request, s *schema.Schema, taught any) any {
	body := w.generator(r, taught, r.op.BodyField).Generate("", s)
	for f, value := range r.values {
		if value == nil && f.In == catalog.InBody {
			body = schema.Delete(body, f.Path)
		}
	}
	if members, isObject := body.(map[string]any); isObject && len(schema.Flatten(s).Properties) > 0 {
		maps.DeleteFunc(members, func(name string, _ any) bool { return s.Property(name) == nil })
	}
	return body
}

// generator makes valid values around a request's choices, following a taught value if there is one.
func (w *writer) generator(r request, whole any, field func(schema.Field) *resource.Field) schema.Generator {
	return schema.Generator{Unique: w.token, Whole: whole, Guide: schema.Guide{
		Include: func(f schema.Field) bool { return w.includes(r, field(f)) },
		Follow:  func(f schema.Field) bool { return !f.Schema.ReadOnly },
		Value:   func(f schema.Field) (any, bool) { return w.value(r, field(f)) },
		Branch: func(f schema.Field, _ int) int {
			return slices.IndexFunc(f.Schema.Branches(), func(branch *schema.Schema) bool {
				return len(r.values) > 0 && !r.values.any(func(chosen *resource.Field, value any) bool {
					own := branch.Property(chosen.Name)
					return chosen.Parent() == field(f).Place && (own == nil || len(own.Enum) == 1 && value != anyValid && !schema.Equal(own.Enum[0], value))
				})
			})
		},
	}}
}

// includes reports whether a request has an optional field: its subject, one that a run found to be needed, or a chosen one.
func (w *writer) includes(r request, f *resource.Field) bool {
	return f == r.op.Subject() || slices.Contains(w.Repairs[r.op.Name()], explore.OptionalField+" "+f.Path) ||
		r.values.any(func(chosen *resource.Field, value any) bool { return value != nil && f.Encloses(chosen.Place) })
}

// value returns what a field must hold, unless any valid value will do.
func (w *writer) value(r request, f *resource.Field) (any, bool) {
	chosen := r.values[f]
	if chosen == anyValid {
		chosen = nil
	}
	sources := slices.DeleteFunc(slices.Clone(w.sources(r.op, f)), func(source *resource.Op) bool {
		return slices.Contains(w.open, source) && w.latest([]*resource.Op{source}, false) == nil
	})
	switch {
	case len(sources) > 0 && (sources[0].Effect != resource.Read || r.refusal == nil || chosen == nil || !w.rule.names(f, chosen)):
		return w.handle(w.obtain(sources, r.refusal != nil), f.Want, f.Schema), true // a model can only make an id up
	case f.Refers() && f.Schema.Kind() == schema.Array && len(f.Makers) > 0: // each item is asked about in turn
	case f.Schema.IsFile():
		return w.token(), true // the run makes up a file of that name
	case f.Role == resource.Key && r.op.Effect != resource.Read && f.Schema.Kind().Has(schema.Integer|schema.Number):
		w.fail("no operation makes the %s of %s", f.Path, r.op.Name())
	case chosen != nil:
		return chosen, true
	case isDate(f):
		// A stored scenario cannot count from today, so a date that must lie ahead lies a year further on.
		at, now := schema.Field{Name: f.Name, Schema: f.Schema, Depth: 1}, time.Now().UTC()
		return schema.Generator{Now: now.AddDate(1, 0, 0)}.At(at), f.In == catalog.InBody && fmt.Sprint(schema.Generator{}.At(at)) > now.Format(time.RFC3339)
	case r.op.Effect == resource.Read || f.Schema.Kind() != schema.String:
	case f.Role == resource.Selector || f.Role == resource.Identity || f.Role == resource.Key:
		// An example of the definition may pick an object that exists.
		if token := w.token(); schema.Valid(f.Schema, token, schema.Request) {
			return token, true
		}
		if f.Schema.Format == "uuid" {
			return "${uuid}", true
		}
	}
	return nil, false
}
