package resource

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
	"assay/internal/secret"
)

// InBody is the place of a field in the request body.
const InBody catalog.Place = "body"

// Place locates a value in a request: a parameter by its name, which a path
// into its value may follow, or a field of the body by its path.
type Place struct {
	In   catalog.Place
	Path string
}

// Role is what the value of a field means to the API's objects.
type Role int

// The roles of a field.
const (
	// Plain is only data.
	Plain Role = iota
	// Label is a name that the object can be known by, and so overwritten by.
	Label
	// Identity is the id of the object being created.
	Identity
	// Key is the id of another object, or of the one that a write acts on.
	Key
	// Mention may be the name of another object, going by its wording.
	Mention
	// Selector is part of a filter that picks objects.
	Selector
)

// Field is a place in a request, and what is inferred about it.
type Field struct {
	Place
	Name     string
	Schema   *schema.Schema
	Required bool
	Role     Role
	// Nouns say what a Key or Mention refers to.
	Nouns Nouns
	// Named is set when the name itself, not only the description, says so.
	Named bool
	// Want says which value of such an object the field takes.
	Want Want
}

// Leaf is the field's schema or, for a list, that of its items.
func (f *Field) Leaf() *schema.Schema {
	if f.Schema.Kind() == schema.Array {
		return schema.Flatten(f.Schema.Items)
	}
	return f.Schema
}

// Refers reports whether the field may hold the identity of another object.
func (f *Field) Refers() bool { return f.Role == Key || f.Role == Mention }

// Sweeps reports whether a switch of this name, when on, makes a write reach
// objects that it does not name, as "all" and "overwrite" do.
func (f *Field) Sweeps() bool { return sweepingWords.any(schema.Words(f.Name)) || f.Displaces() }

// Displaces reports whether a switch of this name, when on, takes a place that
// another object had, as "is_default" does.
func (f *Field) Displaces() bool {
	words := schema.Words(f.Name)
	return len(words) > 0 && displacingWords.has(words[len(words)-1])
}

// BodyField returns the model of a field of the request body.
func (o *Op) BodyField(f schema.Field) *Field { return o.field(Place{InBody, f.Path}, f) }

// ParamField returns the model of a parameter, or of a field within its value.
func (o *Op) ParamField(p *catalog.Param, f schema.Field) *Field {
	if f.Path == "" || f.Path == "[]" {
		f.Name, f.Required = p.Name, p.Required || f.Path != ""
	}
	if f.Schema.Description == "" && p.Description != "" {
		f.Schema = schema.Flatten(&schema.Schema{AllOf: []*schema.Schema{f.Schema}, Description: p.Description})
	}
	path := p.Name + "." + f.Path
	if f.Path == "" || f.Path[0] == '[' {
		path = p.Name + f.Path
	}
	return o.field(Place{p.In, path}, f)
}

// ParamRoot returns the model of a parameter as a whole.
func (o *Op) ParamRoot(p *catalog.Param) *Field {
	return o.ParamField(p, schema.Field{Schema: schema.Flatten(p.Schema)})
}

func (o *Op) field(place Place, f schema.Field) *Field {
	if known, ok := o.fields.Load(place); ok {
		return known.(*Field)
	}
	field := &Field{Place: place, Name: f.Name, Schema: f.Schema, Required: f.Required, Want: WantOf(f.Name, f.Schema)}
	o.infer(field, f.Parent)
	known, _ := o.fields.LoadOrStore(place, field)
	return known.(*Field)
}

// Fields lists the parameters outside the path, and then the fields of a body
// down to the given depth. Callers share the list, and must not change it.
func (o *Op) Fields(body *catalog.Media, depth int) []*Field {
	type fieldList struct {
		body  *catalog.Media
		depth int
	}
	known, ok := o.lists.Load(fieldList{body, depth})
	if !ok {
		known, _ = o.lists.LoadOrStore(fieldList{body, depth}, slices.Clip(o.listFields(body, depth)))
	}
	return known.([]*Field)
}

