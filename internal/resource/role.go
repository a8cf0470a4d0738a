package resource

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/schema"
	"assay/internal/secret"
)

// infer gives a field its role, from its name, its place and its description.
func (o *Op) infer(f *Field, parent *schema.Schema) {
	leaf := f.Leaf()
	outer := strings.FieldsFunc(f.Path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	// Labels are what other objects' selectors match.
	isLabels := english.Fold(f.Name) == "labels" && f.Schema.Kind() == schema.Object && len(f.Schema.Properties) == 0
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
	case idWords.Has(handle) && f.In != catalog.InHeader:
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
	words := english.Words(name)
	return len(words) > 0 && (selectorWords.Has(english.Singular(words[len(words)-1])) || len(words) > 1 && words[0] == "filter")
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
	case len(mentioned) == 0 && o.Effect == Action && relativeWords.HasAny(nouns):
		f.Nouns = o.TargetNouns().With(nouns...)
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
	words := english.Words(f.Name)
	isLabel := len(words) > 0 && (labelWords.Has(english.Singular(words[len(words)-1])) || handle == "name")
	isNew := len(stem) > 0 && stem[0] == "new" && (handle != "" || !userRoles.HasAny(stem))
	itself := len(o.Nouns) > 0 && len(nouns) > 0 && nouns[0] == o.Nouns[0] || handle == "name" && english.Fold(f.Name) == "username" && holder == nil && len(o.Slots) == 0
	switch {
	case len(stem) == 0 && handle == "name" && f.Path == f.Name && len(o.Slots) == 0 && o.Method == http.MethodPost && (o.Effect == Delete || o.Effect == Read) && o.Peer(Create) != nil:
		f.Role, f.Nouns, f.Named = Mention, o.Nouns, true // as in POST /role/delete
	case isNew || itself && (o.Effect == Create && len(o.Slots) == 0 || o.OnItem() || o.Effect == Create && handle != ""):
		if isLabel || itself && handle == "" && o.OnItem() && !o.Target().Keyed() && f.Schema.Kind() == schema.String {
			f.Role = Label
		}
	case holder == nil && o.Effect != Delete && !o.Link && f.Schema.Kind() == schema.String && slices.Contains(o.model.keys[o.Collection], english.Fold(f.Name)) && len(o.Slots) == 0:
		f.Role = Label
	case isLabel && handle == "" && o.Effect != Delete && f.Schema.Kind() == schema.String && !strings.HasSuffix(f.Path, "[]"):
		f.Role = Label
	case (itself || len(nouns) > 0 && quantities.Has(nouns[len(nouns)-1])) && handle == "" && f.Schema.Kind().Has(schema.Integer|schema.Number) && !strings.HasSuffix(f.Path, "[]"):
		// the time of a time entry, the order of a column
	case slices.ContainsFunc(nouns, o.model.Knows) && (handle != "" || !envelopes.Has(nouns[0])) || itself:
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
		if slices.ContainsFunc(slot.Params, func(p *catalog.Param) bool { return english.Fold(p.Name) == english.Fold(name) }) {
			return slot
		}
	}
	return nil
}

// spelledOut returns what a description says that a field names, as "the base
// branch" does of a field called base, and "the name of the team" of any.
func (o *Op) spelledOut(name, description string) Nouns {
	const opening = 80
	words := slices.DeleteFunc(english.Words(description[:min(len(description), opening)]), func(word string) bool {
		return word == "the" || word == "a" || word == "an"
	})
	for i := 1; i < min(len(words), 4); i++ {
		introduced := words[i-1] == english.Fold(name) || i > 1 && words[i-1] == "of" && (idWords+" name slug ").Has(words[i-2])
		if noun := canonical(words[i]); introduced && o.model.Knows(noun) && !envelopes.Has(noun) && !slices.Contains(o.Nouns, noun) {
			return Nouns{noun}
		}
	}
	return nil
}
