package explore

import (
	"context"
	"slices"

	"assay/internal/resource"
	"assay/internal/session/ledger"
)

// needsCurrent reports whether a request is built from what its target is now.
func needsCurrent(op *resource.Op, r recipe) bool {
	return op.Effect != resource.Read && op.Effect != resource.Create && (r.echo ||
		slices.ContainsFunc(op.Fields(op.Media(r.media), 1), func(f *resource.Field) bool {
			return f.Version && (f.Required || r.rules[f.Place].include)
		}))
}

// current reads what a write is about to change, or returns nil.
func (x *Explorer) current(ctx context.Context, c Case) *Trial {
	getter := c.Op.Peer(resource.Read)
	if getter == nil && c.Op.Target() != nil {
		getter = c.Op.Target().Kind.Getter
	}
	if t := x.ReadAt(ctx, getter, c); t.OK() {
		return t
	}
	return nil
}

// ReadAt sends a read with the path values of another case, as far as it has
// slots for them. It returns nil if the read cannot be sent.
func (x *Explorer) ReadAt(ctx context.Context, read *resource.Op, c Case) *Trial {
	return x.readAs(ctx, read, c, Variant{})
}

func (x *Explorer) readAs(ctx context.Context, read *resource.Op, c Case, v Variant) *Trial {
	if !x.Callable(read) || len(read.Slots) > len(c.Scope) {
		return nil
	}
	scope := slices.Clone(c.Scope[:len(read.Slots)])
	for i := range scope {
		if scope[i].Slot == nil || scope[i].Slot.Kind != read.Slots[i].Kind {
			return nil
		}
		scope[i].Slot = read.Slots[i]
	}
	r, _ := x.recipeOf(read)
	r = v.on(r)
	b := builder{Explorer: x, recipe: r, op: read, scope: scope, held: c.Held, generator: x.generator(read, 0)}
	in, err := b.build()
	if err != nil {
		return nil
	}
	t, _ := x.Send(ctx, Case{Op: read, Input: in, As: c.As, Scope: scope, Held: c.Held, Setup: c.Setup, recipe: r})
	return t
}

// Getters returns the reads that may show an object of the run, its own first.
func Getters(o *ledger.Object) []*resource.Op {
	if o == nil || o.Maker == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.Maker.Getters()), func(op *resource.Op) bool { return o.Tie && op.Collection != o.Collection })
}

// Read asks the API for an object that the run created. It returns nil if there
// is no way to.
func (x *Explorer) Read(ctx context.Context, o *ledger.Object) *Trial {
	const guesses = 3
	var last *Trial
	for _, getter := range Getters(o) {
		if !x.Callable(getter) {
			continue
		}
		paths := x.pathsTo(getter, o)
		for _, path := range paths[:min(len(paths), guesses)] {
			t := x.ReadAt(ctx, getter, Case{Scope: path, Held: []*ledger.Object{o}})
			// A 200 may be about another object with the same number.
			if t.OK() && x.Ledger.Resolve(getter, t.Input)[len(path)-1].Origin == ledger.Made {
				return t
			}
			if last == nil && !t.OK() {
				last = t
			}
			if x.Ledger.Proven(getter.Target(), o) {
				return last
			}
		}
	}
	return last
}

// pathsTo returns the ways in which an operation's path can name an object, best first.
func (x *Explorer) pathsTo(op *resource.Op, o *ledger.Object) [][]ledger.Binding {
	paths, _ := x.bind(op, family(o), x.generator(op, 0))
	return slices.DeleteFunc(paths, func(path []ledger.Binding) bool {
		return guessed(path[len(path)-1:]) || path[len(path)-1].Object != o || !ledger.Under(o, path[:len(path)-1])
	})
}

// family returns an object and its parents.
func family(o *ledger.Object) []*ledger.Object {
	objects := []*ledger.Object{o}
	for _, b := range o.Scope {
		if b.Object != nil {
			objects = append(objects, b.Object)
		}
	}
	return objects
}
