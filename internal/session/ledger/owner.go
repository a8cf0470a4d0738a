package ledger

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/lexicon"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// Origin says whose a value is, the most trusted last.
type Origin int

// The origins.
const (
	// Unknown is any value that names nothing the run knows of.
	Unknown Origin = iota
	// Existing is, or may be, the key of something that was there before the run.
	Existing
	// Given was named by the user.
	Given
	// Inner came into being inside an object of the run, as a default branch does.
	Inner
	// Made is the address of an object with a proof, or a name that only the run could have.
	Made
)

// Resolve says which objects the path of a request names, and whose they are.
func (l *Ledger) Resolve(op *resource.Op, in catalog.Input) []Binding {
	scope := make([]Binding, 0, len(op.Slots))
	for _, slot := range op.Slots {
		var values []any
		for _, p := range slot.Params {
			values = append(values, in.Params[p.Key()])
		}
		scope = append(scope, l.Bind(slot, values, scope))
	}
	return scope
}

// Bind says whose the object is that some values name in a slot.
func (l *Ledger) Bind(slot *resource.Slot, values []any, outer []Binding) Binding {
	b := l.whose(&slot.Ref, values, outer, sameValues(l.GivenPath(slot), values))
	b.Slot = slot
	return b
}

// Whose says whose the object is that the value of a field names. It goes by the
// value, so the field need not look like a reference.
func (l *Ledger) Whose(f *resource.Field, value any, scope []Binding) Binding {
	given, isGiven := l.Given(nil, f.Path, f.Name)
	return l.whose(&f.Ref, []any{value}, scope, isGiven && slices.Contains(strings.Split(wire.Text(given), ","), wire.Text(value)))
}

func (l *Ledger) whose(ref *resource.Ref, values []any, outer []Binding, given bool) Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := Binding{Values: values}
	text, best := wire.Text(b.Last()), 0
	// An owner's name is in all that it has, so other kinds are looked at only if its own has no answer.
	for _, kindred := range [...]bool{true, false} {
		for _, o := range slices.Backward(l.byValue[text]) {
			if isKindred(o, ref) != kindred {
				continue
			}
			if standing, origin := l.standing(o, ref, text, outer); standing > best {
				b.Object, b.Origin, b.Table, best = o, origin, o.Table, standing
			}
		}
		if b.Origin == Made && !b.Object.Gone() {
			break
		}
	}
	switch {
	case slices.ContainsFunc(values, l.unique):
		b.Origin = Made
	case b.Origin >= Inner:
	case given:
		b.Origin = Given
	default:
		if table := l.tableOf(ref, text, outer); table != nil {
			b.Origin, b.Table = Existing, table
		}
	}
	return b
}

// isKindred reports whether an object is of the kind that a reference is to.
func isKindred(o *Object, ref *resource.Ref) bool {
	return ref.Kind != nil && o.Collection == ref.Kind.Collection || o.Nouns.Affinity(ref.Nouns) > 0 || slices.Contains(ref.Makers, o.Maker)
}

// standing says whose a value is if it names o, and how well o accounts for it.
// It is 0 if the reference cannot mean o.
func (l *Ledger) standing(o *Object, ref *resource.Ref, text string, outer []Binding) (standing int, origin Origin) {
	if ref.Typed && o.Nouns.Affinity(ref.Nouns) == 0 {
		return 0, Unknown
	}
	home := ref.Kind != nil && o.Collection == ref.Kind.Collection
	kindred := isKindred(o, ref)
	// Whether an API counts ids in each parent or across them all, one parent of
	// the run's in the place of another leads to nothing of anyone else's.
	strays := home && len(outer) > 0 && slices.EqualFunc(o.Scope, outer, func(a, b Binding) bool { return Same(a, b) || a.Origin == Made && b.Origin == Made })
	under := Under(o.Scope, outer)
	if !under && (!strays || o.Maker == nil || o.Tie) || o.Tie && !home || !kindred && !inside(o, outer) && !IsOpaque(text) {
		return 0, Unknown
	}
	origin = Unknown
	attrs := o.Attrs()
	for i := range attrs {
		if attrs[i].Text == text {
			origin = max(origin, originOf(l.factsOf(o, &attrs[i], ref, outer)))
		}
	}
	if origin == Unknown && (!kindred || !under) {
		return 0, Unknown
	}
	standing = 1 + 100*int(origin) + o.Nouns.Affinity(ref.Nouns)
	for _, counts := range []struct {
		holds  bool
		weight int
	}{{home, 30}, {under, 20}, {!o.Gone(), 25}, {o.Maker != nil, 1}} {
		if counts.holds {
			standing += counts.weight
		}
	}
	return standing, origin
}

// facts are all that decides whether a value is an object's address.
type facts struct {
	// object is where the object came from, and proof what shows that.
	object Origin
	proof  Proof
	// identifies is set when the value is the object's own, not that of one it refers to.
	identifies bool
	// opaque is set when no object of another kind can have the value.
	opaque bool
	// home is set when the reference is to the collection that the object is in, and
	// kindred when it is to objects of its kind.
	home, kindred bool
	// supplied is set when the object's create is one that the reference takes its objects from.
	supplied bool
	// inside is set when the request names a parent of the run's that the object is under.
	inside bool
	// proven is set when a read at such a reference has shown the object by this
	// attribute, and refuted when it has shown that it takes another.
	proven, refuted bool
	// named is set when the reference's name or type says that it takes this attribute.
	named bool
	// taken is set when an existing object that the reference may mean had the value first.
	taken bool
}

