package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"assay/internal/catalog"
	"assay/internal/resource"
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
	// Valid is then that request.
	Valid catalog.Input
	// Guessed is set when the path has a made-up value, so that 404 is no surprise.
	Guessed bool
	// Purpose is the sender's own note, which comes back to Observe.
	Purpose any

	recipe recipe
}

// With returns the case with another input, which may be invalid.
func (c Case) With(in catalog.Input) Case {
	if !c.Altered {
		c.Valid = c.Input
	}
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
	reading
}

// madeBy is the note on an object that holds the recipe which made it.
type madeBy struct{}

// OK reports whether the answer is a 2xx. A nil trial is not.
func (t *Trial) OK() bool { return t != nil && t.Exchange.OK() }

// Outcome words the answer, with the server's own message if it is an error.
func (t *Trial) Outcome() string {
	switch {
	case t.Status == 0:
		return t.Exchange.Err.Error()
	case t.Status < http.StatusBadRequest:
		return strings.TrimSpace(fmt.Sprint("answered ", t.Status, " ", http.StatusText(t.Status)))
	}
	return strings.TrimSuffix(fmt.Sprintf("answered %d: %s", t.Status, t.Message()), ": ")
}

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
	overlaps := !x.turns.alone.Load()
	t, err := x.send(ctx, c, false)
	for t != nil && !t.OK() && x.awaitRestart(ctx) {
		if errors.Is(t.Exchange.Err, session.ErrDown) || c.Op.Effect == resource.Read {
			t, err = x.send(ctx, c, false)
		}
	}
	if t != nil && overlaps && x.crowded(t) {
		if again, _ := x.send(ctx, c, true); again.OK() || again != nil && again.Status/100 == 4 && c.Op.Effect != resource.Delete {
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
	if x.hangs(c.Op) {
		return nil, errHangs
	}
	landed := x.intend(ctx, c)
	ex, err := x.call(ctx, c, alone)
	if ex == nil {
		landed()
		return nil, err
	}
	t := &Trial{Case: c, Exchange: ex, Status: ex.Status, Header: ex.Header, Made: x.Policy.Made(ex), reading: x.readingOf(ex)}
	x.note(t)
	x.takePulse(ctx, t)
	for _, o := range t.Made {
		o.Notes.Store(madeBy{}, c.recipe)
		x.journal(ctx, o)
	}
	landed()
	if x.Observe != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
		x.Observe(t)
	}
	if t.OK() {
		x.follow(ctx, t)
	}
	return t, nil
}

var (
	errExcluded = errors.New("the operation is excluded")
	errHangs    = errors.New("the operation has stopped answering")
)

// hangs reports whether an operation has timed out so often that more requests
// would only pile up on the server. A delete is always worth another try.
func (x *Explorer) hangs(op *resource.Op) bool {
	const often = 3
	s := x.states[op]
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.timeouts >= often && op.Effect != resource.Delete
}

// note updates what is known of an operation with an answer.
func (x *Explorer) note(t *Trial) {
	s := x.states[t.Op]
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timeouts++; !errors.Is(t.Exchange.Err, session.ErrTimeout) {
		s.timeouts = 0
	}
	switch {
	case t.OK():
		if !s.answered && s.selected {
			x.reached.Add(1)
		}
		s.answered, s.spent, s.successes = true, s.spent+t.Exchange.Duration, s.successes+1
		s.fastest = min(cmp.Or(s.fastest, t.Exchange.Duration), t.Exchange.Duration)
	case t.Altered || errors.Is(t.Exchange.Err, context.Canceled) || t.As != session.Main || s.answered:
	case s.last == nil || s.last.Guessed || !t.Guessed && (t.Status != http.StatusNotFound || s.last.Status == http.StatusNotFound) && t.Status != 0:
		s.last = t
	}
	if t.Op.Effect == resource.Create && (t.Status == http.StatusAccepted || len(t.Made) == 0 && !t.Exchange.Refused()) {
		s.doubtful = true
	}
}
