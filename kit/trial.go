package kit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// trial is a testing.TB whose failures become an error.
type trial struct {
	testing.TB
	ctx context.Context

	mu       sync.Mutex
	err      error
	cleanups []func()
}

// attempt runs a function with a kit of its own, in a goroutine that a failure can end.
func attempt(ctx context.Context, t testing.TB, s shared, f func(*Kit)) error {
	s.limit = ctx
	tr := &trial{TB: t, ctx: ctx}
	tr.apart(func() { f(&Kit{tr, &s}) })
	for _, cleanup := range slices.Backward(tr.cleanups) {
		tr.apart(cleanup)
	}
	return tr.err
}

// apart also turns a panic into a failure, so that the faults are still undone.
func (t *trial) apart(f func()) {
	var done sync.WaitGroup
	done.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				t.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		f()
	})
	done.Wait()
}

func (t *trial) Error(args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.err = errors.Join(t.err, errors.New(fmt.Sprint(args...)))
}

func (t *trial) Failed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err != nil
}

func (t *trial) Cleanup(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, f)
}

func (t *trial) Context() context.Context          { return t.ctx }
func (t *trial) Errorf(format string, args ...any) { t.Error(fmt.Sprintf(format, args...)) }
func (t *trial) Fatalf(format string, args ...any) { t.Fatal(fmt.Sprintf(format, args...)) }
func (t *trial) Fail()                             { t.Error("failed") }
func (t *trial) FailNow()                          { t.Fatal("failed") }

func (t *trial) Fatal(args ...any) {
	t.Error(args...)
	runtime.Goexit()
}
