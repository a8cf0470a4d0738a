package explore

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"assay/internal/resource"
)

// stage orders operations by how much they take away from the others.
type stage int

const (
	looking    stage = iota // reads
	building                // creates
	changing                // updates and actions
	disrupting              // deletes, and what else leaves its target unfit
	risking                 // deletes and actions that go only because the user has released them
	ending                  // what may end the session
)

func (x *Explorer) stage(op *resource.Op) stage {
	switch {
	case op.Effect == resource.Read:
		return looking
	case op.EndsSession && !slices.ContainsFunc(op.Slots, func(s *resource.Slot) bool { return len(s.Makers) > 0 }):
		return ending
	case x.Policy.Released(op) && (op.Disrupts || op.Effect == resource.Action):
		return risking
	case op.Effect == resource.Create:
		return building
	case op.Disrupts:
		return disrupting
	}
	return changing
}

// Order returns the operations that a run may call, in the order in which it
// first tries them: the selected ones, and those that set them up.
func (x *Explorer) Order() []*resource.Op { return x.inOrder(x.withSuppliers(x.Ops(), false)) }

func (x *Explorer) inOrder(ops []*resource.Op) []*resource.Op {
	slices.SortStableFunc(ops, func(a, b *resource.Op) int {
		return cmp.Or(cmp.Compare(max(x.stage(a), building), max(x.stage(b), building)), cmp.Compare(a.Level, b.Level), cmp.Compare(x.stage(a), x.stage(b)))
	})
	return ops
}

// withSuppliers adds to some operations those that supply their values. Widely,
// it adds whatever creates or lists something under the same parents.
func (x *Explorer) withSuppliers(ops []*resource.Op, widely bool) []*resource.Op {
	needed := map[*resource.Op]bool{}
	var need func(ops ...*resource.Op)
	need = func(ops ...*resource.Op) {
		for _, op := range ops {
			if op == nil || needed[op] {
				continue
			}
			needed[op] = true
			need(op.Needs...)
			need(firstRecipe(op).after)
			for _, slot := range op.Slots {
				need(slot.Kind.Lister)
			}
			if makers, _ := x.targetMakers(op); op.Subject() != nil {
				need(makers...)
			}
			if op.Effect == resource.Create {
				need(x.Model.Lists(op)...) // to know what was there before
			}
		}
	}
	need(ops...)
	for _, other := range x.Model.Ops {
		supplies := other.Effect == resource.Create || other.Effect == resource.Read && !other.OnItem()
		if widely && slices.ContainsFunc(ops, func(op *resource.Op) bool { return x.bearsOn(other, op, supplies) }) {
			need(other)
		}
	}
	return x.filter(x.Model.Ops, func(op *resource.Op, s *state) bool { return needed[op] && (s.selected || x.Callable(op)) })
}

// bearsOn reports whether one operation may bring about what another needs.
func (x *Explorer) bearsOn(other, op *resource.Op, supplies bool) bool {
	if len(op.Slots) > 0 && len(other.Slots) > 0 {
		return other.Slots[0].Kind == op.Slots[0].Kind && supplies || other.Target().Kind == op.Target().Kind && other.Effect != resource.Delete
	}
	return supplies && (other.Account && other.Effect == resource.Read || slices.ContainsFunc(op.Fields(preferredMedia(op), fullDepth), func(f *resource.Field) bool {
		return f.Refers() && other.Nouns.Affinity(f.Nouns) > 0
	}))
}

// Patience says how long a run comes back to the operations that are not reached
// at first. The second round gains much, and the later ones little.
type Patience struct{ Second, Later context.Context }

// Reach tries to get a 2xx from every selected operation that is safe to call
// before the checks: parents first, and what takes away last.
func (x *Explorer) Reach(ctx context.Context, patience Patience) {
	defer x.Ledger.Settle()
	x.reachHarmlessly(ctx, patience)
	if x.Policy.Releases() {
		x.sweep(ctx, x.pending(x.Order(), changing), effort{guesses: 4})
	}
	x.tidy(ctx)
}

// reachHarmlessly does what the default write policy allows, whatever the user has released.
func (x *Explorer) reachHarmlessly(ctx context.Context, patience Patience) {
	defer x.Policy.Restrain()()
	ops := x.Order()
	x.reachAmong(ctx, patience, ops)
	// A run of a few operations may need more set-up than their paths show.
	for len(x.pending(x.Ops(), disrupting)) > 0 && !x.Stopped(ctx) {
		wider := x.withSuppliers(x.pending(ops, disrupting), true)
		if !slices.ContainsFunc(wider, func(op *resource.Op) bool { return !slices.Contains(ops, op) }) {
			break
		}
		ops = x.inOrder(x.withSuppliers(append(wider, ops...), false))
		x.reachAmong(ctx, patience, ops)
	}
}

// UseUp tries the deletes and the like that are still unreached on the objects
// that all operations share. Only [Explorer.Risk] and the clean-up may follow it.
func (x *Explorer) UseUp(ctx context.Context) { x.finish(ctx, disrupting) }

// Risk tries the deletes and actions that go only because the user has released them.
func (x *Explorer) Risk(ctx context.Context) { x.finish(ctx, risking) }

