package ledger

import (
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
