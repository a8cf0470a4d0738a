// Package policy decides what a generated request may change. It stands between
// the session and the wire, and judges every request by the ledger.
package policy

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/ledger"
	"assay/internal/session/wire"
	"assay/internal/suggest"
)

// Level says what a run may change.
type Level string

// The levels.
const (
	None Level = "none" // safe methods only
	Own  Level = "own"  // create, and change only what the run created
	All  Level = "all"  // anything
)

// ParseLevel reads the value of --writes. The default is Own.
func ParseLevel(text string) (Level, error) {
	levels := []string{string(None), string(Own), string(All)}
	switch text = strings.ToLower(strings.TrimSpace(text)); {
	case text == "":
		return Own, nil
	case slices.Contains(levels, text):
		return Level(text), nil
	}
	return "", fmt.Errorf("--writes cannot be %q: %s", text, suggest.Hint(text, levels))
}

// Options configure a [Policy].
type Options struct {
	Level Level
	// Allow holds the operations that the user has released.
	Allow []*catalog.Operation
	// Params holds the values that the user has named.
	Params map[string]string
}

// Refusal is the error for a request that is held back.
type Refusal struct {
	// Reason says why, and Fix which flag would release it.
	Reason, Fix string
	// Field is the value at fault, if one is.
	Field *resource.Field
	// Slot is the part of the path at fault, if one is.
	Slot *resource.Slot
}

func (r *Refusal) Error() string { return "held back: " + r.Reason }

// Policy is a [session.Guard]. It is safe for concurrent use.
type Policy struct {
	Model      *resource.Model
	Ledger     *ledger.Ledger
	Level      Level
	allow      []*catalog.Operation
	restrained atomic.Bool
	// recorded is set if any operation is known only from a recording.
	recorded bool

	mu sync.Mutex
	// scopes holds what each request in flight named when it left, since an id
	// may have passed to another object by the time it is answered.
	scopes map[*wire.Request][]ledger.Binding
	// made holds what each answered create made, until the caller collects it.
	made map[*session.Exchange][]*ledger.Object
	// permitted says of each create that was tried whether this user may call it.
	permitted map[*resource.Op]bool
	// settings says of a create without item paths whether its own path shows one object, not a list.
	settings map[*resource.Op]bool
}

// New returns the policy for one run, with an empty ledger.
func New(model *resource.Model, options Options) *Policy {
	return &Policy{
		Model: model, Ledger: ledger.New(model, options.Params), Level: options.Level, allow: options.Allow,
		recorded: slices.ContainsFunc(model.Ops, func(op *resource.Op) bool { return op.Inferred }),
		scopes:   map[*wire.Request][]ledger.Binding{}, made: map[*session.Exchange][]*ledger.Object{},
		permitted: map[*resource.Op]bool{}, settings: map[*resource.Op]bool{},
	}
}

// Admit returns a [*Refusal] unless the request may be sent.
func (p *Policy) Admit(_ context.Context, operation *catalog.Operation, in catalog.Input, request *wire.Request) error {
	op := p.Model.Op(operation)
	scope := p.Ledger.Resolve(op, in)
	if refusal := p.judge(op, scope, in, request); refusal != nil {
		return refusal
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scopes[request] = scope
	return nil
}

// Review returns the [*Refusal] that a request would meet, if any, and sends nothing.
func (p *Policy) Review(op *resource.Op, in catalog.Input) error {
	request, err := wire.Encode(op.Operation, in)
	if err != nil {
		return err
	}
	if refusal := p.judge(op, p.Ledger.Resolve(op, in), in, request); refusal != nil {
		return refusal
	}
	return nil
}

// Observe enters an answer in the ledger.
func (p *Policy) Observe(ex *session.Exchange) {
	op := p.Model.Op(ex.Op)
	p.mu.Lock()
	scope, admitted := p.scopes[ex.Request]
	delete(p.scopes, ex.Request)
	if admitted && op.Effect == resource.Create && ex.As == session.Main && ex.Err == nil {
		p.permitted[op] = p.permitted[op] || !Forbidden(ex)
	}
	if create := op.Peer(resource.Create); op.Effect == resource.Read && create != nil && !create.OnItem() && !create.HoldsItems() && ex.OK() {
		body, _ := ex.JSON()
		found := ledger.Unwrap(body, nil, op.Nouns)
		p.settings[create] = !found.Many && len(found.Items) == 1 && !holdsList(found.Items[0])
	}
	p.mu.Unlock()
	if !admitted {
		return
	}
	if made := p.Ledger.Observe(op, scope, ex); len(made) > 0 {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.made[ex] = made
	}
}

// holdsList reports whether an object may be a list in an envelope that was not recognised.
func holdsList(value any) bool {
	members, _ := value.(map[string]any)
	for _, member := range members {
		if items, isList := member.([]any); isList && (len(items) == 0 || schema.TypeOf(items[0]) == schema.Object) {
			return true
		}
	}
	return false
}

// isSetting reports whether reading has shown that what looks like a create is
// the write to a single existing object.
func (p *Policy) isSetting(op *resource.Op) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.settings[op]
}

