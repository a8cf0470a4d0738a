package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"assay/internal/load"
)

// workOnShare applies one share of a load test, on the orders of its leader.
func (w *Workspace) workOnShare(ctx context.Context, job *river.Job[shareJob]) error {
	q, _ := w.queue.peek()
	runID := job.Args.RunID
	plain, err := q.Unseal(job.Args.Sealed, runID)
	if err != nil {
		return err
	}
	var l Load
	if err := json.Unmarshal(plain, &l); err != nil {
		return err
	}
	if phase, err := w.orders(ctx, runID); err != nil || phase == phaseStopping {
		return err
	}
	s, err := w.loadSession(ctx, l)
	if err != nil {
		return err
	}
	defer s.Close()
	test, err := l.test(ctx, s)
	if err != nil {
		return err
	}
	test.Share = job.Args.Share
	save := func(t *load.Tally) error {
		_, err := q.JobUpdate(context.WithoutCancel(ctx), job.ID, &river.JobUpdateParams{Output: t})
		return err
	}
	if err := save(test.NewTally()); err != nil {
		return err
	}
	for phase := ""; phase != phaseLoading; time.Sleep(ordersEvery) {
		if phase, err = w.orders(ctx, runID); err != nil || phase == phaseStopping {
			return err
		}
	}
	w.log.Info("share of a load test started", "run", runID, "share", test.Share.Index+1, "of", test.Share.Of)
	return w.applyShare(ctx, runID, test, save)
}

func (w *Workspace) applyShare(ctx context.Context, runID string, test load.Test, save func(*load.Tally) error) error {
	loading, stop := context.WithCancel(ctx)
	defer stop()
	var trouble error
	var saved time.Duration
	test.Watch = func(t *load.Tally) {
		phase, err := w.orders(ctx, runID)
		if err == nil && t.Elapsed-saved >= tallyEvery {
			saved, err = t.Elapsed, save(t)
		}
		// Load that nobody can stop any more must stop itself.
		if err != nil || phase == phaseStopping {
			trouble = err
			stop()
		}
	}
	if err := save(test.Measure(loading)); ctx.Err() == nil {
		return errors.Join(trouble, err)
	}
	return errors.New("its process was stopped")
}

// orders returns the phase of a shared test. One whose leader has finished or died is stopping.
func (w *Workspace) orders(ctx context.Context, runID string) (phase string, err error) {
	info, err := w.RunInfo(ctx, runID)
	if err == nil && info.State.Over() {
		return phaseStopping, nil
	}
	return info.Phase, err
}
