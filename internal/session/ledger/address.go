package ledger

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// route pairs a kind of path with the collection that an object came from.
type route struct {
	kind       *resource.Kind
	collection string
}

// evidence is what reading objects back has shown about a route.
type evidence struct {
	// proven is the attribute that led to the very object.
	proven string
	// refuted are those that led to another.
	refuted []string
}

// fitting is an attribute and how well it suits what is wanted.
type fitting struct {
	*attr
	fit int
}

// fittings ranks an object's attributes as values for a parameter or field.
func (l *Ledger) fittings(o *Object, want resource.Want) []fitting {
	fits, known := o.fits[want.Key()]
	if known {
		return fits
	}
	for i := range o.attrs {
		a := &o.attrs[i]
		if _, isNumber := a.value.(json.Number); want.Numeric && !isNumber && !isNumeral(a.text) {
			continue
		}
		fit := want.Fit(a.Attr, o.Nouns)
		switch {
		case a.declared:
			fit = max(fit+10, resource.FitHandle+20)
		case fit < resource.FitGuess && a.Holder == nil && a.token != "":
			fit = resource.FitGuess
		}
		if strings.HasPrefix(a.path, former) {
			fit--
		}
		if fit >= resource.FitGuess {
			fits = append(fits, fitting{a, fit})
		}
	}
	slices.SortStableFunc(fits, func(a, b fitting) int { return cmp.Compare(b.fit, a.fit) })
	if o.fits == nil {
		o.fits = map[resource.WantKey][]fitting{}
	}
	o.fits[want.Key()] = fits
	return fits
}

// addressesOf returns the ways in which an object may fill a slot, best first.
func (l *Ledger) addressesOf(slot *resource.Slot, o *Object, outer []Binding) []Binding {
	const guesses = 3
	last := slot.Params[len(slot.Params)-1]
	fits := l.fittings(o, slot.Want(len(slot.Params)-1))
	known := l.evidence[route{slot.Kind, o.Collection}]
	var bindings []Binding
	for rank, f := range fits {
		via := strings.TrimPrefix(f.path, former)
		spare := f.IsID(o.Nouns) && isOpaque(f.value) && slot.Keyed() // see [Ledger.ByID]
		if o.attr(known.proven) != nil && via != known.proven && !spare || slices.Contains(known.refuted, via) || len(bindings) == guesses ||
			slices.ContainsFunc(bindings, func(b Binding) bool { return wire.Text(b.Values[len(b.Values)-1]) == f.text }) {
			continue
		}
		values, ok := l.qualifiers(slot, o, f.attr)
		if !ok {
			continue
		}
		b := Binding{Slot: slot, Values: append(values, typed(f.value, last.Schema)), Object: o, Origin: o.Origin, Score: f.fit, via: f.path}
		proven := via == known.proven
		if proven {
			b.Score = max(b.Score, resource.FitNamed+30)
		}
		sure := f.fit >= resource.FitHandle && f.Holder == nil &&
			(rank == 0 || f.IsID(o.Nouns) && slot.Kind.Getter == nil && fits[0].token != "")
		if o.Origin == Made && !l.trusts(b, f.attr, outer, proven, sure) {
			b.Origin = Example
		}
		if bindings = append(bindings, b); proven {
			slices.Reverse(bindings)
		}
	}
	return bindings
}

// ByID returns a path in which the run's objects go by their ids, where those are
// unique. Some operations take an id in the place where others take a name.
func (l *Ledger) ByID(path []Binding) []Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	path = slices.Clone(path)
	for i, b := range path {
		if b.Object == nil || len(b.Values) > 1 || !b.Slot.Keyed() && l.proven(b.Slot, b.Object) {
			continue
		}
		if id := identityOf(b.Object.attrs, b.Object.Nouns); id != nil && id.IsID(b.Object.Nouns) && isOpaque(id.value) {
			path[i].Values, path[i].via = []any{id.value}, id.path
		}
	}
	return path
}

