package store

import (
	"context"
	"database/sql"

	"github.com/dustin/go-humanize/english"
)

// deletable is true of a run that is over, and whose journal is empty.
const deletable = ` AND state NOT IN ('queued', 'running') AND id NOT IN (SELECT run_id FROM undos)`

// DeleteRun removes a run. The error is [ErrNotFound] also if it is under way or has something to undo.
func (s *Store) DeleteRun(ctx context.Context, projectID, id string) error {
	return s.inProject(ctx, projectID, func(tx *sql.Tx) error {
		if err := change(ctx, tx, `DELETE FROM runs WHERE id = $1`+deletable, id); err != nil {
			return err
		}
		return forgetSightings(ctx, tx, projectID)
	})
}

// Pruned is the outcome of deleting old runs.
type Pruned struct {
	Deleted int `json:"deleted"`
	// Spared counts the old runs that are still needed.
	Spared int `json:"spared"`
}

func (p Pruned) String() string {
	text := "Deleted " + english.Plural(p.Deleted, "run", "") + "."
	if p.Spared > 0 {
		text += " Kept " + english.Plural(p.Spared, "older run", "") + ": under way, not cleaned up, or the last to show an unfixed finding."
	}
	return text
}

// PruneRuns deletes a project's runs but for the latest few. It spares a run
// that is under way, has something to undo, or is the last to show an unfixed fault.
func (s *Store) PruneRuns(ctx context.Context, projectID string, keep int) (p Pruned, err error) {
	const old = ` FROM runs WHERE project_id = $1
		AND id NOT IN (SELECT id FROM runs WHERE project_id = $1 ORDER BY started DESC LIMIT CAST($2 AS BIGINT))`
	err = s.inProject(ctx, projectID, func(tx *sql.Tx) error {
		deleted, err := list(ctx, tx, whole[string], `DELETE`+old+deletable+`
			AND id NOT IN (SELECT last_run FROM faults WHERE project_id = $1 AND fixed_run = '') RETURNING id`, projectID, keep)
		if err != nil {
			return err
		}
		p.Deleted = len(deleted)
		if p.Spared, err = one(ctx, tx, whole[int], `SELECT COUNT(*)`+old, projectID, keep); err != nil {
			return err
		}
		return forgetSightings(ctx, tx, projectID)
	})
	if err != nil || p.Deleted == 0 {
		return p, err
	}
	return p, s.backend.shrink(ctx)
}

// forgetSightings points each fault whose last run is gone at the one before.
// With none, it is dropped, unless a defect or a dismissal rests on it.
func forgetSightings(ctx context.Context, tx *sql.Tx, projectID string) error {
	err := exec(ctx, tx, `UPDATE faults SET last_run = COALESCE((SELECT r.id FROM runs r
			JOIN parts p ON p.run_id = r.id AND p.name = $2 || faults.id WHERE r.project_id = $1 ORDER BY r.started DESC LIMIT 1), '')
		WHERE project_id = $1 AND last_run <> '' AND last_run NOT IN (SELECT id FROM runs WHERE project_id = $1)`, projectID, findingPart)
	if err != nil {
		return err
	}
	return exec(ctx, tx, `DELETE FROM faults WHERE project_id = $1 AND last_run = '' AND dismissed = ''
		AND id NOT IN (SELECT finding_id FROM defects WHERE project_id = $1)`, projectID)
}
