package explore

import (
	"context"
	"slices"

	"assay/internal/resource"
	"assay/internal/session/ledger"
)

// Discard deletes an object that the caller is done with, or leaves it to the
// clean-up. One that is reusable serves the next caller who asks for a new one.
func (x *Explorer) Discard(ctx context.Context, o *ledger.Object) {
	if !x.Reusable(o) {
		_ = x.Delete(ctx, o)
		return
	}
	s := x.states[o.Maker]
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.spares, o) {
		s.spares = append(s.spares, o)
	}
}

// Reusable reports whether an object is one that nothing deletes, and that is only
// a home for others, as a tenant is. New ones would pile up for good.
func (x *Explorer) Reusable(o *ledger.Object) bool {
	return o.Maker != nil && !o.Shared() && len(o.Scope) == 0 && len(o.Maker.Undoers()) == 0 && x.Model.Hosts(o.Nouns)
}

// takeSpare returns a discarded object of a create, or nil. Until the checks begin,
// nobody needs one to themselves, so a few serve all.
func (x *Explorer) takeSpare(create *resource.Op) (o *ledger.Object) {
	const few = 4
	s := x.states[create]
	if !x.Ledger.Settled() {
		made := slices.DeleteFunc(x.Ledger.Remaining(), func(o *ledger.Object) bool { return o.Maker != create || !x.Reusable(o) })
		if len(made) >= few {
			return made[s.serial.Add(1)%few]
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spares) > 0 {
		o, s.spares = s.spares[0], s.spares[1:]
	}
	return o
}
