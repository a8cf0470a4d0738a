package check

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"assay/internal/engine/explore"
	"assay/result"
)

const (
	// maxBehind bounds the testers that are at work with no worker waiting for them.
	maxBehind = 6
	// maxLimited bounds the rate-limited operations that go at their own pace.
	// With more, the limit is on the whole API, and no order avoids it.
	maxLimited = 3
	// overtime is how long those may go on once all others are done.
	overtime = 8 * time.Second
)

// crew gives out work. A tester does its work in order, one piece at a time, and
// a worker waits for it unless it stalls: on a rate limit, or for a write to
// show. A tester that stalls falls behind on its own, and holds up nothing.
type crew struct {
	*Suite
	ctx    context.Context
	stop   context.CancelFunc
	behind chan struct{}

	crash    sync.Once
	panicked error
}

func (s *Suite) newCrew(ctx context.Context) *crew {
	c := &crew{Suite: s, behind: make(chan struct{}, maxBehind)}
	c.ctx, c.stop = context.WithCancel(ctx)
	return c
}

// stall tells the worker not to wait for the tester.
func (t *tester) stall() {
	select {
	case t.stalled <- struct{}{}:
	default:
	}
}

func (t *tester) isIdle() bool {
	select {
	case <-t.idle:
		return true
	default:
		return false
	}
}

func (c *crew) each(testers []*tester, work func(context.Context, *tester)) {
	explore.Each(c.ctx, c.x, testers, func(t *tester) {
		late, before, done := !t.isIdle(), t.idle, make(chan struct{})
		t.idle = done
		do := func() {
			defer close(done)
			defer c.recover()
			if c.ctx.Err() == nil {
				work(c.ctx, t)
			}
		}
		if late {
			go func() {
				<-before
				c.behind <- struct{}{}
				do()
				<-c.behind
			}()
			return
		}
		go do()
		c.attend(t, done)
	})
}

// attend waits until a tester is done, or has stalled and may be left behind.
func (c *crew) attend(t *tester, done chan struct{}) {
	select {
	case <-done:
		return
	case <-t.stalled:
	}
	select {
	case <-done:
	case c.behind <- struct{}{}:
		go func() {
			<-done
			<-c.behind
		}()
	}
}

func (c *crew) recover() {
	if cause := recover(); cause != nil {
		c.crash.Do(func() { c.panicked = fmt.Errorf("%v\n\n%s", cause, debug.Stack()) })
		c.stop()
	}
}

// dismiss waits for those behind, and passes on a panic so that the caller can clean up.
func (c *crew) dismiss() {
	defer c.stop()
	for _, t := range c.testers {
		if !t.paced.Load() {
			<-t.idle
		}
	}
	defer time.AfterFunc(overtime, func() {
		for _, t := range c.testers {
			if !t.isIdle() {
				t.record(c.chosen[0], "remaining checks", result.Inconclusive, "the operation's rate limit left no time for them; raise it for the test user")
			}
		}
		c.stop()
	}).Stop()
	for _, t := range c.testers {
		<-t.idle
	}
	if c.panicked != nil {
		panic(c.panicked)
	}
}
