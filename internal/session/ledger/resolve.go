package ledger

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/session/wire"
)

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
	for _, o := range slices.Backward(l.byValue[last]) {
		home, affinity := o.Collection == slot.Kind.Collection, o.Nouns.Affinity(slot.Nouns)
		rank := func(origin Origin) int {
			rank := int(origin)*100 + affinity
			if home {
				rank += 50
			}
			if !o.Gone() {
				rank += 25
			}
			return rank
		}
		if rank(o.Origin) <= foundRank || !home && o.Tie {
			continue
		}
		if kin, ok := kinship(o, outer); !ok || !home && affinity == 0 && kin < scoreParent {
			continue
		}
		for _, b := range l.addressesOf(slot, o, outer) {
			if same(b, asked) && rank(b.Origin) > foundRank && (home || affinity > 0 || b.Score >= resource.FitNamed) {
				found, foundRank = b, rank(b.Origin)
			}
		}
	}
	given, _ := l.givenValues(slot)
	switch {
	case l.unique(last), found.Object == nil && l.strays(asked, outer):
		found.Origin = Made
	case found.Origin < Given && same(Binding{Slot: slot, Values: given}, asked):
		found.Origin = Given
	case found.Origin == Example && l.isExisting(slot.Nouns, last):
		found.Origin = Existing
	}
	return found
}

// strays reports whether a binding names a live object of the run by way of
// another parent of the run's. Whether the API counts ids in each parent or
// across them all, that leads to nothing of anyone else's.
func (l *Ledger) strays(asked Binding, outer []Binding) bool {
	if len(outer) == 0 || outer[len(outer)-1].Origin != Made {
		return false
	}
	return slices.ContainsFunc(l.byValue[wire.Text(asked.Values[len(asked.Values)-1])], func(o *Object) bool {
		ours := func(a, b Binding) bool { return same(a, b) || a.Origin == Made && b.Origin == Made }
		return o.Maker != nil && !o.Tie && !o.Gone() && !o.Orphaned() && o.Collection == asked.Slot.Kind.Collection &&
			slices.EqualFunc(o.Scope, outer, ours) &&
			slices.ContainsFunc(l.addressesOf(asked.Slot, o, o.Scope), func(b Binding) bool { return b.Origin == Made && same(b, asked) })
	})
}
