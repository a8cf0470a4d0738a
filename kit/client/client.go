// Package client holds the browser, mobile, shell and WebSocket clients, with
// contexts and errors. Package kit wraps them for go test, and scenario files
// run on them.
//
// What is the same for every driver is here once: locators, automatic waiting,
// quoting and the reading of streams. The registry decides which driver is underneath.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"assay/internal/pause"
	"assay/plugin"
)

// DefaultWait is how long a client waits for an element or a message, unless told otherwise.
const DefaultWait = 10 * time.Second

// ErrTimeout marks an error about something that did not happen in time. It
// tells a fault of the system under test from one of the tools.
var ErrTimeout = errors.New("timed out")

// pending is the reason why an attempt is worth making again.
type pending string

func (p pending) Error() string { return string(p) }

// await makes attempts until one succeeds, one fails for good, or wait is over.
// The last attempt starts at the deadline, so a slow machine gets a fair one.
func await(ctx context.Context, wait time.Duration, attempt func(context.Context) error) error {
	// An attempt may outlast the wait, such as a click that loads a slow page, but not by more than this.
	const grace = 30 * time.Second
	wait = cmp.Or(wait, DefaultWait)
	deadline := time.Now().Add(wait)
	limited, cancel := context.WithDeadline(ctx, deadline.Add(grace))
	defer cancel()

	for gap := 5 * time.Millisecond; ; gap = min(2*gap, 100*time.Millisecond) {
		last := !time.Now().Before(deadline)
		err := attempt(limited)
		_, again := errors.AsType[pending](err)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case limited.Err() != nil:
			return fmt.Errorf("%w after %s: no answer came", ErrTimeout, wait+grace)
		case !again && !errors.Is(err, plugin.ErrNotReady):
			return err
		case last:
			return fmt.Errorf("%w after %s: %w", ErrTimeout, wait, err)
		case !pause.For(ctx, min(gap, time.Until(deadline))):
			return ctx.Err()
		}
	}
}

// during says in an error what was being done.
func during(err error, action string, subject any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %v: %w", action, subject, err)
}
