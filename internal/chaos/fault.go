package chaos

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"assay/internal/pause"
	"assay/plugin"
	"assay/result"
)

// UndoKind marks a fault's entry in a journal.
const UndoKind = "chaos"

const (
	// undoTime limits one undo, which nothing else can cancel.
	undoTime     = 30 * time.Second
	undoAttempts = 3
)

// fault is a planned fault, and how far it has come.
type fault struct {
	*plugin.Disruption
	injector, id string
	begun        bool
	// stuck is why it could not be undone.
	stuck error
}

// undoData is what a journal keeps of a fault.
type undoData struct {
	Injector string          `json:"injector"`
	Undo     json.RawMessage `json:"undo"`
}

func (r *run) plan(ctx context.Context) error {
	if len(r.Faults) == 0 {
		return errors.New("the experiment has no fault")
	}
	for _, wanted := range r.Faults {
		name, kind := wanted.Kind()
		injector, err := plugin.GetNamed(ctx, r.Plugins, plugin.Chaos, name)
		if err != nil {
			return err
		}
		planned, err := injector.Plan(ctx, wanted, r.Route)
		if err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
		r.faults = append(r.faults, &fault{Disruption: planned, injector: name, id: UndoKind + "-" + rand.Text()})
		r.record.Faults = append(r.record.Faults, planned.Label)
		if planned.Dial != nil {
			r.Route.Dial = planned.Dial
			r.Divert(planned.Dial)
		}
	}
	return nil
}

func (r *run) inject(ctx context.Context, f *fault) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.journals(f) {
		data, err := json.Marshal(undoData{f.injector, f.Undo})
		if err == nil {
			err = r.Journal.Put(ctx, result.Undo{ID: f.id, Kind: UndoKind, Label: f.Label, Data: data})
		}
		if err != nil {
			return fmt.Errorf("%s: not injected, as its undo could not be stored: %w", f.Label, err)
		}
	}
	f.begun = true
	started := r.now()
	if err := f.Inject(ctx); err != nil {
		return fmt.Errorf("%s: the fault could not be injected: %w", f.Label, err)
	}
	r.ended = started
	r.note(result.StageInjected, f.Label)
	return nil
}

func (r *run) journals(f *fault) bool { return r.Journal != nil && f.Undo != nil }

// lift undoes every fault that was begun, even if one will not go.
func (r *run) lift(ctx context.Context) (err error) {
	ctx = context.WithoutCancel(ctx)
	for _, f := range slices.Backward(r.faults) {
		if !f.begun || f.Lift == nil {
			continue
		}
		if f.stuck = insist(ctx, f.Lift); f.stuck != nil {
			advice := "undo it by hand"
			if r.journals(f) {
				advice = "finish with assay cleanup"
			}
			err = errors.Join(err, fmt.Errorf("%s: the fault could not be undone (%w); %s", f.Label, f.stuck, advice))
			continue
		}
		r.ended = r.note(result.StageUndone, f.Label)
		if r.journals(f) {
			_ = r.Journal.Remove(ctx, f.id) // an entry that stays is undone again, which does no harm
		}
	}
	return err
}

// insist gives an undo several attempts.
func insist(ctx context.Context, undo func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, undoTime)
	defer cancel()
	for attempt := 1; ; attempt++ {
		err := undo(ctx)
		if err == nil || attempt == undoAttempts || !pause.For(ctx, time.Duration(attempt)*500*time.Millisecond) {
			return err
		}
	}
}

func (r *run) left() (left []result.Leftover) {
	for _, f := range r.faults {
		if f.stuck != nil {
			left = append(left, result.Leftover{Operation: r.Name, Object: f.Label, Reason: f.stuck.Error()})
		}
	}
	return left
}

func (r *run) release() {
	for _, f := range slices.Backward(r.faults) {
		if f.Close != nil {
			f.Close()
		}
	}
}

// Cleanup undoes the faults that a run left in its journal, the latest first,
// and removes each that it completes. It returns the others.
func Cleanup(ctx context.Context, plugins *plugin.Registry, journal result.Journal, undos []result.Undo) (left []result.Leftover) {
	for _, u := range slices.Backward(undos) {
		err := restore(ctx, plugins, u)
		if err == nil {
			err = journal.Remove(ctx, u.ID)
		}
		if err != nil {
			left = append(left, result.Leftover{Operation: "a chaos experiment", Object: u.Label, Reason: err.Error()})
		}
	}
	return left
}

func restore(ctx context.Context, plugins *plugin.Registry, u result.Undo) error {
	var data undoData
	if err := json.Unmarshal(u.Data, &data); err != nil {
		return err
	}
	injector, err := plugin.GetNamed(ctx, plugins, plugin.Chaos, data.Injector)
	if err != nil {
		return err
	}
	return insist(ctx, func(ctx context.Context) error { return injector.Restore(ctx, data.Undo) })
}
