package explore

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"assay/internal/resource"
	"assay/internal/session/ledger"
)

// stage orders operations by how much they take away from the others.
type stage int

const (
	looking    stage = iota // reads
	building                // creates
	changing                // updates and actions
	disrupting              // deletes, and what else leaves its target unfit
	risking                 // what the policy would hold back, had the user not released it
	ending                  // what may end the session
)

func (x *Explorer) stage(op *resource.Op) stage {
	switch {
	case op.Effect == resource.Read:
		return looking
	case op.EndsSession && !slices.ContainsFunc(op.Slots, func(s *resource.Slot) bool { return len(s.Makers) > 0 }):
		return ending
	case x.Policy.Released(op):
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
func (x *Explorer) Order() []*resource.Op {
	ops := x.withSuppliers(x.Ops(), false)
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
			if op.Effect == resource.Create && op.Peer(resource.Read) != nil {
				need(op.Peer(resource.Read)) // to know what was there before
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
	return supplies && (other.Account && other.Effect == resource.Read || slices.ContainsFunc(op.Fields(preferredMedia(op), 2), func(f *resource.Field) bool {
		return f.Refers() && other.Nouns.Affinity(f.Nouns) > 0
	}))
}

// Reach tries to get a 2xx from every selected operation that is safe to call
// before the checks: parents first, and what takes away last.
func (x *Explorer) Reach(ctx context.Context) {
	ops := x.Order()
	x.reachAmong(ctx, ops)
	if stuck := x.pending(x.Ops(), disrupting); len(stuck) > 0 && len(ops) < len(x.Model.Ops) {
		if wider := x.withSuppliers(stuck, true); slices.ContainsFunc(wider, func(op *resource.Op) bool { return !slices.Contains(ops, op) }) {
			x.reachAmong(ctx, wider)
		}
	}
	x.Ledger.Settle()
}

// Finish tries what may spoil the target for everything else: deletes of shared
// objects, then what the user has released, then what ends the session. Clean is
// called before the last.
func (x *Explorer) Finish(ctx context.Context, clean func()) {
	x.sweep(ctx, x.pending(x.Ops(), risking), true)
	clean()
	for _, op := range x.pending(x.Ops(), ending) {
		if x.stage(op) == ending && !x.Stopped(ctx) {
			x.seek(ctx, op, true)
		}
	}
}

func (x *Explorer) reachAmong(ctx context.Context, ops []*resource.Op) {
	const rounds = 5
	x.sweep(ctx, x.pending(ops, changing), false)
	x.relist(ctx, ops)
	x.sweep(ctx, x.pending(ops, disrupting), false)
	enriched := map[*resource.Op]bool{}
	for range rounds {
		before := x.working(ops)
		if len(x.pending(x.Ops(), disrupting)) == 0 {
			return
		}
		x.enrich(ctx, x.filter(ops, func(op *resource.Op, _ *state) bool {
			due := x.stage(op) == building && x.Works(op) && !enriched[op]
			enriched[op] = enriched[op] || due
			return due
		}))
		x.relist(ctx, ops)
		if x.sweep(ctx, x.pending(ops, disrupting), false); x.working(ops) == before {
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

// sweep tries each operation once more, in waves: an operation starts when those
// that supply it are done. With shared, the deepest go first.
func (x *Explorer) sweep(ctx context.Context, ops []*resource.Op, shared bool) {
	rank := func(op *resource.Op) [3]int {
		if s := x.stage(op); shared {
			return [3]int{int(s), -op.Level}
		} else if s > building {
			return [3]int{int(s)}
		}
		return [3]int{0, op.Level, int(x.stage(op))}
	}
	compare := func(a, b *resource.Op) int {
		first, second := rank(a), rank(b)
		return slices.Compare(first[:], second[:])
	}
	ops = slices.SortedStableFunc(slices.Values(ops), compare)
	for len(ops) > 0 {
		end := 1
		for end < len(ops) && compare(ops[0], ops[end]) == 0 {
			end++
		}
		Each(ctx, x, ops[:end], func(op *resource.Op) { x.seek(ctx, op, shared) })
		ops = ops[end:]
	}
}

// enrich makes objects with more to them than the least, since an operation may
// need a switch that was set at creation, or something that came with it.
func (x *Explorer) enrich(ctx context.Context, creates []*resource.Op) {
	stuck := x.pending(x.Ops(), disrupting)
	creates = slices.DeleteFunc(creates, func(create *resource.Op) bool {
		return len(optionVariants(create)) == 0 || !slices.ContainsFunc(stuck, func(op *resource.Op) bool {
			return x.bearsOn(create, op, true) || create.Nouns.Affinity(op.Nouns) > 0 || len(op.Slots) == 0 && op.Body != nil ||
				slices.ContainsFunc(op.Slots, func(s *resource.Slot) bool { return slices.Contains(s.Makers, create) })
		})
	})
	Each(ctx, x, creates, func(create *resource.Op) {
		sent := map[string]bool{}
		s := sweep{search: &search{tried: sent}, explorer: x}
		for i, variant := range []Variant{{}, Flagged(), Linked(), Full()} {
			o := x.order(create, Wish{Variant: variant})
			o.salt = 0
			if c, err := x.prepare(ctx, o); err != nil || !s.worth(c) || i == 0 {
				continue
			}
			if t, _ := x.achieve(ctx, o, setupTries); t.OK() {
				share(t)
			}
		}
	})
}

// relist reads the lists again, now that there may be more in them.
func (x *Explorer) relist(ctx context.Context, ops []*resource.Op) {
	stuck := x.pending(x.Ops(), disrupting)
	lists := x.filter(ops, func(list *resource.Op, _ *state) bool {
		return list.Method == http.MethodGet && x.Works(list) && slices.ContainsFunc(stuck, func(op *resource.Op) bool { return feeds(list, op) })
	})
	Each(ctx, x, lists, func(list *resource.Op) {
		const parents = 3
		r, _ := x.recipeOf(list)
		paths, _ := x.bind(list, nil, x.generator(list, 0))
		for i, path := range paths[:min(len(paths), parents)] {
			if i == 0 || ledger.Anchor(path) != nil {
				r.path = path
				_, _ = x.attempt(ctx, order{op: list, recipe: r}, nil) // only what the ledger learns counts
			}
		}
	})
}

// feeds reports whether a read may show an object that an operation needs.
func feeds(read, op *resource.Op) bool {
	for i, slot := range op.Slots {
		if !read.OnItem() && read.Nouns.Affinity(slot.Nouns) > 0 || i > 0 && read == op.Slots[i-1].Kind.Getter && len(slot.Makers) == 0 {
			return true
		}
	}
	return !read.OnItem() && slices.ContainsFunc(op.Fields(preferredMedia(op), 1), func(f *resource.Field) bool {
		return f.Refers() && len(read.Nouns) > 0 && slices.Contains(f.Nouns, read.Nouns[0])
	})
}
