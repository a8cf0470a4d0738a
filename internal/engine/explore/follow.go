package explore

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/pause"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/ledger"
)

// follow finishes what a successful request began.
func (x *Explorer) follow(ctx context.Context, t *Trial) {
	if t.Op.Effect == resource.Read {
		return
	}
	if t.Status == http.StatusAccepted && t.As == session.Main {
		x.await(context.WithoutCancel(ctx), t) // or what it makes would be left behind
	}
	if t.Op.Effect == resource.Create && len(t.Made) == 0 {
		x.listByName(ctx, t.Op, t.Case)
	}
	for _, o := range t.Made {
		x.identify(ctx, o)
		x.readBack(ctx, t, o)
	}
	for _, o := range slices.Concat(t.Held, []*ledger.Object{t.Target()}) {
		if o != nil && o.Maker != nil && (o.Gone() || o == t.Target() && t.Op.Effect != resource.Create && (t.Op.OnItem() || t.Op.Disrupts)) {
			x.journal(ctx, o)
		}
	}
}

// lag is what is known of how soon the objects of a create can be read.
type lag int

const (
	lagUnknown lag = iota
	lagNone
	lagBrief
	lagEndless
)

// patience holds the pauses between looks at something that may take a moment.
func patience() []time.Duration {
	return []time.Duration{25 * time.Millisecond, 75 * time.Millisecond, 200 * time.Millisecond, 400 * time.Millisecond, 800 * time.Millisecond}
}

// readBack reads a new object: the first of its kind, to learn how it is
// addressed, and every one if they take a moment to appear.
func (x *Explorer) readBack(ctx context.Context, t *Trial, o *ledger.Object) {
	s := x.states[t.Op]
	s.mu.Lock()
	known := s.lag
	s.mu.Unlock()
	if known == lagNone || known == lagEndless || t.As != session.Main || t.Altered && known == lagUnknown {
		return
	}
	read, waited := x.Read(ctx, o), false
	for _, wait := range patience() {
		if read == nil || read.Status != http.StatusNotFound || !pause.For(ctx, wait) {
			break
		}
		read, waited = x.Read(ctx, o), true
	}
	switch {
	case read != nil && !read.OK() && known == lagUnknown:
		known = lagEndless
	case waited:
		known = lagBrief
	default:
		known = max(known, lagNone)
	}
	s.mu.Lock()
	s.lag = known
	s.mu.Unlock()
	x.journal(ctx, o)
}

// await polls what a 202 points to until the work is done, for a few seconds at most.
func (x *Explorer) await(ctx context.Context, t *Trial) {
	poll := func() *Trial {
		if len(t.Made) == 0 {
			return nil
		}
		return x.Read(ctx, t.Made[0])
	}
	if op, values := x.Ledger.Locate(t.Exchange); op != nil && op.Effect == resource.Read {
		c := Case{Op: op, Input: catalog.Input{Params: map[catalog.Key]any{}}, Held: t.Held, Setup: []*Trial{t}}
		for name, value := range values {
			c.Input.Params[catalog.Key{In: catalog.InPath, Name: name}] = value
		}
		poll = func() *Trial {
			polled, _ := x.Send(ctx, c)
			return polled
		}
	}
	for _, wait := range append(patience(), time.Second, time.Second) {
		if polled := poll(); polled == nil || !pending(polled) || !pause.For(ctx, wait) {
			return
		}
	}
}

// pending reports whether an answer says that work is still going on.
func pending(t *Trial) bool {
	for _, name := range []string{"status", "state", "phase"} {
		if value, _ := schema.Get(t.Object(), name); schema.TypeOf(value) == schema.String {
			return listed(" pending queued running processing inprogress accepted started waiting scheduled creating provisioning ", strings.ToLower(value.(string)))
		}
	}
	return t.Status == http.StatusAccepted
}
