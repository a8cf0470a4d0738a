package explore

import (
	"context"
	"slices"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/ledger"
)

// identify looks for an object in its list, if paths take more than its name and no answer has given that.
func (x *Explorer) identify(ctx context.Context, o *ledger.Object) {
	if o.Maker == nil || o.Tie || x.Ledger.Addressed(o) {
		return
	}
	x.listByName(ctx, o.Maker, Case{Input: o.Birth.Input, Scope: o.Scope, Held: family(o), As: ownerOf(o)})
	x.journal(ctx, o)
}

// listByName reads the list that a create has added to, so that the ledger learns
// the id. It asks for the name that was sent, since one page need not hold all.
func (x *Explorer) listByName(ctx context.Context, create *resource.Op, sent Case) {
	list := create.Lister()
	takesMore := func(op *resource.Op) bool { return op.OnItem() && (op.Target().Keyed() || len(op.Target().Params) > 1) }
	if list == nil || !slices.ContainsFunc(slices.Concat(create.Undoers(), create.Getters()), takesMore) {
		return
	}
	var byName Variant
	for _, f := range list.Fields(nil, 0) {
		if name, _ := schema.Get(sent.Input.Body, f.Path); f.In == catalog.InQuery && x.Ledger.Tagged(name) {
			byName = Setting(f, name)
		}
	}
	x.readAs(ctx, list, sent, byName)
}