// Made returns, once, the objects that an exchange created.
func (p *Policy) Made(ex *session.Exchange) []*ledger.Object {
	p.mu.Lock()
	defer p.mu.Unlock()
	made := p.made[ex]
	delete(p.made, ex)
	return made
}

// Forbidden reports whether an answer says that this user cannot call the
// operation at all.
func Forbidden(ex *session.Exchange) bool {
	return ex.Refused() || ex.Status == http.StatusMethodNotAllowed || ex.Status == http.StatusNotImplemented
}

// creatable reports whether one of the creates may yet work for this user.
func (p *Policy) creatable(makers []*resource.Op) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(makers, func(maker *resource.Op) bool {
		permitted, tried := p.permitted[maker]
		return permitted || !tried
	})
}

// partial reports whether there may be a create that the catalog lacks, since a
// recording shows only what someone happened to do.
func (p *Policy) partial(makers []*resource.Op) bool {
	return len(makers) == 0 && p.recorded
}

// Free reports whether an operation may be sent with any values at all.
func (p *Policy) Free(op *resource.Op) bool {
	return op.Effect == resource.Read && (p.Level != None || wire.Safe(op.Method)) || p.allows(op)
}

// allows reports whether the user has released an operation.
func (p *Policy) allows(op *resource.Op) bool {
	return !p.restrained.Load() && (p.Level == All || slices.Contains(p.allow, op.Operation))
}

// Releases reports whether the user has allowed more than the level own or none does.
func (p *Policy) Releases() bool { return p.Level == All || len(p.allow) > 0 }

// Restrain ignores what the user has released until the returned function is
// called, so that a run can do all that is harmless first.
func (p *Policy) Restrain() (release func()) {
	p.restrained.Store(true)
	return func() { p.restrained.Store(false) }
}

func (p *Policy) judge(op *resource.Op, scope []ledger.Binding, in catalog.Input, request *wire.Request) *Refusal {
	if refusal := command(op, in); refusal != nil && !p.allows(op) {
		return refusal
	}
	if p.Free(op) {
		return nil
	}
	if refusal := p.Held(op); refusal != nil {
		return refusal
	}
	if refusal := p.Path(op, scope); refusal != nil {
		return refusal
	}
	if ledger.Anchor(scope) == nil && p.isSetting(op) {
		return unanchored(op)
	}
	if op.Effect == resource.Create && op.Governs && ledger.Anchor(ledger.Parents(op, scope)) == nil {
		return refuse(op, "it makes a rule that would bind other users and existing data")
	}
	if needsSubject(op, scope) {
		if refusal := p.subject(op, scope, in, request); refusal != nil {
			return refusal
		}
	}
	return p.values(op, scope, in)
}

func allowFlag(op *resource.Op) string { return "--allow '" + op.Name() + "'" }

func refuse(op *resource.Op, reason string) *Refusal {
	return &Refusal{Reason: reason, Fix: allowFlag(op)}
}
