package resource

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/lexicon"
	"assay/internal/schema"
)

// Want describes the value of an object that a parameter or field asks for.
type Want struct {
	// Name is folded. Stem and Handle are its parts, as "order" and "id" are of "order_id".
	Name   string
	Stem   Nouns
	Handle string
	// Opaque is set for an id rather than a name, and Numeric when only a number will do.
	Opaque, Numeric bool
}

// WantOf reads a parameter's or field's name and schema.
func WantOf(name string, s *schema.Schema) Want {
	if s = schema.Flatten(s); s.Kind() == schema.Array {
		s = schema.Flatten(s.Items)
	}
	stem, handle := split(name)
	numeric := s.Kind().Has(schema.Integer | schema.Number)
	return Want{
		Name: english.Singular(english.Fold(name)), Stem: phrase(stem), Handle: handle,
		Numeric: numeric, Opaque: numeric || lexicon.IDs.Has(handle) || s.Format == "uuid",
	}
}

// Names reports whether the want says by its name that it is this attribute of
// an object called nouns, as {number} and {order_number} do of number.
func (w Want) Names(a *Attr, nouns Nouns) bool {
	return a.Holder == nil && (a.Singular == w.Name || a.IsOwn(nouns) && a.Handle == w.Handle)
}

// Gives returns the field of an operation's answer that a want takes. Where the definition
// does not describe the answer, that is "id". A 202 is about a job, and gives nothing.
func (o *Op) Gives(w Want) (schema.Field, bool) {
	if len(o.Responses) > 0 && !slices.ContainsFunc(o.Responses, func(r *catalog.Response) bool { return r.Status[0] == '2' && r.Status != "202" }) {
		return schema.Field{}, false
	}
	fields := schema.Fields(o.AnswerSchema(), 2)[1:]
	if len(fields) == 0 {
		return schema.Field{Name: "id", Path: "id"}, true
	}
	for _, fits := range []func(*Attr, Nouns) bool{w.Names, (*Attr).IsID, (*Attr).Identifies} {
		for _, f := range fields {
			holder, _, _ := strings.Cut(strings.TrimPrefix(f.Path, "[]."), ".")
			if (f.Depth == 1 || Wraps(holder, o.Nouns)) && !f.Schema.Kind().Has(schema.Array|schema.Object) && fits(AttrOf("", f.Name), o.Nouns) {
				return f, true
			}
		}
	}
	return schema.Field{}, false
}

// Attr is what the name of an object's property says.
type Attr struct {
	// Name is folded, and Stem and Handle are its parts.
	Name, Singular string
	Stem           Nouns
	Handle         string
	// Holder names the nested object that has the property, if any.
	Holder Nouns
	// IsKey is set for an opaque identity, of whatever object, and IsLabel for a name.
	IsKey, IsLabel bool
}

// AttrOf reads the name of a property, and of the nested object that has it.
func AttrOf(holder, name string) *Attr {
	stem, handle := split(name)
	folded := english.Fold(name)
	return &Attr{
		Name: folded, Holder: phrase(english.Words(holder)), Singular: english.Singular(folded), Stem: phrase(stem), Handle: handle,
		IsKey: lexicon.IDs.Has(handle), IsLabel: lexicon.Labels.Has(folded),
	}
}

// IsOwn reports whether the attribute is a handle of an object called nouns,
// such as "id" or "orderId" of an order, and not of another, such as "userId".
func (a *Attr) IsOwn(nouns Nouns) bool {
	return a.Holder == nil && a.Handle != "" && (len(a.Stem) == 0 || a.Stem.Affinity(nouns) > 0 || a.Name == "username")
}

// IsID reports whether the attribute is the opaque identity of an object called nouns.
func (a *Attr) IsID(nouns Nouns) bool { return a.IsOwn(nouns) && a.IsKey }

// Identifies reports whether an object called nouns can be known by the attribute.
func (a *Attr) Identifies(nouns Nouns) bool { return a.IsOwn(nouns) || a.Holder == nil && a.IsLabel }
