package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// statusNow is the status of a defect that no user has closed, for the fault f.
const statusNow = `CASE f.fixed_run WHEN '' THEN 'open' ELSE 'fixed' END`

// AddDefects files findings of a run, and returns the ids of those that had no defect yet.
func (s *Store) AddDefects(ctx context.Context, projectID, runID string, findingIDs []string) (added []string, err error) {
	err = s.inProject(ctx, projectID, func(tx *sql.Tx) error {
		for _, id := range findingIDs {
			err := change(ctx, tx, `INSERT INTO defects (project_id, finding_id, number, status, run_id, created, updated, finding)
				SELECT f.project_id, f.id, (SELECT COALESCE(MAX(number), 0) + 1 FROM defects WHERE project_id = $1),
					`+statusNow+`, p.run_id, CAST($5 AS BIGINT), CAST($5 AS BIGINT), p.data
				FROM faults f, parts p WHERE f.project_id = $1 AND f.id = $2 AND p.run_id = $3 AND p.name = $4
				ON CONFLICT (project_id, finding_id) DO NOTHING`, projectID, id, runID, findingPart+id, time.Now())
			if err == nil {
				added = append(added, id)
			} else if !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		return nil
	})
	return added, err
}

// Defects lists a project's defects by number, without their steps.
func (s *Store) Defects(ctx context.Context, projectID string) ([]Defect, error) {
	return list(ctx, s.read, func(d *Defect) []any {
		return []any{&d.Number, &d.Status, &d.Note, &d.RunID, asTime(&d.Created), asTime(&d.Updated), s.packer.into(&d.Finding)}
	}, `SELECT number, status, note, run_id, created, updated, finding FROM defects WHERE project_id = $1 ORDER BY number`, projectID)
}

// CloseDefect closes a defect. Only a regression after a fix reopens it.
func (s *Store) CloseDefect(ctx context.Context, projectID string, number int, note string) error {
	return change(ctx, s.write, `UPDATE defects SET status = 'closed', note = $3, updated = $4
		WHERE project_id = $1 AND number = CAST($2 AS BIGINT)`, projectID, number, note, time.Now())
}

// ReopenDefect gives a closed defect the status that the runs give it.
func (s *Store) ReopenDefect(ctx context.Context, projectID string, number int) error {
	return change(ctx, s.write, `UPDATE defects SET note = '', updated = $3, status = CASE status WHEN 'closed'
		THEN (SELECT `+statusNow+` FROM faults f WHERE f.project_id = $1 AND f.id = defects.finding_id) ELSE status END
		WHERE project_id = $1 AND number = CAST($2 AS BIGINT)`, projectID, number, time.Now())
}
