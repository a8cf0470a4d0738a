package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/ledger"
	"assay/internal/session/wire"
)

// values returns why a value in the query or body of a write may not be sent, or nil.
func (p *Policy) values(op *resource.Op, scope []ledger.Binding, in catalog.Input) *Refusal {
	var refusal *Refusal
	op.Walk(in, func(f *resource.Field, value any) bool {
		if refusal == nil {
			refusal = p.Value(op, scope, f, value)
		}
		return refusal == nil
	})
	if _, malformed := in.Body.(catalog.Verbatim); (malformed || in.Mislabel != "") && refusal == nil && hasSelector(op) {
		return refuse(op, "a body that cannot be read may select everything")
	}
	return refusal
}

// command returns why a read's query makes it a write, as ?action=delete does, or nil.
func command(op *resource.Op, in catalog.Input) *Refusal {
	for key, value := range in.Params {
		if op.Effect == resource.Read && key.In == catalog.InQuery && resource.Commands(key.Name, value) {
			refusal := refuse(op, fmt.Sprintf("%s=%s may change data", key.Name, wire.Text(value)))
			refusal.Field = op.ParamRoot(cmp.Or(op.Param(key.In, key.Name), &catalog.Param{In: key.In, Name: key.Name}))
			return refusal
		}
	}
	return nil
}

func hasSelector(op *resource.Op) bool {
	return slices.ContainsFunc(op.Fields(op.Body.Preferred(), 2), func(f *resource.Field) bool { return f.Role == resource.Selector })
}

// Value returns why one value may not enter a write, or nil. It does not look
// inside lists and objects, other than labels.
func (p *Policy) Value(op *resource.Op, scope []ledger.Binding, f *resource.Field, value any) *Refusal {
	if f.Role == resource.Plain && value != true || p.Free(op) {
		return nil
	}
	var reason string
	switch {
	case f.Role == resource.Plain:
		speaksOf := func(parent ledger.Binding) bool { return resource.NounsOf(f.Name).Affinity(parent.Slot.Kind.Nouns) > 0 }
		if ledger.Anchor(scope) == nil && (f.Sweeps() || slices.ContainsFunc(scope, speaksOf)) || op.Effect != resource.Create && len(scope) == 1 && f.Displaces() {
			reason = "would reach beyond the run's own objects"
		}
	case f.Role == resource.Selector:
		reason = p.selector(f, value)
	case !schema.TypeOf(value).Has(schema.String | schema.Integer | schema.Number), value == "":
	case f.Refers():
		reason = p.reference(op, scope, f, value)
	case f.Role == resource.Identity && !p.Ledger.Unique(value):
		reason = "may be the id of an existing object"
	case f.Role == resource.Label && ledger.Anchor(scope) == nil && p.Ledger.Taken(op.Nouns, value),
		f.Role == resource.Label && op.Effect != resource.Create && p.Ledger.Taken(op.Nouns.With(op.TargetNouns()...), value):
		reason = "is the name of an existing object"
	}
	if reason == "" || p.unchanged(scope, f, value) {
		return nil
	}
	refusal := refuse(op, fmt.Sprintf("%s %s", f.Path, reason))
	if refusal.Field = f; f.Refers() {
		refusal.Fix = "--param " + f.Name + "=VALUE"
	}
	return refusal
}

// unchanged reports whether a value only repeats the path, or what the run's
// object holds already.
func (p *Policy) unchanged(scope []ledger.Binding, f *resource.Field, value any) bool {
	for _, b := range scope {
		for i, param := range b.Slot.Params {
			if english.Fold(param.Name) == english.Fold(f.Name) && wire.Text(b.Values[i]) == wire.Text(value) && f.Role != resource.Identity {
				return true
			}
		}
	}
	anchor := ledger.Anchor(scope)
	return anchor != nil && anchor.Object != nil && f.Role != resource.Identity && p.Ledger.Holds(anchor.Object, f.Name, value)
}

// reference returns what is wrong with a value that may name another object.
func (p *Policy) reference(op *resource.Op, scope []ledger.Binding, f *resource.Field, value any) string {
	const foreign = "may name an object that the run did not create"
	origin := p.Ledger.Whose(f, value, scope)
	makers := p.Model.Makers(f.Nouns)
	switch {
	case origin >= ledger.Given:
		return ""
	case p.creatable(makers), f.Role == resource.Key && p.partial(makers), f.Named && ledger.Anchor(scope) == nil && op.Marks(f.Nouns):
		// Words that no known object has are only words.
		isWord := f.Role == resource.Mention && origin == ledger.Example && (schema.TypeOf(value) == schema.String || !f.Named)
		if isWord || p.Ledger.IsSelf(value) {
			return ""
		}
		return foreign
	case f.Role != resource.Key || slices.ContainsFunc(f.Nouns, p.Model.Knows):
	case p.Ledger.Taken(p.creatableNouns(op), value):
		// What it refers to is unknown, and may be anything with this id.
		return foreign
	case (op.Effect == resource.Action || op.Effect == resource.Delete) && origin == ledger.Example && schema.TypeOf(value) != schema.String:
		// A made-up number may be the id of an object that no list has shown.
		return foreign
	}
	return ""
}

