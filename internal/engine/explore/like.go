package explore

import "assay/internal/resource"

// Like builds requests the way a case was built, with every repair that it took.
func Like(c Case) Variant {
	learned := c.recipe
	return Variant{apply: func(r recipe) recipe {
		like := learned
		like.path, like.after, like.fresh, like.found = r.path, r.after, r.fresh, r.found
		return like
	}}
}

// Directly sends nothing first, so that the request meets its objects in the
// state that they are in.
func Directly() Variant {
	return Variant{apply: func(r recipe) recipe {
		r.after, r.found = nil, nil
		return r
	}}
}

// Modal reports whether a parameter changes what a request is, not what it says.
func Modal(f *resource.Field) bool { return isModal(f) }
