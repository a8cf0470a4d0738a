package check

import (
	"context"
	"slices"
	"time"

	"assay/internal/engine/explore"
	"assay/result"
)

const (
	// maxBehind bounds the testers that have stalled and given up their worker.
	maxBehind = 6
	// maxLimited bounds the rate-limited operations that go at their own pace.
	// With more, the limit is on the whole API, and no order avoids it.
	maxLimited = 3
	// overtime is how long those may go on once all others are done.
	overtime = 8 * time.Second
)

// job is one step for one operation.
type job struct {
	tester *tester
	do     func(*tester, context.Context)
	// phase keeps it from starting while a worker is busy with an earlier one.
	phase int
}

// crew gives out jobs, in order, to a bounded number of workers. A tester does
// one job at a time, and a slow one holds up only its own. A tester that stalls,
// on a rate limit, a request that hangs or a write that is slow to show, goes on
// without its worker.
type crew struct {
	*Suite
	queue []job
	// working holds the jobs that have a worker, and behind those that stalled.
	working, behind map[*tester]job
	done            chan *tester
	// crashes passes on the first panic.
	crashes chan error
}

// work does the jobs, until they are done or ctx ends. It passes on a panic
// once the other workers have stopped, so that the caller can clean up.
func (s *Suite) work(ctx context.Context, jobs []job) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	c := &crew{Suite: s, queue: jobs, working: map[*tester]job{}, behind: map[*tester]job{}, done: make(chan *tester), crashes: make(chan error, 1)}
	var late <-chan time.Time
	for c.hire(ctx, stop); len(c.working)+len(c.behind) > 0; c.hire(ctx, stop) {
		if late == nil && c.onlyPacedLeft() {
			late = time.After(overtime)
		}
		select {
		case t := <-c.done:
			delete(c.working, t)
			delete(c.behind, t)
		case t := <-s.stalls:
			if j, ok := c.working[t]; ok && len(c.behind) < maxBehind {
				delete(c.working, t)
				c.behind[t] = j
			}
		case <-late:
			for t := range c.behind {
				t.record(s.chosen[0], "remaining checks", result.Inconclusive, "the operation's rate limit left no time for them; raise it for the test user")
			}
			stop()
		}
	}
	if len(c.crashes) > 0 {
		panic(<-c.crashes)
	}
}

// hire starts jobs for as long as there are free workers and jobs that may start.
func (c *crew) hire(ctx context.Context, stop func()) {
	for len(c.working) < c.x.Workers && !c.x.Stopped(ctx) {
		i := slices.IndexFunc(c.queue, c.isFree)
		if i < 0 || c.waitsForPhase(c.queue[i]) {
			return
		}
		j := c.queue[i]
		copy(c.queue[1:], c.queue[:i])
		c.queue = c.queue[1:]
		if j.tester.paced.Load() {
			c.behind[j.tester] = j
		} else {
			c.working[j.tester] = j
		}
		go func() {
			defer func() { c.done <- j.tester }()
			defer explore.PassPanic(c.crashes, stop)
			j.do(j.tester, explore.OnOverdue(ctx, j.tester.stall))
		}()
	}
}

func (c *crew) isFree(j job) bool {
	_, working := c.working[j.tester]
	_, behind := c.behind[j.tester]
	return !working && !behind
}

func (c *crew) waitsForPhase(next job) bool {
	for _, j := range c.working {
		if j.phase < next.phase {
			return true
		}
	}
	return false
}

func (c *crew) onlyPacedLeft() bool {
	for t := range c.behind {
		if !t.paced.Load() {
			return false
		}
	}
	return len(c.working) == 0
}

// stall tells the crew not to keep a worker waiting for the tester.
func (t *tester) stall() {
	select {
	case t.stalls <- t:
	default: // nobody is giving out jobs
	}
}
