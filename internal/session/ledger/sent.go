package ledger

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/session/wire"
)

// sent is what a write carried.
type sent struct {
	// fresh holds the tokens that no object had before.
	fresh []string
	// references holds the values that may name other objects.
	references []any
	// uses holds the run's objects among those.
	uses []*Object
	// named holds the run's objects whose tokens it had anywhere else.
	named []*Object
}

func (l *Ledger) sentIn(op *resource.Op, scope []Binding, in catalog.Input) sent {
	var s sent
	note := func(value any) {
		token := l.tokenIn(value)
		if owners := l.ownersOf([]any{value}); len(owners) > 0 {
			s.named = append(s.named, owners...)
		} else if token != "" && !slices.Contains(s.fresh, token) {
			s.fresh = append(s.fresh, token)
		}
	}
	if op.Names && !op.Link {
		for _, value := range scope[len(scope)-1].Values {
			note(wire.Text(value))
		}
	}
	op.Walk(in, func(f *resource.Field, value any) bool {
		if !isScalar(value) {
			return true
		}
		if f.Refers() {
			if o, _ := l.referent(f, value, scope); o != nil {
				s.references = append(s.references, value)
				if o.Origin == Made {
					s.uses = append(s.uses, o)
				}
				return false
			}
		}
		note(value)
		return false
	})
	return s
}

// ownersOf returns the objects whose creates brought the tokens in some values into use.
func (l *Ledger) ownersOf(values []any) (owners []*Object) {
	for _, value := range values {
		bearers := l.byToken[l.tokenIn(value)]
		if i := slices.IndexFunc(bearers, func(o *Object) bool { return o.Maker != nil }); i >= 0 {
			owners = append(owners, bearers[i])
		}
	}
	return owners
}