func (o *Op) listFields(body *catalog.Media, depth int) []*Field {
	var fields []*Field
	for _, p := range o.Params {
		if p.In != catalog.InPath {
			fields = append(fields, o.ParamRoot(p))
		}
	}
	if body != nil {
		for _, f := range schema.Fields(body.Schema, depth) {
			if f.Path != "" {
				fields = append(fields, o.BodyField(f))
			}
		}
	}
	return fields
}

// RequiredReferences lists the top-level fields that must name another object.
func (o *Op) RequiredReferences() []*Field {
	return slices.DeleteFunc(slices.Clone(o.Fields(o.Body.Preferred(), 1)), func(f *Field) bool {
		return !f.Required || !f.Refers() || !f.Named || strings.HasSuffix(f.Path, "[]")
	})
}

// Subject returns the field that says which objects a write acts on when its
// path does not, such as a list of ids. It is nil if there is none.
func (o *Op) Subject() *Field {
	if o.Effect == Read || o.Effect == Create || o.OnItem() {
		return nil
	}
	for _, f := range o.Fields(o.Body.Preferred(), 1) {
		stem, _ := split(f.Name)
		itself := f.Refers() && f.Named && (len(stem) == 0 || f.Nouns.Affinity(o.Nouns) > 0)
		if (itself || f.Role == Key && f.Required && o.Effect == Action) && f.In != catalog.InHeader && f.In != catalog.InCookie {
			return f
		}
	}
	return nil
}