// trusts reports whether an address surely leads to the run's object and to no
// other. Small numbers are the danger: label 3 is not team 3.
func (l *Ledger) trusts(b Binding, a *attr, outer []Binding, proven, sure bool) bool {
	o := b.Object
	home := o.Collection == b.Slot.Kind.Collection
	switch {
	case l.unique(a.value):
		return true
	case home:
		return proven || sure
	case o.Tie:
		return false
	case proven, sure && a.IsID(o.Nouns) && isOpaque(a.value), a.declared && slices.Contains(b.Slot.Makers, o.Maker),
		sure && a.IsID(o.Nouns) && len(o.Scope) == 0 && len(o.Nouns) > 0 && b.Slot.Borrows(o.Nouns[0]):
		return true
	}
	anchor := Anchor(outer)
	related := anchor != nil && (b.Slot.Link || slices.ContainsFunc(outer, func(e Binding) bool {
		return e.Origin == Made && slices.ContainsFunc(o.Scope, func(parent Binding) bool { return same(parent, e) })
	}))
	return sure && related && o.Nouns.Affinity(b.Slot.Kind.Nouns) > 0
}

// isOpaque reports whether an id is long enough to be the only one of its value.
func isOpaque(value any) bool {
	const opaqueLength = 16
	return len(wire.Text(value)) >= opaqueLength
}

// qualifiers finds the values of all but the last parameter of a slot, such as
// the {owner} of {owner}/{repo}.
func (l *Ledger) qualifiers(slot *resource.Slot, o *Object, last *attr) ([]any, bool) {
	values := make([]any, 0, len(slot.Params))
	for i, p := range slot.Params[:len(slot.Params)-1] {
		qualifies := func(f fitting) bool { return f.attr != last && (f.fit >= resource.FitNamed || f.Holder != nil) }
		var value any
		for _, want := range [...]resource.Want{slot.Want(i), l.owner} {
			fits := l.fittings(o, want)
			if at := slices.IndexFunc(fits, qualifies); at >= 0 {
				value = fits[at].value
			} else if value = valueIn(o.Scope, p.Name); value == nil {
				value, _ = l.Given(p.Schema, p.Name)
			}
			if value != nil || slot.Want(i).Numeric {
				break
			}
		}
		if value == nil {
			return nil, false
		}
		values = append(values, typed(value, p.Schema))
	}
	return values, true
}

// valueIn returns the value that a path parameter of this name has in a scope.
func valueIn(scope []Binding, name string) any {
	for _, b := range slices.Backward(scope) {
		if b.Slot == nil {
			continue
		}
		if i := slices.IndexFunc(b.Slot.Params, func(p *catalog.Param) bool { return english.Fold(p.Name) == english.Fold(name) }); i >= 0 {
			return b.Values[i]
		}
	}
	return nil
}

// typed respells a value as the type that a schema asks for.
func typed(value any, s *schema.Schema) any {
	if kind := s.Kind(); kind == 0 || kind == schema.TypeOf(value) {
		return value
	}
	return schema.Coerce(wire.Text(value), s)
}

// confirm compares the answer at an address with the object expected there, and
// remembers what that shows about such addresses.
func (l *Ledger) confirm(b Binding, got []attr) bool {
	o, key := b.Object, route{b.Slot.Kind, b.Object.Collection}
	known := l.evidence[key]
	via := strings.TrimPrefix(b.via, former)
	if known.proven == via {
		return true
	}
	defer func() { l.evidence[key] = known }()
	agrees, differs := false, false
	for _, a := range o.attrs {
		i := slices.IndexFunc(got, func(other attr) bool { return other.path == a.path })
		if token := a.token; i >= 0 && slices.Contains(o.tokens, token) {
			mine := slices.Contains(o.tokens, got[i].token)
			agrees, differs = agrees || mine, differs || !mine
		}
	}
	switch {
	case agrees, !differs && !o.Tie && alike(o.attrs, got):
		known.proven = cmp.Or(known.proven, via)
		return true
	case differs && !l.Tagged(b.Values[len(b.Values)-1]):
		known.refuted = append(known.refuted, via)
		return false
	}
	return b.Origin == Made
}

// Proven reports whether reading back has shown how objects like o fill a slot.
func (l *Ledger) Proven(slot *resource.Slot, o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.proven(slot, o)
}

func (l *Ledger) proven(slot *resource.Slot, o *Object) bool {
	return l.evidence[route{slot.Kind, o.Collection}].proven != ""
}
