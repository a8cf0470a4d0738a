package explore

import (
	"context"
	"errors"
	"time"

	"assay/internal/pause"
	"assay/internal/resource"
	"assay/internal/session"
)

// takePulse follows a dropped connection with a read that has worked, so that the
// session learns whether the target as a whole is away.
func (x *Explorer) takePulse(ctx context.Context, t *Trial) {
	if t.OK() && t.Op.Effect == resource.Read && len(t.Scope) == 0 {
		x.pulse.CompareAndSwap(nil, t)
	}
	if read := x.pulse.Load(); read != nil && errors.Is(t.Exchange.Err, session.ErrDropped) {
		_, _ = x.Session.Call(ctx, session.Call{Op: read.Op.Operation, Input: read.Input, As: read.As})
	}
}

// awaitRestart pauses if the target has only just gone away, and reports whether it did.
func (x *Explorer) awaitRestart(ctx context.Context) bool {
	_, briefly := x.Session.Away()
	return briefly && pause.For(ctx, 250*time.Millisecond)
}
