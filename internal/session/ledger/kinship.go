package ledger

import (
	"slices"

	"assay/internal/resource"
	"assay/internal/session/wire"
)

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

// Anchor returns the innermost of the bindings that is the run's own, or nil.
func Anchor(scope []Binding) *Binding {
	for i, b := range slices.Backward(scope) {
		if b.Origin == Made {
			return &scope[i]
		}
	}
	return nil
}

// Parents returns the bindings of a path that a create puts its object under.
func Parents(create *resource.Op, scope []Binding) []Binding {
	if create.Names && len(scope) == len(create.Slots) {
		return scope[:len(scope)-1]
	}
	return scope
}

// Under reports whether an object may lie under the outer bindings of a path.
func Under(o *Object, outer []Binding) bool {
	_, ok := kinship(o, outer)
	return ok
}