// creatableNouns lists what the run could make, other than what op makes.
func (p *Policy) creatableNouns(op *resource.Op) resource.Nouns {
	var nouns resource.Nouns
	for _, maker := range p.Model.Ops {
		if maker.Effect == resource.Create && len(maker.Slots) == 0 && maker != op && len(maker.Nouns) > 0 && p.creatable([]*resource.Op{maker}) {
			nouns = nouns.With(maker.Nouns[0])
		}
	}
	return nouns
}

// selector returns what is wrong with a part of a filter. A filter must pick
// nothing but what bears a name of the run's.
func (p *Policy) selector(f *resource.Field, value any) string {
	const broad = "would select objects that the run did not create"
	narrow := false
	switch v := value.(type) {
	case bool:
		narrow = v == NarrowFlag(f)
	case string:
		narrow = p.Ledger.Tagged(v) && !strings.ContainsAny(v, "*%!|~^?()<>") && !strings.HasPrefix(v, "-") && !strings.Contains(v, " ") ||
			len(f.Schema.Enum) > 0 && IsEquality(f, v)
	case []any:
		narrow = len(v) > 0
	case map[string]any:
		narrow = len(v) > 0
		if len(f.Schema.Properties) == 0 {
			for _, entry := range v {
				narrow = narrow && (schema.TypeOf(entry) != schema.String || p.Ledger.Tagged(entry))
			}
		}
	}
	if kind := f.Schema.Kind(); narrow && (kind == 0 || kind == schema.TypeOf(value) || len(f.Schema.Branches()) > 0) {
		return ""
	}
	return broad
}

// NarrowFlag is the value of a boolean in a filter that keeps it an exact match.
func NarrowFlag(f *resource.Field) bool {
	words := english.Words(f.Name)
	return slices.ContainsFunc(words, func(word string) bool { return word == "equal" || word == "exact" }) && !slices.Contains(words, "not")
}

// IsEquality reports whether a choice in a filter keeps it an exact match: it is
// no operator, or one that means "equals".
func IsEquality(f *resource.Field, choice any) bool {
	equals := func(value any) bool {
		return slices.Contains([]string{"=", "==", "eq", "equal", "equals", "is", "in", "exact", "and", "all"}, strings.ToLower(wire.Text(value)))
	}
	return slices.ContainsFunc(f.Schema.Enum, func(value any) bool { return value == choice }) &&
		(equals(choice) || !slices.ContainsFunc(f.Schema.Enum, equals) && !strings.HasPrefix(english.Fold(f.Name), "op"))
}

// subject checks a write that names its objects outside the path. It reads the
// request back from the wire, since what counts is what the server will see.
func (p *Policy) subject(op *resource.Op, scope []ledger.Binding, in catalog.Input, request *wire.Request) *Refusal {
	subject := op.Subject()
	if subject == nil {
		return unanchored(op)
	}
	pathValues := map[string]string{}
	for key, value := range in.Params {
		if key.In == catalog.InPath {
			pathValues[key.Name] = wire.Text(value)
		}
	}
	serialised, err := wire.Decode(op.Operation, pathValues, request)
	value, found := serialised.Params[catalog.Key{In: subject.In, Name: subject.Path}]
	if subject.In == resource.InBody {
		value, found = schema.Get(serialised.Body, subject.Path)
		// A server that cannot read the rest of the body may ignore all of it.
		media := catalog.MatchMedia(op.Body.Content, in.MediaType)
		found = found && media != nil && in.Mislabel == "" && schema.Valid(media.Schema, serialised.Body, schema.Request)
	}
	ids, isList := value.([]any)
	if !isList {
		ids = []any{value}
	}
	// A new word would do no harm as an id. But the field may be no id, and a setting take the word as its value.
	foreign := func(id any) bool {
		return p.Ledger.Whose(subject, id, scope) != ledger.Made || p.Ledger.Refers(subject, id, scope) == nil
	}
	if err == nil && found && len(ids) > 0 && isList == (subject.Schema.Kind() == schema.Array) && !slices.ContainsFunc(ids, foreign) {
		return nil
	}
	refusal := refuse(op, subject.Path+" must name objects of the run's own, or the write may reach all of them")
	refusal.Field = subject
	return refusal
}
