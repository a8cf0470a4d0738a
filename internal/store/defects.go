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

const defectFields = `d.number, d.status, d.note, d.run_id, d.created, d.updated`

func defectColumns(d *Defect, finding ...any) []any {
	return append([]any{&d.Number, &d.Status, &d.Note, &d.RunID, asTime(&d.Created), asTime(&d.Updated)}, finding...)
}

const selectDefect = `SELECT ` + defectFields + `, d.finding FROM defects d WHERE d.project_id = $1 `

func (s *Store) wholeDefect(d *Defect) []any { return defectColumns(d, s.packer.into(&d.Finding)) }

// Defects lists a project's defects by number, without their steps.
func (s *Store) Defects(ctx context.Context, projectID string) ([]Defect, error) {
	return list(ctx, s.read, s.wholeDefect, selectDefect+`ORDER BY d.number`, projectID)
}

// Defect returns one of them.
func (s *Store) Defect(ctx context.Context, projectID string, number int) (Defect, error) {
	return one(ctx, s.read, s.wholeDefect, selectDefect+`AND d.number = CAST($2 AS BIGINT)`, projectID, number)
}

// DefectLines is Defects with only what a [Fault] says of each finding, which takes no unpacking.
func (s *Store) DefectLines(ctx context.Context, projectID string) ([]Defect, error) {
	return list(ctx, s.read, func(d *Defect) []any {
		f := &d.Finding
		return defectColumns(d, &f.ID, &f.Operation, &f.Category, &f.Severity, &f.Message)
	}, `SELECT `+defectFields+`, f.id, f.operation, f.category, f.severity, f.message
		FROM defects d JOIN faults f ON f.project_id = d.project_id AND f.id = d.finding_id
		WHERE d.project_id = $1 ORDER BY d.number`, projectID)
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
