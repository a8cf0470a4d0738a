package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"assay/internal/engine/explore"
	"assay/result"
)

// Run tests the API. The error is for bad options only: a target that is down
// or refuses the credentials gives an inconclusive run. When ctx ends, Run
// still cleans up and returns what it has.
func Run(ctx context.Context, o Options) (*result.Run, error) {
	a, err := assemble(o)
	if err != nil {
		return nil, err
	}
	defer a.explorer.Session.Close()
	r := &runner{assembly: a, run: &result.Run{
		Version: result.Version, ID: strings.ToLower(rand.Text()[:12]), Kind: result.Generated,
		Title: o.Catalog.Title, Definition: o.Catalog.Source, Target: a.target(), Seed: o.Seed,
		Settings: a.settings(), Started: time.Now(), Tag: a.explorer.Ledger.Tag(),
	}}
	r.enter("reaching")
	stop := r.report()
	defer stop()
	if r.obstacle = a.connect(ctx); r.obstacle == nil {
		r.test(ctx)
	}
	r.conclude()
	return r.run, nil
}

// runner is a run under way.
type runner struct {
	*assembly
	run   *result.Run
	phase atomic.Pointer[string]
	// obstacle is why nothing could be tested, if that is so.
	obstacle error
}

func (r *runner) enter(phase string) { r.phase.Store(&phase) }

// How the time of a run is shared out.
const (
	tick = 100 * time.Millisecond
	// cleanUpLimit bounds a clean-up, which goes on when the run's time is up.
	cleanUpLimit = 2 * time.Minute
	// closingShare is the part of the time kept for repeating failures and for
	// the operations that go last.
	closingShare = 10
)

const interrupted = "it was interrupted"

var errTimeUp = errors.New("time is up")

// test reaches, checks and cleans up. Breadth comes first, so that a short run
// has tried every operation before it tests any in depth.
func (r *runner) test(ctx context.Context) {
	x := r.explorer
	cleanUp := func() {
		r.enter("cleaning up")
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpLimit)
		defer cancel()
		r.run.LeftBehind = x.CleanUp(ctx)
	}
	cleanUpOnce := sync.OnceFunc(cleanUp)
	defer cleanUpOnce() // also after a panic

	working, stopWorking := r.until(ctx, r.MaxTime-r.MaxTime/closingShare)
	defer stopWorking()
	second, stopSecond := r.until(working, r.MaxTime*3/5)
	defer stopSecond()
	later, stopLater := r.until(working, r.MaxTime*2/5)
	defer stopLater()
	x.Reach(working, explore.Patience{Second: second, Later: later})
	if r.refused() == "" {
		r.enter("checking")
		r.suite.Run(working)
	}
	cause := context.Cause(working)
	// Failures get their repeat even if slow requests have eaten into its share.
	confirming, stopConfirming := r.until(ctx, r.extended())
	defer stopConfirming()
	r.suite.Confirm(confirming)
	closing, stopClosing := r.until(ctx, r.MaxTime)
	defer stopClosing()
	x.Finish(closing, cleanUpOnce)

	switch _, died := x.Session.Died(); {
	case died:
		r.run.CutShort = "the target stopped answering"
	case ctx.Err() != nil:
		r.run.CutShort = interrupted
	case errors.Is(cause, errTimeUp):
		r.run.CutShort = fmt.Sprintf("the time limit of %s was reached", r.MaxTime)
	}
}

// until returns a context that ends when the clean-up must begin for the run to
// be over within limit. At least half of the time is left for testing.
func (r *runner) until(ctx context.Context, limit time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if limit > 0 {
		go func() {
			for {
				left := limit - time.Since(r.run.Started) - min(r.explorer.CleanUpTime(), limit/2)
				if left <= 0 {
					cancel(errTimeUp)
				}
				// The clean-up grows with every create, so look again well before the end.
				if !explore.Pause(ctx, max(left/4, tick/4)) {
					return
				}
			}
		}()
	}
	return ctx, func() { cancel(nil) }
}

// extended is the time limit, or later if less than the closing share of it is left.
func (r *runner) extended() time.Duration {
	if r.MaxTime == 0 {
		return 0
	}
	return max(r.MaxTime, time.Since(r.run.Started)+r.explorer.CleanUpTime()+r.MaxTime/closingShare)
}

// report sends progress until the returned function is called.
func (r *runner) report() (stop func()) {
	if r.Progress == nil {
		return func() {}
	}
	done := make(chan struct{})
	var reporter sync.WaitGroup
	operations := len(r.explorer.Ops())
	reporter.Go(func() {
		for ticker := time.Tick(tick); ; {
			summary, findings := r.suite.Progress()
			summary.Operations, summary.Reached, summary.Requests = operations, r.explorer.Reached(), r.explorer.Session.Requests()
			r.Progress(result.Progress{Phase: *r.phase.Load(), Summary: summary, Findings: findings, Elapsed: time.Since(r.run.Started)})
			select {
			case <-done:
				return
			case <-ticker:
			}
		}
	})
	return func() {
		close(done)
		reporter.Wait()
	}
}

// conclude fills in the record of the run.
func (r *runner) conclude() {
	run, x := r.run, r.explorer
	for _, op := range x.Ops() {
		coverage := x.Coverage(op)
		if r.obstacle != nil && coverage.Status == 0 && !coverage.Held && !coverage.Reached {
			coverage.Reason, coverage.Fix = "the run could not start", ""
		}
		run.Operations = append(run.Operations, coverage)
	}
	if run.Reason = r.doubt(); run.Reason == "" || run.CutShort != "" {
		run.Checks, run.Findings, run.Notes = r.suite.Results()
	}
	result.Rank(run.Findings)
	run.Summary = result.Summary{Operations: len(run.Operations), Reached: x.Reached(), Requests: x.Session.Requests()}
	for _, c := range run.Checks {
		run.Summary.Count(c.Verdict)
	}
	switch {
	case run.Reason != "":
	case run.CutShort == interrupted: // unlike a time limit, nobody chose where it ended
		run.Reason = interrupted
	case run.Summary.Reached == 0 && run.Summary.Requests > 0:
		run.Reason = "no operation was reached"
	case run.Summary.Passed+run.Summary.Failed == 0:
		run.Reason = "no check could be judged"
	}
	run.Hints, run.Traffic, run.Finished = r.hints(), r.traffic.kept, time.Now()
	switch {
	case slices.ContainsFunc(run.Findings, func(f result.Finding) bool { return !f.Intermittent || f.Kind == "server_error" }):
		run.Outcome = result.OutcomeFailed
	case run.Reason != "":
		run.Outcome = result.OutcomeInconclusive
	default:
		run.Outcome = result.OutcomePassed
	}
}
