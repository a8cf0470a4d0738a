package outline

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
)

// values are those chosen for the fields of a request. Nil leaves a field out.
type values map[*resource.Field]any

// anyValid is the choice to send a field, with whatever value is valid.
var anyValid any = struct{}{}

func (v values) without(drop func(*resource.Field, any) bool) values {
	kept := values{}
	maps.Copy(kept, v)
	maps.DeleteFunc(kept, drop)
	return kept
}

func (v values) any(holds func(*resource.Field, any) bool) bool {
	return len(v.without(holds)) < len(v)
}

// choosable lists the fields that a model may set: those of the query, and of the body and the objects in it.
func choosable(op *resource.Op) []*resource.Field {
	return slices.DeleteFunc(slices.Clone(op.Fields(op.Body.Preferred(), 2)), func(f *resource.Field) bool {
		return f.In != catalog.InQuery && f.In != catalog.InBody || f.Schema.ReadOnly || strings.HasSuffix(f.Path, "[]") ||
			f.Leaf().Kind() == schema.Object && !f.Required
	})
}

// values returns those of a step, but for any by which a write could reach objects that it does not name.
func (s step) values(op *resource.Op) values {
	chosen := values{}
	for _, f := range choosable(op) {
		sweeps := f.Role == resource.Selector || f.Schema.Kind() == schema.Boolean && f.Sweeps() || f.Role == resource.Identity && f.Schema.Kind() != schema.String
		for _, v := range slices.Backward(s.Values) {
			if v.Field == f.Path && (op.Effect == resource.Read || !sweeps) {
				chosen[f] = typed(f, v.Value)
			}
		}
	}
	return chosen
}

// typed gives a model's value the type and the spelling that its field takes, where it can.
func typed(f *resource.Field, value any) any {
	text := strings.ReplaceAll(fmt.Sprint(value), "${", "")
	if n, isNumber := value.(float64); isNumber {
		if text = strconv.FormatFloat(n, 'f', -1, 64); f.Schema.Kind() == schema.Integer {
			return json.Number(text) // a fraction is wrong as a number, not as a text
		}
	}
	if value == nil || text == "null" {
		return nil
	}
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if moment, err := time.Parse(layout, text); err == nil && f.Schema.Format == "date-time" {
			return moment.Format(time.RFC3339)
		}
	}
	if value = schema.Coerce(text, f.Schema); !schema.Valid(f.Schema, value, schema.Request) {
		return value
	}
	return schema.Generator{}.Harmless(f.Name, f.Schema, []any{value})[0]
}

// breaks reports whether the definition forbids a choice. The value of a reference or a file is never the model's.
func breaks(f *resource.Field, value any) bool {
	if value == nil {
		return f.Required
	}
	return value != anyValid && f.Role != resource.Key && !f.Schema.IsFile() && !schema.Valid(f.Schema, value, schema.Request)
}

// acceptable returns the values to keep in a step that is to work. Only the
// last step, which is the test, may put a value of the rule above the definition.
func (w *writer) acceptable(op *resource.Op, given values, last bool) values {
	// A made-up date is seldom in order with the others.
	kept := given.without(func(f *resource.Field, value any) bool { return !w.rule.names(f, value) && (value == nil || isDate(f)) })
	for _, f := range choosable(op) {
		if value, chosen := kept[f]; chosen && breaks(f, value) && (!last || !w.rule.names(f, value)) {
			if kept[f] = anyValid; w.rule.names(f, value) {
				w.doubt("%s is expected to work with an invalid %s", op.Name(), f.Path)
			}
		}
	}
	return w.makeUnique(op, kept, last)
}

// makeUnique starts each name in a write with a word of the run's, so that it meets no object that was there before.
// A name stays the same from step to step. If exact is set, a new one that the rule is about stays as it is.
func (w *writer) makeUnique(op *resource.Op, chosen values, exact bool) values {
	for _, f := range choosable(op) {
		text, _ := chosen[f].(string)
		if text == "" || breaks(f, text) || len(w.sources(op, f)) > 0 {
			continue
		}
		key, isKey := strings.ToLower(text), f.Role == resource.Identity || f.Role == resource.Key
		if w.prefixes[key] == "" && op.Effect != resource.Read && (isKey || isName(f) && (!exact || !w.rule.names(f, text))) {
			w.prefixes[key] = w.token()
		}
		if unique := w.prefixes[key] + text; !breaks(f, unique) {
			chosen[f] = unique
		}
	}
	return chosen
}

// isName reports whether two objects are unlikely to share a field's value.
func isName(f *resource.Field) bool {
	return len(f.Schema.Enum) == 0 && (f.Role == resource.Identity || f.Role == resource.Label && schema.Identifies(f.Name) || f.Schema.Format == "email")
}

func isDate(f *resource.Field) bool {
	return f.Schema.Format == "date" || f.Schema.Format == "date-time"
}