// EndSession tries what may end the session. It follows the clean-up.
func (x *Explorer) EndSession(ctx context.Context) { x.finish(ctx, ending) }

// finish tries the operations of a stage, children first. Only released ones
// overlap, since the others may take away what the next one needs.
func (x *Explorer) finish(ctx context.Context, last stage) {
	ops := slices.DeleteFunc(x.pending(x.Ops(), last), func(op *resource.Op) bool { return x.stage(op) != last })
	slices.SortStableFunc(ops, func(a, b *resource.Op) int { return cmp.Compare(b.Level, a.Level) })
	for len(ops) > 0 {
		n := 1
		for last == risking && n < len(ops) && ops[n].Level == ops[0].Level {
			n++
		}
		Each(ctx, x, ops[:n], func(op *resource.Op) { x.seek(ctx, op, effort{guesses: 3, shared: true}) })
		ops = ops[n:]
	}
}

// reachAmong sweeps over operations, ever more patiently, for as long as that pays.
func (x *Explorer) reachAmong(ctx context.Context, patience Patience, ops []*resource.Op) {
	x.sweep(ctx, x.pending(ops, disrupting), effort{guesses: 2})
	ctx = patience.Second
	for round, guesses := range []int{4, 6, 8, 8, 8} {
		before, stuck := x.working(ops), x.pending(x.Ops(), disrupting)
		if len(stuck) == 0 {
			return
		}
		if round > 0 {
			ctx = patience.Later
			creates := x.filter(ops, func(create *resource.Op, s *state) bool {
				due := !s.search.enriched && x.stage(create) == building && x.Works(create) &&
					slices.ContainsFunc(stuck, func(op *resource.Op) bool { return x.helps(create, op) })
				s.search.enriched = s.search.enriched || due
				return due
			})
			Each(ctx, x, creates, func(create *resource.Op) { x.enrich(ctx, create, Flagged(), Linked(), Full()) })
		}
		x.relist(ctx, ops)
		if x.sweep(ctx, x.pending(ops, disrupting), effort{guesses: guesses}); x.working(ops) == before && round > 1 {
			return
		}
	}
}

func (x *Explorer) working(ops []*resource.Op) int {
	return len(x.filter(ops, func(op *resource.Op, _ *state) bool { return x.Works(op) }))
}

// pending lists the operations, up to a stage, that are still worth trying.
func (x *Explorer) pending(ops []*resource.Op, last stage) []*resource.Op {
	return x.filter(ops, func(op *resource.Op, s *state) bool {
		return x.stage(op) <= last && !x.Works(op) && x.Callable(op) && !s.search.hopeless()
	})
}

// sweep tries each operation once more. One starts when those before it that
// supply it are done, so a slow operation holds up only what depends on it.
func (x *Explorer) sweep(ctx context.Context, ops []*resource.Op, e effort) {
	done := make(map[*resource.Op]chan struct{}, len(ops))
	waits := map[*resource.Op][]chan struct{}{}
	for _, op := range ops {
		for _, first := range x.precursors(op) {
			if finished, ok := done[first]; ok {
				waits[op] = append(waits[op], finished)
			}
		}
		done[op] = make(chan struct{})
	}
	ready := func(op *resource.Op) bool {
		return !slices.ContainsFunc(waits[op], func(finished chan struct{}) bool {
			select {
			case <-finished:
				return false
			default:
				return true
			}
		})
	}
	var mu sync.Mutex
	changed := sync.NewCond(&mu)
	queue := slices.Clone(ops)
	Each(ctx, x, ops, func(*resource.Op) {
		mu.Lock()
		i := slices.IndexFunc(queue, ready)
		for ; i < 0; i = slices.IndexFunc(queue, ready) {
			changed.Wait()
		}
		op := queue[i]
		queue = slices.Delete(queue, i, i+1)
		mu.Unlock()
		defer func() {
			mu.Lock()
			defer mu.Unlock()
			close(done[op])
			changed.Broadcast()
		}()
		x.seek(ctx, op, e)
		if x.stage(op) == building && x.Works(op) && x.isParent(op) {
			x.enrich(ctx, op, Flagged())
		}
	})
}

// precursors lists the operations that had better be tried before one.
func (x *Explorer) precursors(op *resource.Op) []*resource.Op {
	first := append(slices.Clip(op.Needs), firstRecipe(op).after)
	if op.Effect != resource.Read {
		first = append(first, x.Model.Lists(op)...) // to know what was there before
	}
	for _, slot := range op.Slots {
		first = append(first, slot.Kind.Lister)
	}
	if subject := op.Subject(); subject != nil {
		first = append(first, x.Model.Makers(subject.Nouns)...)
	}
	return first
}

// isParent reports whether a create makes top-level objects that others are created under.
func (x *Explorer) isParent(create *resource.Op) bool {
	return slices.ContainsFunc(x.Model.Ops, func(op *resource.Op) bool {
		return op.Effect == resource.Create && len(op.Slots) > 0 && !op.Names && !op.Slots[0].Link && slices.Contains(op.Slots[0].Makers, create)
	})
}
