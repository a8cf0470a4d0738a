package explore

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"assay/internal/resource"
	"assay/internal/session"
	"assay/internal/session/ledger"
	"assay/internal/session/wire"
	"assay/result"
)

// UndoKind marks the journal's entries for created objects.
const UndoKind = "object"

// Undoing is the journal's record of one object: the request that deletes it.
// A create that is still in flight has none yet.
type Undoing struct {
	Operation string      `json:"operation"`
	Method    string      `json:"method,omitempty"`
	Target    string      `json:"target,omitempty"`
	Header    http.Header `json:"header,omitempty"`
	Body      []byte      `json:"body,omitempty"`
	As        session.As  `json:"as,omitempty"`
	// Witness, if set, is a read whose answer holds Tag for as long as the object
	// is the run's. It guards a delete by a number that the API may use again.
	Witness string `json:"witness,omitempty"`
	Tag     string `json:"tag,omitempty"`
}

func undoID(o *ledger.Object) string { return "object-" + strconv.Itoa(o.Number) }

// intentLinger is how long the entry for a create outlasts its latest request,
// so that a series of them takes one entry.
const intentLinger = 100 * time.Millisecond

// intent is the journal's entry for the requests in flight to one create.
type intent struct {
	mu      sync.Mutex
	flying  int
	written bool
	expiry  *time.Timer
}

// intend notes that a create is about to leave, and returns what to call once its
// objects have entries. What goes under an object of the run is covered by that object's.
func (x *Explorer) intend(ctx context.Context, c Case) (landed func()) {
	if x.Journal == nil || c.Op.Effect != resource.Create || ledger.Anchor(ledger.Parents(c.Op, c.Scope)) != nil {
		return func() {}
	}
	i := &x.states[c.Op].intent
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.flying++; !i.written {
		label := fmt.Sprintf("what %s may have created, with %s in its name", c.Op.Name(), x.Ledger.Tag())
		x.put(ctx, intentID(c.Op), label, Undoing{Operation: c.Op.Name()})
		i.written = true
	}
	return func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		if i.flying--; i.expiry == nil {
			i.expiry = time.AfterFunc(intentLinger, func() { x.dropIntent(ctx, c.Op) })
		} else {
			i.expiry.Reset(intentLinger)
		}
	}
}

func intentID(create *resource.Op) string { return "intent-" + create.Name() }

func (x *Explorer) dropIntent(ctx context.Context, create *resource.Op) {
	i := &x.states[create].intent
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.written && i.flying == 0 {
		x.unjournal(ctx, intentID(create))
		i.written = false
	}
}

// Close takes out of the journal what is there only for requests to come.
func (x *Explorer) Close(ctx context.Context) {
	for _, op := range x.Model.Ops {
		x.dropIntent(ctx, op)
	}
}

// journal brings the entry of an object up to date.
func (x *Explorer) journal(ctx context.Context, o *ledger.Object) {
	if x.Journal == nil {
		return
	}
	if o.Gone() {
		x.unjournal(ctx, undoID(o))
		return
	}
	for c := range x.undoings(o, func(Case) *Trial { return nil }) {
		request, err := wire.Encode(c.Op.Operation, c.Input)
		if err != nil {
			continue
		}
		u := Undoing{Operation: o.Maker.Name(), Method: request.Method, Target: request.Target, Header: request.Header, Body: request.Body, As: c.As}
		if tag := x.Ledger.Tag(); c.Op.OnItem() && c.Op.Method == http.MethodDelete && c.Op.Peer(resource.Read) != nil &&
			!strings.Contains(request.Target, tag) && bytes.Contains(o.Birth.Body, []byte(tag)) {
			u.Witness, _, _ = strings.Cut(request.Target, "?")
			u.Tag = tag
		}
		x.put(ctx, undoID(o), x.label(o, c), u)
		return
	}
}

// put writes an entry that has changed. A journal that fails costs only the recovery after a
// crash, so the run goes on.
func (x *Explorer) put(ctx context.Context, id, label string, u Undoing) {
	data, err := json.Marshal(u)
	if err != nil || x.Session.Redactor().Holds(string(data)+string(u.Body)) {
		return
	}
	if before, _ := x.entries.Swap(id, string(data)); before != string(data) {
		_ = x.Journal.Put(context.WithoutCancel(ctx), result.Undo{ID: id, Kind: UndoKind, Label: label, Data: data})
	}
}

func (x *Explorer) unjournal(ctx context.Context, id string) {
	if _, written := x.entries.LoadAndDelete(id); written {
		_ = x.Journal.Remove(context.WithoutCancel(ctx), id)
	}
}