// originOf decides whose a value is. Small numbers are the danger: label 3 is not
// team 3, and the id of an issue is not its number.
func originOf(f facts) Origin {
	switch {
	case f.object == Existing:
		if f.identifies && (f.kindred || f.opaque) {
			return Existing
		}
	case f.object == Inner:
		if f.inside && !f.refuted {
			return Inner
		}
	case f.taken && (f.opaque || !f.home && !f.proven):
	case f.proof == Unproven, f.proof == Issued && (!f.opaque || !f.home && !f.supplied):
	case f.proven, f.opaque && f.identifies:
		return Made
	case f.refuted:
	case f.named && f.kindred:
		return Made
	}
	return Unknown
}

func (l *Ledger) factsOf(o *Object, a *Attr, ref *resource.Ref, outer []Binding) facts {
	f := facts{object: o.Origin, proof: o.Proof(), inside: inside(o, outer)}
	f.opaque = IsOpaque(a.Text) || f.proof == Issued && !o.Gone() && a.IsID(o.Nouns) && isTyped(a.Text)
	f.identifies = a.Holder == nil && (a.Declared || a.Key || a.IsLabel) && (o.Origin != Made || !isSecondID(o, a))
	f.taken = o.Origin == Made && l.wasTaken(a.Text, o, ref, outer)
	f.named = f.identifies && takes(ref, o, a)
	f.kindred = o.Nouns.Affinity(ref.Nouns) > 0
	f.supplied = a.IsID(o.Nouns) && slices.Contains(ref.Makers, o.Maker)
	if o.Gone() && !f.opaque {
		f.proof = Unproven // its id may have been given out again
	}
	if o.Origin == Inner {
		// The id of some other object, held by an inner one, is not inner.
		f.refuted = a.IsKey && !f.identifies && a.Name != ref.Want.Name
	}
	if isWord := !f.identifies && !a.IsKey && !IsNumeral(a.Text); isWord && o.Origin == Made && (f.inside || isAnchor(o, outer)) {
		f.object, f.inside = Inner, true // a word that came with it, such as the name of its first branch
	}
	if ref.Kind == nil {
		return f
	}
	route := l.routes[route{ref.Kind, o.Collection}]
	via := strings.TrimPrefix(a.Path, Former)
	f.home = o.Collection == ref.Kind.Collection || o.Maker != nil && ref.Kind.Getter == nil && slices.ContainsFunc(o.Maker.Undoers(), func(op *resource.Op) bool {
		return op.OnItem() && op.Target().Kind == ref.Kind
	})
	f.proven = route.Proven == via
	f.refuted = f.refuted || slices.Contains(route.Refuted, via) || route.Proven != "" && Find(o.Attrs(), route.Proven) != nil
	// Away from home, a path with objects of its own may count them apart.
	borrows := ref.Kind.Getter == nil && ref.Kind.Lister == nil && !ref.HasOwnMaker() && len(o.Nouns) > 0 && slices.Contains(ref.Want.Stem, o.Nouns[0])
	f.kindred = f.home || f.kindred && (o.Origin == Existing || borrows || Anchor(outer) != nil && (ref.Link || f.inside))
	return f
}

// isSecondID reports whether an attribute such as site_id stands beside a plain id. Whatever the
// object is taken to be called, that may be another's id, until a read shows the object by it.
func isSecondID(o *Object, a *Attr) bool {
	return a.IsKey && len(a.Stem) > 0 && !a.Declared && a.Token == "" && slices.ContainsFunc(o.Attrs(), func(id Attr) bool {
		return id.IsID(nil) && id.Text != a.Text
	})
}

// wasTaken reports whether a list showed a value as the key of an existing row before an object was made.
// A small number counts only in a list of the very kind that is asked for.
func (l *Ledger) wasTaken(text string, o *Object, ref *resource.Ref, outer []Binding) bool {
	const sameKind = 8
	opaque := IsOpaque(text)
	return o.Birth != nil && (opaque || Anchor(outer) == nil) && slices.ContainsFunc(l.keys[strings.ToLower(text)], func(c *column) bool {
		if !opaque && (len(c.scope) > 0 || c.Nouns.Affinity(ref.Nouns) < sameKind) {
			return false
		}
		r, isRow := c.rows[text]
		return isRow && r.seen.Before(o.Birth.Started)
	})
}

func isAnchor(o *Object, outer []Binding) bool {
	return slices.ContainsFunc(outer, func(b Binding) bool { return b.Object == o && b.Origin == Made })
}

// takes reports whether an attribute is the one of an object that a reference asks
// for: the one that it names or, if it names none, the object's only number or any of its names.
func takes(ref *resource.Ref, o *Object, a *Attr) bool {
	attrs := o.Attrs()
	switch {
	case a.Declared || ref.Want.Names(a.Attr, o.Nouns) || !IsNumeral(a.Text):
		return true
	case slices.ContainsFunc(attrs, func(other Attr) bool { return ref.Want.Names(other.Attr, o.Nouns) }):
		return false
	case lexicon.Counts.Has(ref.Want.Handle) && slices.ContainsFunc(attrs, func(other Attr) bool { return other.Key && lexicon.Counts.Has(other.Handle) }):
		return lexicon.Counts.Has(a.Handle)
	}
	return a.IsID(o.Nouns) || !slices.ContainsFunc(attrs, func(other Attr) bool { return other.Key && other.Text != a.Text && IsNumeral(other.Text) })
}

// Holds reports whether an object of the run already has a value in a property
// of this name, so that sending it back changes nothing.
func (l *Ledger) Holds(o *Object, name string, value any) bool {
	held := false
	schema.Walk(l.Doc(o), func(_, property string, there any) {
		held = held || property == name && schema.Equal(there, value)
	})
	return held
}
