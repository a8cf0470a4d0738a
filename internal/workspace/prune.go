package workspace

import (
	"context"
	"errors"

	"assay/internal/store"
)

// DeleteRun removes a run that is over from the history.
func (w *Workspace) DeleteRun(ctx context.Context, runID string) error {
	db, err := w.store(ctx)
	if err != nil {
		return err
	}
	info, err := w.RunInfo(ctx, runID)
	if err != nil {
		return err
	}
	if !info.State.Over() {
		return refusef(ErrConflict, "run %s is under way: cancel it, or wait for it", runID)
	}
	if err = db.DeleteRun(ctx, info.ProjectID, runID); errors.Is(err, store.ErrNotFound) {
		return refusef(ErrConflict, "run %s left changes on its target, and holds the only list of them: "+
			"undo them with `assay cleanup`, or drop the list with its --forget", runID)
	}
	return err
}

// PruneRuns deletes a project's runs but for the latest few, and those that
// are still needed: see [store.Store.PruneRuns].
func (w *Workspace) PruneRuns(ctx context.Context, projectID string, keep int) (Pruned, error) {
	db, p, err := w.open(ctx, projectID)
	if err != nil {
		return Pruned{}, err
	}
	if keep < 1 {
		return Pruned{}, refusef(ErrInvalid, "at least one run must be kept")
	}
	return db.PruneRuns(ctx, p.ID, keep)
}
