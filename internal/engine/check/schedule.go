package check

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"assay/internal/engine/explore"
	"assay/result"
)

// step is one round of work, which every operation gets before any gets the next.
type step struct {
	do func(*tester, context.Context)
	// serves lists the categories that learn something from it.
	serves []string
}

// essentials are the steps that find the most for each request. Those that send
// valid requests come first, while the API holds no bad data.
func essentials() []step {
	return []step{
		{(*tester).sendExtremes, []string{statusCodes, conformance, security}},
		{(*tester).sendStrangers, []string{authentication, authorization}},
		{(*tester).crossUsers, []string{authorization}},
		{(*tester).reconsider, []string{authorization}},
		{(*tester).followThrough, []string{workflow}},
		{(*tester).varyReads, []string{statusCodes, conformance}},
		{(*tester).omitRequired, []string{requiredFields}},
	}
}

// details are the long tail.
func details() []step {
	return []step{
		{(*tester).sendOrigin, []string{security}},
		{(*tester).varyWrites, []string{statusCodes, conformance}},
		{(*tester).crossBounds, []string{boundary, workflow, security}},
		{(*tester).assignReadOnly, []string{security}},
		{(*tester).sendMarkup, []string{security, boundary}},
		{(*tester).walkStates, []string{statusCodes, conformance, workflow}},
		{(*tester).mistype, []string{boundary}},
		{(*tester).sendOddities, []string{boundary}},
		{(*tester).touchEdges, []string{boundary}},
	}
}

const (
	// dear is the cost of a request, with its set-up, from which an operation
	// waits until the others have had their turn.
	dear = 150 * time.Millisecond
	// maxLimited bounds the rate-limited operations that go at their own pace.
	// With more, the limit is on the whole API, and no order avoids it.
	maxLimited = 3
	// overtime is how long those may go on once all others are done.
	overtime = 8 * time.Second
)

// Run does the checks that send requests of their own, until they are done or ctx ends.
func (s *Suite) Run(ctx context.Context) {
	testers := s.cheapestFirst()
	cheap := len(testers)
	if cheap > 0 {
		limit := max(dear, 4*testers[cheap/2].cost())
		cheap, _ = slices.BinarySearchFunc(testers, limit, func(t *tester, limit time.Duration) int { return cmp.Compare(t.cost(), limit) })
	}
	c := s.newCrew(ctx)
	defer c.dismiss()
	c.each(testers, (*tester).checkBaseline)
	c.each(s.withDoubts(), (*tester).repeatFailures)
	for _, steps := range [][]step{essentials(), details()} {
		for _, group := range [][]*tester{testers[:cheap], testers[cheap:]} {
			for _, step := range steps {
				if s.wants(step.serves...) {
					c.each(group, step.ifWorking)
					c.each(s.withDoubts(), (*tester).repeatFailures)
				}
			}
		}
	}
}

// Confirm repeats the failures that have not been repeated yet.
func (s *Suite) Confirm(ctx context.Context) {
	explore.Each(ctx, s.x, s.withDoubts(), func(t *tester) { t.repeatFailures(ctx) })
}

func (st step) ifWorking(t *tester, ctx context.Context) { //nolint:revive // a method expression puts its receiver first
	if t.x.Works(t.op) && t.x.Callable(t.op) {
		st.do(t, ctx)
		t.repeatFailures(ctx)
	}
}

func (s *Suite) cheapestFirst() []*tester {
	var testers []*tester
	costs := map[*tester]time.Duration{}
	for _, op := range s.x.Ops() {
		t := s.testers[op]
		// Coarse, so that noise does not change the order from run to run.
		testers, costs[t] = append(testers, t), t.cost()/(dear/3)
	}
	slices.SortStableFunc(testers, func(a, b *tester) int { return cmp.Compare(costs[a], costs[b]) })
	return testers
}

// withDoubts lists the testers that have a failure to repeat or shrink.
func (s *Suite) withDoubts() []*tester {
	owners := s.book.owners()
	var testers []*tester
	for _, op := range s.x.Ops() {
		if t := s.testers[op]; owners[t] {
			testers = append(testers, t)
		}
	}
	return testers
}

func (t *tester) repeatFailures(ctx context.Context) {
	for !t.x.Stopped(ctx) {
		chore := t.book.nextChore(t)
		if chore == nil {
			return
		}
		chore(ctx)
	}
}

// crew gives out work. A tester does its work in order, one piece at a time. A
// worker waits for it unless the operation is rate-limited: that one falls
// behind on its own, and holds up nothing.
type crew struct {
	*Suite
	ctx  context.Context
	stop context.CancelFunc
	busy sync.WaitGroup

	crash    sync.Once
	panicked error
}

func (s *Suite) newCrew(ctx context.Context) *crew {
	c := &crew{Suite: s}
	c.ctx, c.stop = context.WithCancel(ctx)
	return c
}

func (c *crew) each(testers []*tester, work func(*tester, context.Context)) {
	explore.Each(c.ctx, c.x, testers, func(t *tester) {
		before, done := t.idle, make(chan struct{})
		t.idle = done
		c.busy.Go(func() {
			defer close(done)
			defer c.recover()
			if <-before; c.ctx.Err() == nil {
				work(t, c.ctx)
			}
		})
		select {
		case <-done:
		case <-t.lagging:
		}
	})
}

func (c *crew) recover() {
	if cause := recover(); cause != nil {
		c.crash.Do(func() { c.panicked = fmt.Errorf("%v\n\n%s", cause, debug.Stack()) })
		c.stop()
	}
}

// dismiss waits for the stragglers, and passes on a panic so that the caller can clean up.
func (c *crew) dismiss() {
	defer c.stop()
	cutOff := time.AfterFunc(overtime, func() {
		for _, t := range c.testers {
			select {
			case <-t.idle:
			default:
				t.record(c.chosen[0], "remaining checks", result.Inconclusive, "the operation's rate limit left no time for them; raise it for the test user")
			}
		}
		c.stop()
	})
	c.busy.Wait()
	cutOff.Stop()
	if c.panicked != nil {
		panic(c.panicked)
	}
}
