package explore

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"assay/internal/resource"
	"assay/internal/session"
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
			x.ReadAt(ctx, create.Peer(resource.Read), Case{Scope: r.path})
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

var errNoDelete = errors.New("the API has no way to delete it")

// Delete removes an object of the run, or says why it could not.
func (x *Explorer) Delete(ctx context.Context, o *ledger.Object) error {
	failure := errNoDelete
	vanished := false
	for c := range x.undoings(o, func(c Case) *Trial { return x.current(ctx, c) }) {
		t, err := x.Send(ctx, c)
		if moved, ok := x.moved(t); ok {
			t, err = x.Send(ctx, moved)
		}
		if t != nil && !t.OK() && t.Status != http.StatusNotFound {
			if mended, ok := x.repair(t); ok {
				t, err = x.attempt(ctx, order{op: c.Op, recipe: mended, held: c.Held}, nil)
			}
		}
		switch {
		case t == nil:
			failure = err
		case t.OK():
			o.Forget()
			x.unjournal(ctx, undoID(o))
			return nil
		case t.Status == http.StatusNotFound || t.Status == http.StatusGone:
			vanished = true
		case t.Status == 0:
			return t.Exchange.Err
		default:
			failure = fmt.Errorf("%s answered %d %s", c.Op.Name(), t.Status, t.Message())
		}
	}
	if vanished && errors.Is(failure, errNoDelete) {
		o.Forget()
		x.unjournal(ctx, undoID(o))
		return nil
	}
	return failure
}

// moved returns a delete as redirected to another name of the run's. A refused
// update may still have renamed its object.
func (x *Explorer) moved(t *Trial) (Case, bool) {
	if t == nil || t.Status/100 != 3 || !t.Op.OnItem() {
		return Case{}, false
	}
	to, values := x.Ledger.Locate(t.Exchange)
	if to == nil || !slices.Contains(to.Peers(), t.Op) {
		return Case{}, false
	}
	c, there, here := t.Case, to.Target().Params, t.Op.Target().Params
	for i, p := range here {
		c.Input = Put(c.Input, resource.Place{In: p.In, Path: p.Name}, values[there[i].Name])
	}
	return c, x.Ledger.Tagged(values[there[len(there)-1].Name])
}

// undoings yields the requests that may delete an object, the likeliest first.
// Current reads the object, for a delete that must quote its version.
func (x *Explorer) undoings(o *ledger.Object, current func(Case) *Trial) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		const guesses = 2
		for _, op := range x.undoers(o) {
			r, _ := x.recipeOf(op)
			r.fresh, r.freshRefs, r.after = false, false, nil
			var paths [][]ledger.Binding
			if op.OnItem() {
				paths = x.pathsTo(op, o)
			} else {
				paths, _ = x.bind(op, family(o), x.generator(op, 0))
				paths = paths[:min(len(paths), 1)]
			}
			for _, path := range paths[:min(len(paths), guesses)] {
				c := Case{Op: op, Scope: path, Held: family(o), As: ownerOf(o), recipe: r}
				b := builder{Explorer: x, recipe: r, op: op, scope: path, held: c.Held, generator: x.generator(op, 0)}
				if needsCurrent(op, r) {
					b.current = current(c)
				}
				var err error
				if c.Input, err = b.build(); err == nil && x.deletesOnly(c, o) && !yield(c) {
					return
				}
			}
		}
	}
}

// deletesOnly reports whether a delete surely names an object and nothing else,
// which must hold even where the write policy allows anything.
func (x *Explorer) deletesOnly(c Case, o *ledger.Object) bool {
	if c.Op.OnItem() {
		return c.Scope[len(c.Scope)-1].Origin == ledger.Made
	}
	value, _ := At(c.Input, c.Op.Subject().Place)
	if list, ok := value.([]any); ok && len(list) == 1 {
		value = list[0]
	}
	return x.Ledger.Refers(c.Op.Subject(), value, c.Scope) == o
}

func (x *Explorer) undoers(o *ledger.Object) []*resource.Op {
	var undoers []*resource.Op
	if o.Maker != nil {
		undoers = o.Maker.Undoers()
	} else {
		undoers = x.Model.UndoersIn(o.Collection)
	}
	return x.filter(undoers, func(op *resource.Op, _ *state) bool { return x.Callable(op) })
}

// ownerOf is the user who can delete an object.
func ownerOf(o *ledger.Object) session.As {
	if o.Maker != nil && o.Birth.As == session.Other && ledger.Anchor(o.Scope) == nil {
		return session.Other
	}
	return session.Main
}

// describe names an object so that a person can find it.
func (x *Explorer) describe(o *ledger.Object) string {
	for _, op := range o.Maker.Undoers() {
		if !op.OnItem() {
			continue
		}
		if paths := x.pathsTo(op, o); len(paths) > 0 {
			return x.Session.Redactor().Text(spell(op, paths[0]))
		}
	}
	path, _, _ := strings.Cut(o.Birth.Request.Target, "?")
	return x.Session.Redactor().Text(path + ": " + x.Ledger.Describe(o))
}
