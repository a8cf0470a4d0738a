package explore

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"assay/internal/resource"
	"assay/internal/session/ledger"
	"assay/result"
)

// CleanUp deletes what the run made, children first, and lists what remains.
func (x *Explorer) CleanUp(ctx context.Context) []result.Leftover {
	const passes = 3
	var mu sync.Mutex
	failures := map[*ledger.Object]error{}
	for pass := range passes {
		x.findStrays(ctx)
		remaining := x.Ledger.Remaining()
		stuck := slices.DeleteFunc(slices.Clone(remaining), func(o *ledger.Object) bool { return failures[o] == nil || errors.Is(failures[o], errNoDelete) })
		if len(stuck) > 0 {
			x.turns.alone.Store(true) // the deletes may have been in each other's way
			x.lookInside(ctx, stuck)
			remaining = x.Ledger.Remaining()
		}
		for _, layer := range layers(remaining) {
			Each(ctx, x, layer, func(o *ledger.Object) {
				if parent := ledger.Anchor(o.Scope); x.goesWithParent(o) && (parent == nil || !slices.Contains(stuck, parent.Object)) {
					return
				}
				err := x.Delete(ctx, o)
				mu.Lock()
				defer mu.Unlock()
				failures[o] = err
			})
		}
		if len(x.Ledger.Remaining()) == len(remaining) && pass > 0 {
			break
		}
	}
	var leftovers []result.Leftover
	for _, o := range x.Ledger.Remaining() {
		switch {
		case o.Orphaned(), o.Maker == nil, o.Tie && slices.ContainsFunc(o.Uses, (*ledger.Object).Gone):
			o.Forget()
		case len(o.Scope) > 0 && ledger.Anchor(o.Scope) != nil && ledger.Anchor(o.Scope).Object != nil && ledger.Anchor(o.Scope).Object.Maker != nil:
			// Its parent is listed, and stands for it.
		default:
			reason := "the run ended before it could be deleted"
			if failures[o] != nil {
				reason = failures[o].Error()
			}
			leftovers = append(leftovers, result.Leftover{Operation: o.Maker.Name(), Object: x.describe(o), Reason: reason})
		}
		if o.Gone() || errors.Is(failures[o], errNoDelete) {
			x.unjournal(ctx, undoID(o))
		}
	}
	return leftovers
}

// tidy deletes what was made for single requests and has no parent of the
// run's, so that lists stay short and the clean-up has less to do.
func (x *Explorer) tidy(ctx context.Context) {
	remaining := x.Ledger.Remaining()
	needed := map[*ledger.Object]bool{}
	for _, o := range remaining {
		for _, other := range slices.Concat(family(o)[1:], o.Uses) {
			needed[other] = needed[other] || o.Maker != nil && !o.Orphaned()
		}
	}
	spent := slices.DeleteFunc(remaining, func(o *ledger.Object) bool {
		return o.Maker == nil || o.Shared() || needed[o] || ledger.Anchor(o.Scope) != nil
	})
	Each(ctx, x, spent, func(o *ledger.Object) { x.Discard(ctx, o) })
}

// goesWithParent reports whether an object is left to the delete of another: it
// is a side effect of that one, or is slow to delete and can be reached only
// through it, as a file in a repository is.
func (x *Explorer) goesWithParent(o *ledger.Object) bool {
	const slow = 500 * time.Millisecond
	parent := ledger.Anchor(o.Scope)
	if o.Maker == nil {
		return parent != nil || x.Ledger.Derived(o)
	}
	if parent == nil || parent.Object == nil || parent.Object.Maker == nil || x.deleteTime(o) < slow {
		return false
	}
	return len(parent.Object.Maker.Undoers()) > 0 &&
		!slices.ContainsFunc(o.Maker.Undoers(), func(op *resource.Op) bool { return len(op.Slots) < 2 })
}

// findStrays lists the collections in which a create may have left an object
// without saying so. The ledger knows such an object by its name.
func (x *Explorer) findStrays(ctx context.Context) {
	creates := x.filter(x.Model.Ops, func(op *resource.Op, s *state) bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.doubtful && len(op.Undoers()) > 0
	})
	Each(ctx, x, creates, func(create *resource.Op) {
		if r, works := x.recipeOf(create); works || len(create.Slots) == 0 {
			x.ReadAt(ctx, create.Lister(), Case{Scope: r.path})
		}
	})
}

// lookInside lists what is under objects that refuse to go, which may be why.
func (x *Explorer) lookInside(ctx context.Context, stuck []*ledger.Object) {
	const looked = 8
	Each(ctx, x, stuck[:min(len(stuck), looked)], func(o *ledger.Object) {
		for _, create := range x.Model.Ops {
			list := create.Peer(resource.Read)
			if create.Effect != resource.Create || len(create.Slots) == 0 || create.OnItem() || !x.Works(list) || len(create.Undoers()) == 0 {
				continue
			}
			if paths := x.pathsTo(list, o); len(paths) > 0 {
				x.ReadAt(ctx, list, Case{Scope: paths[0], Held: family(o)})
			}
		}
	})
}

// layers groups objects so that none comes after one that it lives under or refers to.
func layers(objects []*ledger.Object) [][]*ledger.Object {
	heights := map[*ledger.Object]int{}
	byHeight := map[int][]*ledger.Object{}
	for _, o := range objects { // oldest first, so what it needs has its height already
		for _, needed := range slices.Concat(family(o)[1:], o.Uses) {
			heights[o] = max(heights[o], heights[needed]+1)
		}
		byHeight[heights[o]] = append(byHeight[heights[o]], o)
	}
	var ordered [][]*ledger.Object
	for _, height := range slices.Backward(slices.Sorted(maps.Keys(byHeight))) {
		ordered = append(ordered, byHeight[height])
	}
	return ordered
}
