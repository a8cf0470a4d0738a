package explore

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/session"
	"assay/internal/session/ledger"
)

var errNoDelete = errors.New("the API has no way to delete it")

// Delete removes an object of the run, or says why it could not.
func (x *Explorer) Delete(ctx context.Context, o *ledger.Object) error {
	failure := errNoDelete
	vanished := false
	x.identify(ctx, o)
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
		case t.Status == http.StatusGone, t.Status == http.StatusNotFound && x.finds(c.Op, o):
			vanished = true
		case t.Status == 0:
			return t.Exchange.Err
		default:
			failure = fmt.Errorf("%s %s", c.Op.Name(), t.Outcome())
		}
	}
	if vanished && errors.Is(failure, errNoDelete) {
		o.Forget()
		x.unjournal(ctx, undoID(o))
		return nil
	}
	return failure
}

// finds reports whether a delete is known to look where an object is, so that a 404 means that it has gone.
func (x *Explorer) finds(op *resource.Op, o *ledger.Object) bool {
	return o.Maker == nil || x.pace(op) > 0 || x.Ledger.Addressed(o) || op.OnItem() && x.Ledger.Proven(op.Target(), o)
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
		c.Input = resource.Place{In: p.In, Path: p.Name}.Set(c.Input, values[there[i].Name])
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
	value, _ := c.Op.Subject().Get(c.Input)
	if list, ok := value.([]any); ok && len(list) == 1 {
		value = list[0]
	}
	return x.Ledger.Refers(c.Op.Subject(), value, c.Scope) == o
}

func (x *Explorer) undoers(o *ledger.Object) []*resource.Op {
	undoers := x.Model.UndoersIn(o.Collection)
	if o.Maker != nil {
		undoers = o.Maker.Undoers()
		// Only a name of its own tells a copy from the original, handed back.
		if o.Maker.Copies() && (o.Tie || !x.Ledger.Coined(o)) {
			return nil
		}
	}
	return x.filter(undoers, func(op *resource.Op, _ *state) bool { return x.Callable(op) })
}

// Indelible reports whether the API has refused every delete of a create's objects.
func (x *Explorer) Indelible(create *resource.Op) bool {
	if len(create.Undoers()) == 0 {
		return false
	}
	last := x.Failure(create.Undoers()[0])
	return last != nil && !last.Guessed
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
			return x.label(o, Case{Op: op, Scope: paths[0]})
		}
	}
	return x.label(o, Case{Op: o.Maker})
}

// label names an object by the path of its delete if that names it, and else by where it was made.
func (x *Explorer) label(o *ledger.Object, undo Case) string {
	if undo.Op.OnItem() && undo.Scope != nil {
		return x.Session.Redactor().Text(spell(undo.Op, undo.Scope))
	}
	path, _, _ := strings.Cut(o.Birth.Request.Target, "?")
	return x.Session.Redactor().Text(path + ": " + x.Ledger.Describe(o))
}
