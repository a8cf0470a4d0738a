package explore

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"assay/internal/resource"
)

// Each calls work for every item on the explorer's workers, in order, until the
// run is stopped. A panic in work is passed on to the caller once the other
// workers are done, so that it can still clean up.
func Each[T any](ctx context.Context, x *Explorer, items []T, work func(T)) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var next atomic.Int64
	var workers sync.WaitGroup
	crashes := make(chan error, 1)
	for range min(x.Workers, len(items)) {
		workers.Go(func() {
			defer PassPanic(crashes, stop)
			for i := int(next.Add(1)) - 1; i < len(items) && !x.Stopped(ctx); i = int(next.Add(1)) - 1 {
				work(items[i])
			}
		})
	}
	workers.Wait()
	if len(crashes) > 0 {
		panic(<-crashes)
	}
}

// outpace waits for the work on an operation only until one of its requests is
// overdue, as a long poll is. The work then goes on; see [Explorer.Wait].
func (x *Explorer) outpace(ctx context.Context, op *resource.Op, work func(context.Context)) {
	waiting, stop := context.WithCancel(context.Background())
	straggles := &x.states[op].straggles
	straggles.Store(true)
	x.stragglers.Go(func() {
		defer stop()
		defer straggles.Store(false)
		defer PassPanic(x.crashes, stop)
		work(OnOverdue(ctx, stop))
	})
	<-waiting.Done()
	x.passOnPanic()
}

// Wait returns once the work that was outpaced is done.
func (x *Explorer) Wait() {
	x.stragglers.Wait()
	x.passOnPanic()
}

func (x *Explorer) passOnPanic() {
	select {
	case crash := <-x.crashes:
		panic(crash)
	default:
	}
}

// PassPanic is deferred by a worker. It sends a panic, with the stack that it began
// on, if crashes has room, and stops the other workers.
func PassPanic(crashes chan<- error, stop func()) {
	cause := recover()
	if cause == nil {
		return
	}
	passed, ok := cause.(crash)
	if !ok {
		passed = crash{cause, debug.Stack()}
	}
	select {
	case crashes <- passed:
	default:
	}
	stop()
}

type crash struct {
	cause any
	stack []byte
}

func (c crash) Error() string { return fmt.Sprintf("%v\n\n%s", c.cause, c.stack) }
