package ledger

// Shared reports whether any worker may be using the object.
func (o *Object) Shared() bool { return o.shared.Load() }
