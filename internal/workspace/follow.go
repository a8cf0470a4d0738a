package workspace

import (
	"context"
	"iter"
	"time"

	"assay/internal/store"
	"assay/result"
)

const followEvery = 40 * time.Millisecond

// Follow yields a run's line each time it changes, until the run is over.
func (w *Workspace) Follow(ctx context.Context, runID string) iter.Seq2[RunInfo, error] {
	return func(yield func(RunInfo, error) bool) {
		var last RunInfo
		for {
			info, err := w.RunInfo(ctx, runID)
			if err == nil && info.State == store.Interrupted {
				info, err = w.recovered(ctx, runID)
			}
			changed := info.State != last.State || info.Progress() != last.Progress()
			if (changed || err != nil) && !yield(info, err) || err != nil || info.State.Over() {
				return
			}
			last = info
			select {
			case <-ctx.Done():
				yield(last, ctx.Err())
				return
			case <-time.After(followEvery):
			}
		}
	}
}

// CancelRun stops a run in any process. The run cleans up and keeps what it found.
func (w *Workspace) CancelRun(ctx context.Context, runID string) error {
	if _, err := w.RunInfo(ctx, runID); err != nil {
		return err
	}
	db, err := w.store(ctx)
	if err != nil {
		return err
	}
	return db.CancelRun(ctx, runID)
}

// Run tests a project and returns the result, which is saved. It uses the queue
// if this process has one. Ending ctx cancels the run. watch may be nil.
func (w *Workspace) Run(ctx context.Context, req RunRequest, watch func(RunInfo)) (*result.Run, error) {
	if _, queued := w.queue.peek(); !queued {
		j, err := w.projectJob(ctx, req)
		if err != nil {
			return nil, err
		}
		return j.Run(ctx, watch)
	}
	info, err := w.StartRun(ctx, req)
	for next := info.ID; err == nil && next != ""; next = info.Successor {
		info, err = w.await(ctx, next, watch)
	}
	if err != nil {
		return nil, err
	}
	return w.Result(context.WithoutCancel(ctx), info.ProjectID, info.ID)
}

// await follows a run to its end, even after ctx has ended and so cancelled it.
func (w *Workspace) await(ctx context.Context, runID string, watch func(RunInfo)) (last RunInfo, err error) {
	patient := context.WithoutCancel(ctx)
	defer context.AfterFunc(ctx, func() {
		if err := w.CancelRun(patient, runID); err != nil {
			w.log.Warn("the run could not be cancelled", "run", runID, "error", err)
		}
	})()
	for last, err = range w.Follow(patient, runID) {
		if err == nil && watch != nil {
			watch(last)
		}
	}
	return last, err
}
