package resource

import (
	"strings"

	"assay/internal/english"
	"assay/internal/schema"
)

// Want describes the value of an object that a parameter or field asks for.
type Want struct {
	name   string // folded
	stem   Nouns
	handle string
	opaque bool // an id rather than a name
	// Numeric is set when only a number will do.
	Numeric bool

	key WantKey
}

// WantKey is the same for wants that the same attributes fit.
type WantKey struct {
	name          string
	numeric, uuid bool
}

// WantOf reads a parameter's or field's name and schema.
func WantOf(name string, s *schema.Schema) Want {
	if s = schema.Flatten(s); s.Kind() == schema.Array {
		s = schema.Flatten(s.Items)
	}
	stem, handle := split(name)
	numeric := s.Kind().Has(schema.Integer | schema.Number)
	return Want{
		key:  WantKey{name, numeric, s.Format == "uuid"},
		name: english.Singular(english.Fold(name)), stem: phrase(stem), handle: handle, Numeric: numeric,
		opaque: numeric || idWords.Has(handle) || s.Format == "uuid",
	}
}

// Key is for remembering what fits the want.
func (w Want) Key() WantKey { return w.key }

// Distinct returns the folded property names that hold the wanted value in an
// object of any kind, as "sha" and "partId" do and a bare "id" does not.
func (w Want) Distinct() []string {
	switch {
	case len(w.stem) == 0 && (idWords.Has(w.handle) || w.handle == "name"):
		return nil
	case w.handle == "path":
		return []string{w.name, w.handle}
	}
	return []string{w.name}
}

// Attr describes where in an object a value was found.
type Attr struct {
	// Name is the folded name of the property.
	Name string
	// Holder names the nested object that has the property, if any.
	Holder   Nouns
	singular string
	stem     Nouns
	handle   string
	// isKey and isLabel say whether it is an opaque identity, and whether a name.
	isKey, isLabel bool
}

// AttrOf reads the name of a property, and of the nested object that has it.
func AttrOf(holder, name string) Attr {
	stem, handle := split(name)
	folded := english.Fold(name)
	return Attr{
		Name: folded, Holder: phrase(english.Words(holder)), singular: english.Singular(folded), stem: phrase(stem), handle: handle,
		isKey: idWords.Has(handle), isLabel: labelWords.Has(folded),
	}
}

// How surely an attribute is what a parameter asks for.
const (
	// FitGuess is the least fit of an attribute that is worth a try.
	FitGuess = 10
	// FitHandle is the least fit of an attribute that identifies its object.
	FitHandle = 40
	// FitNamed is the least fit of an attribute that the parameter names.
	FitNamed = 70
)

// Fit says how surely an attribute of an object called nouns is the value
// wanted. It is 0 if it is not.
func (w Want) Fit(a Attr, nouns Nouns) int {
	if a.Holder != nil {
		return w.fitNested(a)
	}
	own := a.IsOwn(nouns)
	switch {
	case a.Name == w.name || a.singular == w.name:
		return FitNamed + 30
	case own && a.handle != "" && a.handle == w.handle:
		return FitNamed + 20
	case len(w.stem) > 0 && w.handle == "" && a.Name == w.stem[len(w.stem)-1]: // {metadata_kind} is kind
		return FitNamed + 15
	case a.stem.Affinity(w.stem) > 0 && a.handle != "" && a.isKey == w.opaque && a.handle != "ref":
		return FitNamed + 10
	case !own && !a.isLabel:
		return 0
	}
	return w.fitHandle(a)
}

// fitNested lets {owner} be owner.login, and {base} base.ref.
func (w Want) fitNested(a Attr) int {
	if a.Holder.Affinity(w.stem) == 0 && (w.handle != "" || a.Name != w.name) {
		return 0
	}
	if a.Name == w.name {
		return FitGuess + 10
	}
	if fit := w.fitHandle(a); fit >= FitHandle && (len(a.stem) == 0 || a.Name == "username") {
		return fit + 20
	}
	return 0
}

// fitHandle ranks the usual identities of an object by what is wanted.
func (w Want) fitHandle(a Attr) int {
	const ids, numbers, names = "id uuid uid guid pk sid identifier ", "number index iid ", "name username login slug handle key code ref path title "
	order := names + ids + numbers
	switch {
	case w.handle == "index" || w.handle == "number" || w.handle == "iid":
		order = numbers + ids + names
	case w.opaque:
		order = ids + numbers + names
	}
	name := a.handle
	if name == "" || a.Name == "username" {
		name = a.Name
	}
	if idWords.Has(name) && !w.opaque && (w.handle == "name" || w.handle == "path") {
		return FitGuess
	}
	if before, _, listed := strings.Cut(" "+order, " "+name+" "); listed {
		return FitNamed - 5 - strings.Count(before, " ")
	}
	if a.isLabel {
		return FitGuess
	}
	return 0
}

// IsOwn reports whether the attribute is a handle of an object called nouns,
// such as "id" or "orderId" of an order, and not of another, such as "userId".
func (a Attr) IsOwn(nouns Nouns) bool {
	return a.Holder == nil && a.handle != "" && (len(a.stem) == 0 || a.stem.Affinity(nouns) > 0 || a.Name == "username")
}

// IsKey reports whether the attribute is an opaque identity, of whatever object.
func (a Attr) IsKey() bool { return a.isKey }

// IsID reports whether the attribute is the opaque identity of an object called nouns.
func (a Attr) IsID(nouns Nouns) bool { return a.IsOwn(nouns) && a.isKey }

// Identifies reports whether an object called nouns can be known by the attribute.
func (a Attr) Identifies(nouns Nouns) bool {
	return a.IsOwn(nouns) || a.Holder == nil && a.isLabel
}
