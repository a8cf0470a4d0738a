// Package policy decides what a generated request may change. It stands between
// the session and the wire, and judges every request by the ledger.
//
// Words may hold a request back. Only evidence, or the user, releases one.
package policy

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"assay/internal/catalog"
	"assay/internal/protocol"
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
	// Allow holds the operations that the user has released, and Use the reads
	// whose objects may be named in creates.
	Allow, Use []*catalog.Operation
	// Params holds the values that the user has named.
	Params map[string]string
}

// Policy is a [session.Guard]. It is safe for concurrent use.
type Policy struct {
	Model  *resource.Model
	Ledger *ledger.Ledger
	Level  Level

	allow      []*catalog.Operation
	restrained atomic.Bool
	observed   map[*resource.Op]*observed
}

// observed is what answers have shown of one operation.
type observed struct {
	// permitted and forbidden are set for a create once it has let this user in, or turned them away.
	permitted, forbidden atomic.Bool
	// setting is set for a create whose own path shows one object, not a list.
	setting atomic.Bool
	// shows is set for a read that has answered with a list or with the run's own object.
	shows   atomic.Bool
	refused refusedChoices
}

// New returns the policy for one run, with an empty ledger.
func New(model *resource.Model, options Options) *Policy {
	p := &Policy{
		Model: model, Ledger: ledger.New(model, options.Params, options.Use), Level: options.Level, allow: options.Allow,
		observed: make(map[*resource.Op]*observed, len(model.Ops)),
	}
	for _, op := range model.Ops {
		p.observed[op] = &observed{}
	}
	return p
}

// Ticket is the policy's record of one request.
type Ticket struct {
	policy *Policy
	op     *resource.Op
	// Scope is what the path named when the request left.
	Scope []ledger.Binding
	// Outcome and Entry are set once it is answered.
	Outcome protocol.Outcome
	ledger.Entry
}

// TicketOf returns the policy's record of an exchange, or nil if it did not pass a policy.
func TicketOf(ex *session.Exchange) *Ticket {
	for _, ticket := range ex.Tickets {
		if t, ok := ticket.(*Ticket); ok {
			return t
		}
	}
	return nil
}

// Admit returns a [*Refusal] unless the request may be sent.
func (p *Policy) Admit(_ context.Context, proposal session.Proposal) (session.Ticket, error) {
	op := p.Model.Op(proposal.Op)
	scope := p.Ledger.Resolve(op, proposal.Input)
	if refusal := p.judge(request{op, scope, proposal.Input, proposal.Request}); refusal != nil {
		return nil, refusal
	}
	if op.Effect != resource.Create || op.Names {
		p.Ledger.Expect(op, scope, proposal.Input)
	}
	return &Ticket{policy: p, op: op, Scope: scope}, nil
}

// Review returns the [*Refusal] that a request would meet, if any, and sends nothing.
func (p *Policy) Review(op *resource.Op, in catalog.Input) error {
	encoded, err := wire.Encode(op.Operation, in)
	if err != nil {
		return err
	}
	if refusal := p.judge(request{op, p.Ledger.Resolve(op, in), in, encoded}); refusal != nil {
		return refusal
	}
	return nil
}

// Observe enters an answer in the ledger.
func (t *Ticket) Observe(_ context.Context, ex *session.Exchange) {
	p, op := t.policy, t.op
	t.Outcome = protocol.Of(op.Operation).Interpret(op, ex)
	t.Entry = p.Ledger.Observe(op, t.Scope, ex, t.Outcome)
	switch out, seen := t.Outcome, p.observed[op]; {
	case ex.As != session.Main || out.Class == protocol.NoAnswer:
	case op.Effect == resource.Create && (out.Refused() || out.Class == protocol.Unsupported):
		seen.forbidden.Store(true)
	case op.Effect == resource.Create:
		seen.permitted.Store(true)
		seen.refused.note(op, ex.Input, out)
	case op.Effect == resource.Read && out.OK():
		// Away from its own path, an answer with the whole object is what an action gives.
		if out.Many || op.OnItem() && len(t.Shown) > 0 && op.Target().Kind.Getter == op && len(op.Target().Kind.Ops) > 1 && op.Peer(resource.Delete) != nil {
			seen.shows.Store(true)
		}
		if create := op.Peer(resource.Create); create != nil && !create.OnItem() && !create.HoldsItems() {
			p.observed[create].setting.Store(!out.Many && len(out.Objects) == 1 && !holdsList(out.Objects[0]))
		}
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

// creatable reports whether one of the creates may yet work for this user.
func (p *Policy) creatable(makers []*resource.Op) bool {
	return slices.ContainsFunc(makers, func(maker *resource.Op) bool {
		return p.observed[maker].permitted.Load() || !p.observed[maker].forbidden.Load()
	})
}

// Free reports whether an operation may be sent with any values at all.
func (p *Policy) Free(op *resource.Op) bool {
	if op.Effect != resource.Read || p.allows(op) {
		return p.allows(op)
	}
	if op.Why.Basis == resource.Configured {
		return p.Level != None || wire.Safe(op.Method)
	}
	return wire.Safe(op.Method) && (op.Shows() || p.observed[op].shows.Load())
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

// request is one that is being judged.
type request struct {
	op      *resource.Op
	scope   []ledger.Binding
	in      catalog.Input
	encoded *wire.Request
}

func (p *Policy) judge(r request) *Refusal {
	if refusal := command(r); refusal != nil && !p.allows(r.op) {
		return refusal
	}
	if p.Free(r.op) || isRecordedRead(r) {
		return nil
	}
	if refusal := p.Held(r.op); refusal != nil {
		return refusal
	}
	if refusal := p.Path(r.op, r.scope); refusal != nil {
		return refusal
	}
	if refusal := p.unanchored(r); refusal != nil {
		return refusal
	}
	if refusal := p.values(r); refusal != nil {
		return refusal
	}
	return p.embedded(r)
}

// isRecordedRead reports whether a read has the very values that the user's recording has.
func isRecordedRead(r request) bool {
	return isGet(r.op) && slices.ContainsFunc(r.op.Recorded[r.op.Taught:], func(recorded catalog.Input) bool {
		for key, value := range r.in.Params {
			if (key.In == catalog.InPath || key.In == catalog.InQuery) && wire.Text(recorded.Params[key]) != wire.Text(value) {
				return false
			}
		}
		return true
	})
}

// isGet reports whether an operation is taken for a read and has a safe method.
func isGet(op *resource.Op) bool { return op.Effect == resource.Read && wire.Safe(op.Method) }
