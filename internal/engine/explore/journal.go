package explore

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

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

// journalIntent notes that a create is about to leave, and returns the entry's
// id. What goes under an object of the run is covered by that object's entry.
func (x *Explorer) journalIntent(ctx context.Context, c Case) string {
	if x.Journal == nil || c.Op.Effect != resource.Create || ledger.Anchor(ledger.Parents(c.Op, c.Scope)) != nil {
		return ""
	}
	id := "intent-" + x.Ledger.Token()
	label := fmt.Sprintf("what %s may have created, with %s in its name", c.Op.Name(), x.Ledger.Tag())
	x.put(ctx, id, label, Undoing{Operation: c.Op.Name()})
	return id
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
		if request, err := wire.Encode(c.Op.Operation, c.Input); err == nil {
			u := Undoing{Operation: o.Maker.Name(), Method: request.Method, Target: request.Target, Header: request.Header, Body: request.Body, As: c.As}
			if tag := x.Ledger.Tag(); c.Op.OnItem() && c.Op.Method == http.MethodDelete && c.Op.Peer(resource.Read) != nil &&
				!strings.Contains(request.Target, tag) && bytes.Contains(o.Birth.Body, []byte(tag)) {
				u.Witness, _, _ = strings.Cut(request.Target, "?")
				u.Tag = tag
			}
			x.put(ctx, undoID(o), x.describe(o), u)
			return
		}
	}
}

// put writes an entry. A journal that fails costs only the recovery after a
// crash, so the run goes on.
func (x *Explorer) put(ctx context.Context, id, label string, u Undoing) {
	if data, err := json.Marshal(u); err == nil && !x.Session.Redactor().Holds(string(data)+string(u.Body)) {
		_ = x.Journal.Put(context.WithoutCancel(ctx), result.Undo{ID: id, Kind: UndoKind, Label: label, Data: data})
	}
}

func (x *Explorer) unjournal(ctx context.Context, id string) {
	if x.Journal != nil && id != "" {
		_ = x.Journal.Remove(context.WithoutCancel(ctx), id)
	}
}
