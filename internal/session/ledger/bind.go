package ledger

import (
	"cmp"
	"slices"

	"assay/internal/resource"
	"assay/internal/session/wire"
)

// What makes a candidate likelier to work, and safer to use.
const (
	scoreHeld       = 2000
	scoreGiven      = 1000
	scoreNoun       = 200
	scoreAlias      = 400
	scoreHome       = 200
	scoreAffinity   = 15
	scoreMention    = 150
	scoreParent     = 60
	scoreSibling    = 25
	scoreSelf       = 100
	scoreFirstGuess = 40
)

func (o Origin) score() int {
	return [...]int{Example: 100, Existing: 0, Given: 0, Inner: 150, Made: 250}[o]
}

// Candidates returns ways to fill a slot under the outer bindings, best first.
// Held objects are the caller's own to use, and come before all others.
func (l *Ledger) Candidates(op *resource.Op, slot *resource.Slot, outer []Binding, held []*Object) []Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	candidates := l.addresses(op, slot, outer, held, l.related(slot.Nouns, slot.Want(len(slot.Params)-1), held))
	if values, ok := l.givenValues(slot); ok {
		candidates = slices.Insert(candidates, 0, Binding{Slot: slot, Values: values, Origin: Given, Score: scoreGiven})
	}
	return best(candidates)
}

// HeldCandidates returns just those of [Ledger.Candidates] that come first for being held.
func (l *Ledger) HeldCandidates(op *resource.Op, slot *resource.Slot, outer []Binding, held []*Object) []Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	return best(l.addresses(op, slot, outer, held, slices.DeleteFunc(slices.Clone(held), func(o *Object) bool { return !suits(o, slot) })))
}

// suits reports whether an object is of the sort that a slot names.
func suits(o *Object, slot *resource.Slot) bool {
	return o.Collection == slot.Kind.Collection || o.Nouns.Affinity(slot.Nouns) > 0
}

// addresses returns the ways in which the best few objects of each sort fill a slot.
func (l *Ledger) addresses(op *resource.Op, slot *resource.Slot, outer []Binding, held, objects []*Object) []Binding {
	const perSort = 6
	type rated struct {
		*Object
		score int
	}
	ranking := make([]rated, 0, len(objects))
	for _, o := range objects {
		if score, ok := rate(o, op, slot, outer, held); ok {
			ranking = append(ranking, rated{o, score})
		}
	}
	slices.SortStableFunc(ranking, func(a, b rated) int { return cmp.Compare(b.score, a.score) })
	// Once an object of the run has been read at such a path, namesakes from elsewhere are not worth a request.
	proven := func(o rated) bool { return l.proven(slot, o.Object) }
	if !slot.Link && slices.ContainsFunc(ranking, func(o rated) bool { return o.Collection == slot.Kind.Collection && o.Maker != nil && proven(o) }) {
		ranking = slices.DeleteFunc(ranking, func(o rated) bool {
			return o.Collection != slot.Kind.Collection && !proven(o) && !slices.Contains(slot.Makers, o.Maker) && !slices.Contains(held, o.Object)
		})
	}
	var bindings []Binding
	counts, mentioned := map[sort]int{}, map[string]bool{}
	for _, o := range ranking {
		home, affinity := o.Collection == slot.Kind.Collection, o.Nouns.Affinity(slot.Nouns)
		kind := sort{collection: o.Collection, origin: o.Origin}
		if counts[kind] == perSort {
			continue
		}
		// Objects of other sorts only mention the value, and mostly the same one.
		if fits := l.fittings(o.Object, slot.Want(len(slot.Params)-1)); len(fits) == 0 || !home && affinity == 0 && mentioned[fits[0].text] {
			continue
		}
		before := len(bindings)
		for i, b := range l.addressesOf(slot, o.Object, outer) {
			if b.Score >= resource.FitNamed || home || affinity > 0 && b.Score >= resource.FitHandle {
				b.Score += o.score - i*scoreFirstGuess
				bindings, mentioned[wire.Text(b.Values[len(b.Values)-1])] = append(bindings, b), true
			}
		}
		if len(bindings) > before {
			counts[kind]++
		}
	}
	return bindings
}

// sort is what candidates that would fare alike have in common.
type sort struct {
	collection, via string
	origin          Origin
}

// rate scores an object for a slot. It is not ok if the object cannot be meant.
func rate(o *Object, op *resource.Op, slot *resource.Slot, outer []Binding, held []*Object) (score int, ok bool) {
	kin, ok := kinship(o, outer)
	if !ok {
		return 0, false
	}
	affinity := o.Nouns.Affinity(slot.Nouns)
	switch {
	case o.Collection == slot.Kind.Collection:
		score += scoreHome
	case o.Tie, len(outer) > 0 && kin < scoreParent && !slot.Link && (o.Origin != Made || slot.HasOwnMaker()) && len(o.Scope) > 0:
		return 0, false
	case slices.Contains(slot.Makers, o.Maker):
		score += scoreHome
	}
	if affinity > 0 {
		score += scoreNoun
	}
	if o.alias {
		score -= scoreAlias
	}
	if o.Self {
		score += scoreSelf
	}
	if slices.Contains(held, o) && suits(o, slot) {
		score += scoreHeld
	}
	return score + kin + o.Origin.score() + scoreAffinity*affinity + liveliness(o, op), true
}

// liveliness favours the objects that have had the most done to them, and above
// all what the operation's neighbours do: a pin before an unpin.
func liveliness(o *Object, op *resource.Op) int {
	const most, neighbour = 20, 30
	score := min(len(o.touched), most) + min(o.merit, most)*3
	if slices.ContainsFunc(o.touched, func(done *resource.Op) bool { return done != op && done.Near(op) }) {
		score += neighbour
	}
	return score
}

// best sorts candidates and drops those that repeat the values of a better one.
// So that the first few differ, the fourth of a sort comes after the first of others.
func best(candidates []Binding) []Binding {
	slices.SortStableFunc(candidates, func(a, b Binding) int { return cmp.Compare(b.Score, a.Score) })
	seen, sorts := map[string]bool{}, map[sort]int{}
	var first, rest []Binding
	for _, b := range candidates {
		key, kind := listKey("", []Binding{b}), sort{via: b.via}
		if b.Object != nil {
			kind.collection, kind.origin = b.Object.Collection, b.Object.Origin
		}
		if seen[key] {
			continue
		}
		seen[key] = true
		if sorts[kind]++; sorts[kind] <= 3 {
			first = append(first, b)
		} else {
			rest = append(rest, b)
		}
	}
	return append(first, rest...)
}

// related returns the usable objects that are called one of the nouns or have
// an attribute of the wanted name, oldest first.
func (l *Ledger) related(nouns resource.Nouns, want resource.Want, held []*Object) []*Object {
	objects := slices.Clone(held)
	gather := func(index []*Object) {
		for _, o := range index {
			if o.usable(held) {
				objects = append(objects, o)
			}
		}
	}
	for _, noun := range nouns {
		gather(l.byNoun[noun])
	}
	for _, name := range want.Distinct() {
		gather(l.byName[name])
	}
	slices.SortFunc(objects, func(a, b *Object) int { return cmp.Compare(a.Number, b.Number) })
	return slices.Compact(objects)
}

func (l *Ledger) givenValues(slot *resource.Slot) ([]any, bool) {
	var values []any
	for _, p := range slot.Params {
		names := []string{p.Name}
		for _, noun := range slot.Kind.Nouns {
			names = append(names, noun+p.Name)
		}
		slices.Reverse(names)
		value, ok := l.Given(p.Schema, names...)
		if !ok {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}
