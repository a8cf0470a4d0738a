package policy

import (
	"slices"

	"assay/internal/resource"
	"assay/internal/session/ledger"
)

// Held returns why an operation is held back whatever its values, or nil.
func (p *Policy) Held(op *resource.Op) *Refusal {
	switch {
	case p.Free(op):
		return nil
	case p.Level == None:
		return &Refusal{Reason: "it may change data, and only safe methods are allowed", Fix: "--writes own"}
	}
	return p.heldUnderOwn(op)
}

// Foresee is like Held, and also knows of the writes whose target the run has no
// way to create.
func (p *Policy) Foresee(op *resource.Op) *Refusal {
	if refusal := p.Held(op); refusal != nil || p.Free(op) || op.Effect == resource.Create || op.Subject() != nil {
		return refusal
	}
	if slices.ContainsFunc(op.Slots, func(s *resource.Slot) bool { return len(s.Makers) > 0 }) {
		return nil
	}
	return unanchored(op)
}

// Released reports whether an operation goes only because the user said so.
func (p *Policy) Released(op *resource.Op) bool {
	return op.Effect != resource.Read && p.Free(op) && p.heldUnderOwn(op) != nil
}

func (p *Policy) heldUnderOwn(op *resource.Op) *Refusal {
	switch {
	case op.Effect == resource.Create:
		if op.Account && len(op.Undoers()) == 0 {
			return refuse(op, "it adds to the user's own account, and nothing can undo that")
		}
		if len(op.Slots) == 0 && len(op.Undoers()) == 0 && op.Issues() {
			return refuse(op, "it issues a credential, and nothing can revoke that")
		}
		return nil
	case len(op.Slots) == 1 && op.Displaces:
		return refuse(op, "it would take a place that an existing object has")
	case len(op.Slots) > 0:
		if op.Account && op.Effect != resource.Delete && op.Peer(resource.Delete) == nil && len(op.Target().Makers) == 0 {
			return refuse(op, "it changes the user's own account")
		}
		return nil
	case op.EndsSession:
		return refuse(op, "it may end the session or stop the server")
	case op.Account && (op.Effect != resource.Delete || op.Subject() == nil):
		return refuse(op, "it changes the user's own account")
	case op.Subject() == nil:
		return unanchored(op)
	}
	return nil
}

func unanchored(op *resource.Op) *Refusal {
	if op.Effect == resource.Action {
		return refuse(op, "it acts on nothing that the run created")
	}
	return refuse(op, "it changes a whole collection or a setting")
}

// needsSubject reports whether only the body or query can say what a write acts on.
func needsSubject(op *resource.Op, scope []ledger.Binding) bool {
	return op.Effect != resource.Create && ledger.Anchor(scope) == nil
}

// Path returns why a write may not go to the objects in its path, or nil. The
// scope may stop short of the last slot.
func (p *Policy) Path(op *resource.Op, scope []ledger.Binding) *Refusal {
	if p.Free(op) {
		return nil
	}
	for i, b := range scope {
		isTarget := i == len(op.Slots)-1 && (op.Effect != resource.Create || op.Names) && (op.OnItem() || op.Subject() == nil)
		if !p.mayName(b, ledger.Anchor(scope[:i]) != nil, isTarget) {
			refusal := refuse(op, "it would change existing data: the run has no "+nounOf(b.Slot)+" of its own")
			if isTarget && !op.OnItem() && !p.creatable(b.Slot.Makers) {
				refusal = unanchored(op)
			}
			if !isTarget {
				refusal.Fix = paramFlag(b.Slot)
			}
			refusal.Slot = b.Slot
			return refusal
		}
	}
	if parents := ledger.Parents(op, scope); len(scope) == len(op.Slots) && ledger.Anchor(parents) == nil {
		for _, b := range parents {
			if b.Origin != ledger.Given && op.Marks(b.Slot.Kind.Nouns) {
				return &Refusal{Reason: "it adds to an existing " + nounOf(b.Slot) + ", and nothing can undo that", Fix: paramFlag(b.Slot), Slot: b.Slot}
			}
		}
	}
	return nil
}

func paramFlag(slot *resource.Slot) string {
	return "--param " + slot.Params[len(slot.Params)-1].Name + "=VALUE"
}

// mayName decides on one object of a path. It is anchored if it lies under one
// of the run's own, and the target if the write changes it.
func (p *Policy) mayName(b ledger.Binding, anchored, isTarget bool) bool {
	slot := b.Slot
	switch b.Origin {
	case ledger.Made:
		return true
	case ledger.Inner:
		return anchored && (!isTarget || !slot.HasOwnMaker() || !slot.Keyed())
	case ledger.Given:
		return !isTarget || anchored && slot.Link
	case ledger.Existing:
		self := b.Object != nil && b.Object.Self
		return (self || !p.creatable(slot.Makers) && !p.partial(slot.Makers)) && (!isTarget || anchored && slot.Link)
	default:
		// A word such as a position names no object. A guessed id may well.
		isWord := anchored && !slot.Keyed() && !slot.Link
		return isWord || !isTarget && len(slot.Makers) == 0 && !p.partial(slot.Makers)
	}
}

func nounOf(slot *resource.Slot) string {
	if len(slot.Nouns) == 0 {
		return "object"
	}
	return slot.Nouns[0]
}
