package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// statusInterrupted is the shell's status for a process that Ctrl-C ended.
const statusInterrupted = 130

// echoesWithin is how soon a wrapper such as timeout(1) or npm passes on a signal that
// the process also got itself. A second Ctrl-C takes a person longer.
const echoesWithin = 150 * time.Millisecond

// interruptible ends the context at the first signal, so that a command cleans
// up and reports, and ends the process at a Ctrl-C after that.
func interruptible(ctx context.Context, stderr io.Writer) (_ context.Context, stop func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup has the last word
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		if insists(signals, func() { cancel(errors.New("interrupted")) }) {
			fmt.Fprintln(stderr, "\nassay: stopped at once; `assay cleanup` removes what a run left behind")
			os.Exit(statusInterrupted)
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
	}
}

// insists calls interrupt at the first signal, and reports whether a person then pressed Ctrl-C.
func insists(signals <-chan os.Signal, interrupt func()) bool {
	if _, ok := <-signals; ok {
		interrupt()
	}
	first := time.Now()
	for s := range signals {
		if s == os.Interrupt && time.Since(first) > echoesWithin { // a closing terminal sends SIGHUP twice
			return true
		}
	}
	return false
}