// infer gives a field its role, from its name, its place and its description.
func (o *Op) infer(f *Field, parent *schema.Schema) {
	leaf := f.Leaf()
	outer := strings.FieldsFunc(f.Path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	// Labels are what other objects' selectors match.
	isLabels := Fold(f.Name) == "labels" && f.Schema.Kind() == schema.Object && len(f.Schema.Properties) == 0
	if (isLabels || slices.ContainsFunc(outer, selects)) && f.In != catalog.InHeader {
		f.Role = Selector
		return
	}
	if len(leaf.Enum) > 0 || leaf.Kind().Has(schema.Boolean|schema.Object) || strings.HasPrefix(leaf.Format, "date") ||
		leaf.Format == "binary" || leaf.Format == "byte" {
		return
	}
	// The nouns of the object that holds the field, if that is not the request's own.
	var holder Nouns
	if len(outer) > 1 && !Wraps(outer[len(outer)-2], o.Nouns) {
		holder = NounsOf(outer[len(outer)-2]).With(SchemaNouns(parent)...)
	}
	description := f.Schema.Description
	if description == "" && parent != nil && parent.Kind() == schema.Array {
		description = parent.Description
	}
	stem, handle := split(f.Name)
	switch {
	case f.Name == "" && o.Effect != Create:
		f.Role, f.Nouns, f.Named = Key, o.Nouns, f.Path == "[]"
	case idWords.has(handle) && f.In != catalog.InHeader:
		o.inferKey(f, phrase(stem), holder, description)
	case !secret.Named(f.Name):
		o.inferName(f, stem, handle, holder, description)
	}
	if f.Role == Key && f.Path == "" {
		f.Role = Plain
	}
}

// selects reports whether a name is that of a filter, such as "labelSelector".
func selects(name string) bool {
	words := schema.Words(name)
	return len(words) > 0 && (selectorWords.has(schema.Singular(words[len(words)-1])) || len(words) > 1 && words[0] == "filter")
}

// inferKey handles a name that ends in a word such as "id".
func (o *Op) inferKey(f *Field, nouns, holder Nouns, description string) {
	f.Role, f.Named = Key, true
	mentioned := o.model.mentions(description)
	switch {
	case len(nouns) == 0 && holder != nil:
		f.Nouns = holder
	case o.Effect == Create && f.Schema.Kind() != schema.Array && !strings.HasSuffix(f.Path, "[]") &&
		(len(nouns) == 0 || len(o.Nouns) > 0 && nouns[0] == o.Nouns[0]):
		f.Role, f.Nouns = Identity, o.Nouns
	case len(nouns) == 0 || nouns[0] == "parent":
		f.Nouns = mentioned.With(o.Nouns...)
		for _, literal := range slices.Backward(o.Tail) {
			if about := phrase(subject(literal)); len(about) > 0 && o.model.Knows(about[0]) {
				f.Nouns = f.Nouns.With(about[0])
			}
		}
	case slices.ContainsFunc(nouns.withRoles(), o.model.Knows):
		f.Nouns = nouns.withRoles()
	default:
		f.Nouns = nouns.With(mentioned...)
	}
}

// inferName handles any other name: it may label this object or mention another.
func (o *Op) inferName(f *Field, stem []string, handle string, holder Nouns, description string) {
	nouns := phrase(stem).withRoles()
	if len(stem) == 0 && handle != "" {
		nouns = holder
	}
	words := schema.Words(f.Name)
	isLabel := len(words) > 0 && (labelWords.has(schema.Singular(words[len(words)-1])) || handle == "name")
	isNew := len(stem) > 0 && stem[0] == "new" && (handle != "" || !userRoles.any(stem))
	itself := len(o.Nouns) > 0 && len(nouns) > 0 && nouns[0] == o.Nouns[0] || handle == "name" && Fold(f.Name) == "username" && holder == nil && len(o.Slots) == 0
	switch {
	case isNew || itself && (o.Effect == Create && len(o.Slots) == 0 || o.OnItem() || o.Effect == Create && handle != ""):
		if isLabel {
			f.Role = Label
		}
	case isLabel && handle == "" && o.Effect != Delete && f.Schema.Kind() == schema.String && !strings.HasSuffix(f.Path, "[]"):
		f.Role = Label
	case itself && handle == "" && f.Schema.Kind().Has(schema.Integer|schema.Number) && !strings.HasSuffix(f.Path, "[]"):
		// the time of a time entry
	case slices.ContainsFunc(nouns, o.model.Knows) && (handle != "" || !envelopes.has(nouns[0])) || itself:
		f.Role, f.Nouns, f.Named = Mention, nouns, true
	case isLabel:
		f.Role = Label
	case o.slotNamed(f.Name) != nil:
		f.Role, f.Nouns, f.Named = Mention, o.slotNamed(f.Name).Nouns, true
	case o.spelledOut(f.Name, description) != nil:
		f.Role, f.Nouns, f.Named = Mention, o.spelledOut(f.Name, description), true
	default:
		mentioned := slices.DeleteFunc(o.model.mentions(description), func(noun string) bool {
			return slices.Contains(o.Nouns, noun)
		})
		if len(stem) == 0 {
			mentioned = mentioned.With(handle)
		}
		if len(mentioned) > 0 {
			f.Role, f.Nouns = Mention, mentioned
		}
	}
}

// slotNamed returns the slot that has a parameter of this name, or nil.
func (o *Op) slotNamed(name string) *Slot {
	for _, slot := range o.Slots {
		if slices.ContainsFunc(slot.Params, func(p *catalog.Param) bool { return Fold(p.Name) == Fold(name) }) {
			return slot
		}
	}
	return nil
}

// spelledOut returns what a description says that a field names, as "the base
// branch" does of a field called base, and "the name of the team" of any.
func (o *Op) spelledOut(name, description string) Nouns {
	const opening = 80
	words := slices.DeleteFunc(schema.Words(description[:min(len(description), opening)]), func(word string) bool {
		return word == "the" || word == "a" || word == "an"
	})
	for i := 1; i < min(len(words), 4); i++ {
		introduced := words[i-1] == Fold(name) || i > 1 && words[i-1] == "of" && (idWords+" name slug ").has(words[i-2])
		if noun := canonical(words[i]); introduced && o.model.Knows(noun) && !envelopes.has(noun) && !slices.Contains(o.Nouns, noun) {
			return Nouns{noun}
		}
	}
	return nil
}
