package explore

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/ledger"
)

// Case is a request that is ready to be sent.
type Case struct {
	Op    *resource.Op
	Input catalog.Input
	As    session.As
	// Scope holds the objects in its path.
	Scope []ledger.Binding
	// Held holds the objects that were made for this case. No other worker uses them.
	Held []*ledger.Object
	// Setup holds the requests that put its objects in the right state.
	Setup []*Trial
	// Altered is set when Input is no longer the valid request that was built.
	Altered bool
	// Guessed is set when the path has a made-up value, so that 404 is no surprise.
	Guessed bool
	// Purpose is the sender's own note, which comes back to Observe.
	Purpose any

	recipe recipe
}

// With returns the case with another input, which may be invalid.
func (c Case) With(in catalog.Input) Case {
	c.Input, c.Altered = in, true
	return c
}

// By returns the case as another user would send it.
func (c Case) By(as session.As) Case {
	c.As = as
	return c
}

// Target returns the innermost object of the path, or nil.
func (c Case) Target() *ledger.Object {
	if len(c.Scope) == 0 {
		return nil
	}
	return c.Scope[len(c.Scope)-1].Object
}

// Trial is a case and its answer.
type Trial struct {
	Case
	// Exchange has the status 0 and an error if no answer came.
	Exchange *session.Exchange
	// Status and Header are the exchange's.
	Status int
	Header http.Header
	// Made holds the objects that the request created. The caller holds them.
	Made []*ledger.Object
}

// OK reports whether the answer is a 2xx. A nil trial is not.
func (t *Trial) OK() bool { return t != nil && t.Exchange.OK() }

// Object returns the one object that the answer is about, out of its envelope, or nil.
func (t *Trial) Object() any {
	body, _ := t.Exchange.JSON()
	if found := ledger.Unwrap(body, nil, t.Op.Nouns); len(found.Items) == 1 && !found.Many {
		return found.Items[0]
	}
	return body
}

// Send sends a case as it is. The error says why it did not leave, and is a
// [*policy.Refusal] if the write policy held it back.
func (x *Explorer) Send(ctx context.Context, c Case) (*Trial, error) {
	t, err := x.send(ctx, c, false)
	if t != nil && x.crowded(t) {
		if again, _ := x.send(ctx, c, true); again.OK() {
			x.turns.alone.Store(true)
			return again, nil
		}
	}
	return t, err
}

func (x *Explorer) send(ctx context.Context, c Case, alone bool) (*Trial, error) {
	if x.states[c.Op].excluded {
		return nil, errExcluded
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	intent := x.journalIntent(ctx, c)
	ex, err := x.call(ctx, c, alone)
	if ex == nil {
		x.unjournal(ctx, intent)
		return nil, err
	}
	t := &Trial{Case: c, Exchange: ex, Status: ex.Status, Header: ex.Header, Made: x.Policy.Made(ex)}
	x.note(t)
	for _, o := range t.Made {
		x.recipes.Store(o, c.recipe)
		x.journal(ctx, o)
	}
	x.unjournal(ctx, intent)
	if x.Observe != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
		x.Observe(t)
	}
	if t.OK() {
		x.follow(ctx, t)
	}
	return t, nil
}

var errExcluded = errors.New("the operation is excluded")

// note updates what is known of an operation with an answer.
func (x *Explorer) note(t *Trial) {
	s := x.states[t.Op]
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case t.OK():
		if !s.answered && s.selected {
			x.reached.Add(1)
		}
		s.answered, s.spent, s.successes = true, s.spent+t.Exchange.Duration, s.successes+1
	case t.Altered || errors.Is(t.Exchange.Err, context.Canceled) || t.As != session.Main || s.answered:
	case s.last == nil || s.last.Guessed || !t.Guessed && (t.Status != http.StatusNotFound || s.last.Status == http.StatusNotFound) && t.Status != 0:
		s.last = t
	}
	if t.Op.Effect == resource.Create && (t.Status == http.StatusAccepted || len(t.Made) == 0 && !t.Exchange.Refused()) {
		s.doubtful = true
	}
}

// follow finishes what a successful request began.
func (x *Explorer) follow(ctx context.Context, t *Trial) {
	if t.Op.Effect == resource.Read {
		return
	}
	if t.Status == http.StatusAccepted && t.As == session.Main {
		x.await(ctx, t)
	}
	for _, o := range t.Made {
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
	for _, pause := range patience() {
		if read == nil || read.Status != http.StatusNotFound || !Pause(ctx, pause) {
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
	for _, pause := range append(patience(), time.Second, time.Second) {
		if polled := poll(); polled == nil || !pending(polled) || !Pause(ctx, pause) {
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
