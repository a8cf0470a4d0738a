package ledger

import (
	"cmp"
	"slices"
	"strconv"

	"assay/internal/catalog"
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

// same reports whether two bindings are of one object.
func same(a, b Binding) bool {
	return a.Object != nil && a.Object == b.Object ||
		a.Slot != nil && b.Slot != nil && a.Slot.Kind == b.Slot.Kind &&
			slices.EqualFunc(a.Values, b.Values, func(x, y any) bool { return wire.Text(x) == wire.Text(y) })
}

// rivals reports whether two bindings are of one sort, so that an object under
// the one cannot be under the other.
func rivals(a, b Binding) bool {
	if a.Slot != nil && b.Slot != nil {
		return a.Slot.Kind == b.Slot.Kind
	}
	return a.Object != nil && b.Object != nil && a.Object.Nouns.Affinity(b.Object.Nouns) > 8
}

// kinship scores how closely an object belongs with the outer bindings of a
// path. It is not ok if the object lives under other parents than they name.
func kinship(o *Object, outer []Binding) (score int, ok bool) {
	for _, parent := range o.Scope {
		for _, b := range outer {
			switch {
			case same(parent, b):
				score += scoreParent
			case rivals(parent, b):
				return 0, false
			case b.Object != nil && slices.ContainsFunc(b.Object.Scope, func(uncle Binding) bool { return same(parent, uncle) }):
				score += scoreSibling
			case b.Object != nil && slices.ContainsFunc(b.Object.Scope, func(uncle Binding) bool { return rivals(parent, uncle) }):
				score -= 2 * scoreParent
			}
		}
	}
	return score, true
}

// Candidates returns ways to fill a slot under the outer bindings, best first.
// Held objects are the caller's own to use, and come before all others.
func (l *Ledger) Candidates(op *resource.Op, slot *resource.Slot, outer []Binding, held []*Object) []Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	var candidates []Binding
	if values, ok := l.givenValues(slot); ok {
		candidates = append(candidates, Binding{Slot: slot, Values: values, Origin: Given, Score: scoreGiven})
	}
	for _, o := range l.related(slot.Nouns, slot.Want(len(slot.Params)-1), held) {
		kin, ok := kinship(o, outer)
		if !ok {
			continue
		}
		home, affinity := o.Collection == slot.Kind.Collection, o.Nouns.Affinity(slot.Nouns)
		score := kin + o.Origin.score() + scoreAffinity*affinity + liveliness(o, op)
		if affinity > 0 {
			score += scoreNoun
		}
		if o.alias {
			score -= scoreAlias
		}
		switch {
		case home:
			score += scoreHome
		case o.Tie, len(outer) > 0 && kin < scoreParent && !slot.Link && (o.Origin != Made || slot.HasOwnMaker()) && len(o.Scope) > 0:
			continue
		case slices.Contains(slot.Makers, o.Maker):
			score += scoreHome
		}
		if o.Self {
			score += scoreSelf
		}
		if slices.Contains(held, o) && (home || affinity > 0) {
			score += scoreHeld
		}
		for i, b := range l.addressesOf(slot, o, outer) {
			if b.Score >= resource.FitNamed || home || affinity > 0 && b.Score >= resource.FitHandle {
				b.Score += score - i*scoreFirstGuess
				candidates = append(candidates, b)
			}
		}
	}
	return best(candidates)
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
	seen, sorts := map[string]bool{}, map[string]int{}
	var first, rest []Binding
	for _, b := range candidates {
		key, sort := listKey("", []Binding{b}), b.via
		if b.Object != nil {
			sort += b.Object.Collection + strconv.Itoa(int(b.Object.Origin))
		}
		if seen[key] {
			continue
		}
		seen[key] = true
		if sorts[sort]++; sorts[sort] <= 3 {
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

// Resolve says which objects the path of a request names, and whose they are.
func (l *Ledger) Resolve(op *resource.Op, in catalog.Input) []Binding {
	l.mu.Lock()
	defer l.mu.Unlock()
	scope := make([]Binding, 0, len(op.Slots))
	for _, slot := range op.Slots {
		b := Binding{Slot: slot}
		for _, p := range slot.Params {
			b.Values = append(b.Values, in.Params[p.Key()])
		}
		scope = append(scope, l.resolve(b, scope))
	}
	return scope
}

func (l *Ledger) resolve(asked Binding, outer []Binding) Binding {
	slot, last := asked.Slot, wire.Text(asked.Values[len(asked.Values)-1])
	found, foundRank := asked, -1
	for _, o := range l.byValue[last] {
		home, affinity := o.Collection == slot.Kind.Collection, o.Nouns.Affinity(slot.Nouns)
		kin, ok := kinship(o, outer)
		if !ok || !home && affinity == 0 && kin < scoreParent || !home && o.Tie {
			continue
		}
		for _, b := range l.addressesOf(slot, o, outer) {
			rank := int(b.Origin)*100 + affinity
			if home {
				rank += 50
			}
			if !o.Gone() {
				rank += 25
			}
			if same(b, asked) && rank >= foundRank && (home || affinity > 0 || b.Score >= resource.FitNamed) {
				found, foundRank = b, rank
			}
		}
	}
	given, _ := l.givenValues(slot)
	switch {
	case l.unique(last):
		found.Origin = Made
	case found.Origin < Given && same(Binding{Slot: slot, Values: given}, asked):
		found.Origin = Given
	case found.Origin == Example && l.isExisting(slot.Nouns, last):
		found.Origin = Existing
	}
	return found
}
