// Package chaos runs experiments: see that a system is steady, harm it, undo
// the harm, and measure how long it takes to be steady again.
package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"time"

	"assay/internal/pause"
	"assay/plugin"
	"assay/result"
)

// The defaults of an [Experiment].
const (
	DefaultHold          = 5 * time.Second
	DefaultRecoverWithin = time.Minute
	DefaultConfirmWithin = 30 * time.Second
	DefaultEvery         = 250 * time.Millisecond
)

// ErrInconclusive marks an experiment that showed nothing about the system.
var ErrInconclusive = errors.New("inconclusive")

type inconclusive struct{ error }

func (inconclusive) Is(target error) bool { return target == ErrInconclusive }
func (i inconclusive) Unwrap() error      { return i.error }

// Experiment is a chaos experiment.
type Experiment struct {
	Name string
	// Faults are injected in order, and undone in reverse.
	Faults []plugin.Fault
	// Steady says what is amiss, if anything. It is called from one goroutine at
	// a time, and also while During runs.
	Steady func(context.Context) error
	// During, if set, runs while the faults hold.
	During func(context.Context) error

	// Hold is the least time that the faults last.
	Hold time.Duration
	// Every is the pause between samples.
	Every                        time.Duration
	ConfirmWithin, RecoverWithin time.Duration

	Plugins *plugin.Registry
	// Journal, if set, keeps each undo from before its fault until after it.
	Journal result.Journal
	Route   plugin.Route
	// Divert is called at the start if a fault needs the test's connections to be opened its way.
	Divert func(plugin.Dial)
}

// RouteTo is the route to a target, which may be nil.
func RouteTo(target *url.URL, dial plugin.Dial) plugin.Route {
	if target == nil {
		return plugin.Route{Dial: dial}
	}
	port := cmp.Or(target.Port(), map[string]string{"http": "80", "https": "443"}[target.Scheme])
	return plugin.Route{Address: net.JoinHostPort(target.Hostname(), port), Dial: dial}
}

// Outcome is what came of an experiment.
type Outcome struct {
	result.Experiment
	// Left lists the faults that could not be undone.
	Left []result.Leftover
}

// Mask hides secrets in the outcome's texts.
func (o *Outcome) Mask(mask func(string) string) {
	for i := range o.Faults {
		o.Faults[i] = mask(o.Faults[i])
	}
	for i := range o.Events {
		o.Events[i].Text = mask(o.Events[i].Text)
	}
	for i := range o.Samples {
		o.Samples[i].Problem = mask(o.Samples[i].Problem)
	}
	for i := range o.Left {
		o.Left[i].Reason = mask(o.Left[i].Reason)
	}
}

// run is an experiment under way.
type run struct {
	Experiment
	timeline
	faults []*fault
}

// Run performs the experiment. The faults are undone whatever happens, also
// when ctx ends. The error is an [ErrInconclusive], that of During, or else a
// failure to undo or to recover.
func (e Experiment) Run(ctx context.Context) (Outcome, error) {
	e.Every = cmp.Or(e.Every, DefaultEvery)
	e.ConfirmWithin, e.RecoverWithin = cmp.Or(e.ConfirmWithin, DefaultConfirmWithin), cmp.Or(e.RecoverWithin, DefaultRecoverWithin)
	r := &run{Experiment: e}
	r.record.Name, r.record.Started = e.Name, time.Now()
	defer r.release()
	err := r.perform(ctx)
	return Outcome{r.record, r.left()}, err
}

func (r *run) perform(ctx context.Context) error {
	if err := r.plan(ctx); err != nil {
		return r.stop(inconclusive{err})
	}
	if !r.keep(r.look(ctx, r.Steady)) {
		return r.stop(inconclusive{fmt.Errorf("nothing was injected, as the system is not steady to begin with: %s", r.record.Samples[0].Problem)})
	}
	r.note(result.StageSteady, "the steady state holds")

	during, err := r.disrupt(ctx)
	if ctx.Err() != nil {
		err = errors.New("the experiment was interrupted")
	}
	if err != nil {
		err = r.stop(inconclusive{err})
	}
	if liftErr := r.lift(ctx); liftErr != nil {
		return r.stop(liftErr)
	}
	if err != nil {
		return cmp.Or(during, err)
	}
	return cmp.Or(r.awaitRecovery(ctx), during)
}

// disrupt injects the faults and holds them. It returns the error of During apart from its own.
func (r *run) disrupt(ctx context.Context) (during, err error) {
	for _, f := range r.faults {
		if err := r.inject(ctx, f); err != nil {
			return nil, err
		}
	}
	defer r.watch(ctx)()
	if err := r.confirm(ctx, false, r.ConfirmWithin); err != nil {
		return nil, err
	}
	hold := r.Hold
	if hold == 0 && r.During == nil && r.lasting() {
		hold = DefaultHold
	}
	until := time.Now().Add(hold)
	if r.During != nil {
		during = r.During(ctx)
	}
	if during == nil {
		pause.For(ctx, time.Until(until))
	}
	return during, r.confirm(ctx, true, min(r.ConfirmWithin, time.Second))
}

// lasting reports whether any fault lasts until it is undone.
func (r *run) lasting() bool {
	return slices.ContainsFunc(r.faults, func(f *fault) bool { return f.Lift != nil })
}

func (r *run) confirm(ctx context.Context, passive bool, within time.Duration) error {
	for _, f := range r.faults {
		if f.Confirm == nil || f.Passive != passive {
			continue
		}
		for deadline := time.Now().Add(within); ; {
			evidence, err := f.Confirm(ctx)
			if err == nil {
				r.note(result.StageConfirmed, evidence)
				break
			}
			if time.Now().After(deadline) || !pause.For(ctx, min(r.Every, 100*time.Millisecond)) {
				return fmt.Errorf("%s: the fault was not seen to take effect: %w", f.Label, err)
			}
		}
	}
	return nil
}
