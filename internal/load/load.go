// Package load puts a target under load, and measures how it answers.
//
// With a rate, the model is open: arrivals follow a schedule, and latency counts
// from the moment that each was due. So a stall shows in the percentiles with
// all the requests that it held up, not as one slow request.
package load

import (
	"context"
	"sync"
	"time"

	"assay/internal/pause"
	"assay/result"
)

const (
	// timerSlack is how late a sleep may end without counting against the target.
	timerSlack = 2 * time.Millisecond
	// grace is how long after the end an overdue arrival is still sent.
	grace = time.Second
	// backoff keeps a connection at full speed from spinning while the target is down.
	backoff     = 10 * time.Millisecond
	reportEvery = 250 * time.Millisecond
)

// Test is a load test. Each arrival takes the steps in order, up to the first that fails.
type Test struct {
	Name    string
	Profile Profile
	Share   Share
	// Steps names the steps. One with no name, such as a pause, is not measured.
	Steps []string
	// NewUser is called for each connection.
	NewUser func() User
	// Patience is how long an arrival may wait for a connection before it is missed.
	Patience time.Duration
	// Outage says that the target may be out of reach. Otherwise a test that
	// cannot connect at all ends at once, and is inconclusive.
	Outage bool
	// Watch, if set, gets a copy of the tally a few times a second.
	Watch func(*Tally)
}

// A User takes steps on connections of its own, from one goroutine.
type User interface {
	// Take gets the same context each time.
	Take(ctx context.Context, step int) Outcome
	Close()
}

// Outcome is what came of one step.
type Outcome struct {
	// Took is the time that the target had the request.
	Took    time.Duration
	Status  int
	Bytes   int64
	Failure *Failure
}

// Failure is why a step failed.
type Failure struct {
	// Cause groups failures, so it holds nothing that varies between them.
	Cause string
	// Example says more, in masked words. It is asked of the first failure of each cause.
	Example func() string
	// Unsent marks a request that never reached the target.
	Unsent bool
}

// Run performs the test and returns its figures. If ctx ends, they are those up to then.
func (t Test) Run(ctx context.Context) result.LoadTest { return t.Report(t.Measure(ctx)) }

// Measure is [Test.Run] for a share, whose tally is to be merged with the others.
func (t Test) Measure(ctx context.Context) *Tally {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := &run{Test: t, tally: t.NewTally()}
	r.started = time.Now()
	r.tally.Started = r.started

	done := make(chan struct{})
	go func() {
		defer close(done)
		if t.Profile.open() {
			r.followSchedule(ctx)
		} else {
			r.sendFlatOut(ctx)
		}
		r.users.Wait()
	}()
	for ticker := time.NewTicker(reportEvery); ; {
		select {
		case <-done:
			ticker.Stop()
			r.tally.Elapsed = r.now()
			return r.tally
		case <-ticker.C:
			r.report(stop)
		}
	}
}

// run is a test under way.
type run struct {
	Test
	started time.Time
	users   sync.WaitGroup

	mu    sync.Mutex
	tally *Tally
}

func (r *run) now() time.Duration { return time.Since(r.started) }

func (r *run) report(stop func()) {
	r.mu.Lock()
	r.tally.Elapsed = r.now()
	if !r.Outage && r.tally.unreachable() {
		stop()
	}
	var snapshot *Tally
	if r.Watch != nil {
		snapshot = r.tally.clone()
	}
	r.mu.Unlock()
	if snapshot != nil {
		r.Watch(snapshot)
	}
}

// connect starts one more user.
func (r *run) connect(work func(User)) {
	r.mu.Lock()
	r.tally.Connections++
	r.mu.Unlock()
	r.users.Go(func() {
		user := r.NewUser()
		defer user.Close()
		work(user)
	})
}

// sendFlatOut is the closed model.
func (r *run) sendFlatOut(ctx context.Context) {
	for range r.Share.of(r.Profile.MostConnections()) {
		r.connect(func(user User) {
			for now := r.now(); now < r.Profile.FullSpeed && ctx.Err() == nil; {
				var failure *Failure
				if now, failure = r.arrive(ctx, user, 0); failure != nil && failure.Unsent {
					pause.For(ctx, backoff)
				}
			}
		})
	}
}

// followSchedule is the open model. It hands each arrival to an idle user, to
// a new one or, if there may be no more, to the first that comes free.
func (r *run) followSchedule(ctx context.Context) {
	arrivals := make(chan time.Duration)
	defer close(arrivals)
	spare, end := max(r.Share.of(r.Profile.MostConnections()), 1), r.Profile.Duration()
	var woke time.Duration
	for due := range r.Profile.schedule(r.Share) {
		now := r.now()
		if now < due {
			pause.For(ctx, due-now)
			now = r.now()
			woke = now
		}
		if ctx.Err() != nil {
			return
		}
		if now > due+r.Patience || now > end+grace {
			r.miss()
			continue
		}
		due = max(due, min(woke, due+timerSlack))
		select {
		case arrivals <- due:
			continue
		default:
		}
		if spare > 0 {
			spare--
			r.connect(func(user User) { r.serve(ctx, user, arrivals) })
		}
		arrivals <- due
	}
	pause.For(ctx, end-r.now())
}

func (r *run) serve(ctx context.Context, user User, arrivals <-chan time.Duration) {
	for due := range arrivals {
		r.arrive(ctx, user, max(r.now()-due, 0))
	}
}

func (r *run) miss() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tally.Missed++
}

// arrive takes the steps once. The time that the arrival has waited counts
// towards its first request.
func (r *run) arrive(ctx context.Context, user User, waited time.Duration) (ended time.Duration, _ *Failure) {
	for i, name := range r.Steps {
		outcome := user.Take(ctx, i)
		ended = r.now()
		if outcome.Failure != nil && ctx.Err() != nil {
			break // the fault is that of the interruption
		}
		if name != "" || outcome.Failure != nil {
			outcome.Took, waited = outcome.Took+waited, 0
			r.mu.Lock()
			r.tally.add(i, name, ended, outcome)
			r.mu.Unlock()
		}
		if outcome.Failure != nil {
			return ended, outcome.Failure
		}
	}
	return ended, nil
}
