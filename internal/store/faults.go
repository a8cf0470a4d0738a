package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"assay/result"
)

const (
	trendRuns     = 60
	trendHotspots = 20
)

// trackFaults records which faults a run showed, and which it proved fixed.
func trackFaults(ctx context.Context, tx *sql.Tx, projectID string, run *result.Run) error {
	if err := markSeen(ctx, tx, projectID, run); err != nil {
		return err
	}
	absent, err := list(ctx, tx, func(f *result.Finding) []any { return []any{&f.ID, &f.Operation, &f.Category, asJSON(&f.Checks)} },
		`SELECT id, operation, category, checks FROM faults WHERE project_id = $1 AND fixed_run = '' AND last_run <> $2`,
		projectID, run.ID)
	if err != nil || len(absent) == 0 {
		return err
	}
	var fixed [][]any
	recheck := run.Rechecker()
	for _, f := range absent {
		if verdict, _ := recheck(f); verdict == result.Passed {
			fixed = append(fixed, []any{projectID, f.ID, run.ID})
		}
	}
	if err := execEach(ctx, tx, `UPDATE faults SET fixed_run = $3 WHERE project_id = $1 AND id = $2`, fixed); err != nil {
		return err
	}
	return exec(ctx, tx, `UPDATE defects SET status = 'fixed', updated = $3 WHERE project_id = $1 AND status IN ('open', 'reopened')
		AND finding_id IN (SELECT id FROM faults WHERE project_id = $1 AND fixed_run = $2)`, projectID, run.ID, time.Now())
}

func markSeen(ctx context.Context, tx *sql.Tx, projectID string, run *result.Run) error {
	fixed, err := list(ctx, tx, whole[string], `SELECT id FROM faults WHERE project_id = $1 AND fixed_run <> ''`, projectID)
	if err != nil {
		return err
	}
	var seen, regressed [][]any
	for _, f := range run.Findings {
		seen = append(seen, []any{
			projectID, f.ID, f.Operation, f.Category, string(f.Severity), f.Message, toJSON(f.Checks), f.Intermittent, run.ID,
		})
		if slices.Contains(fixed, f.ID) {
			regressed = append(regressed, []any{projectID, f.ID, time.Now()})
		}
	}
	err = execEach(ctx, tx, `INSERT INTO faults (project_id, id, operation, category, severity, message, checks, intermittent, first_run, last_run)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9)
		ON CONFLICT (project_id, id) DO UPDATE SET severity = excluded.severity, message = excluded.message,
			checks = excluded.checks, intermittent = excluded.intermittent, last_run = excluded.last_run, seen = faults.seen + 1,
			comebacks = faults.comebacks + CASE faults.fixed_run WHEN '' THEN 0 ELSE 1 END, fixed_run = ''`, seen)
	if err != nil {
		return err
	}
	return execEach(ctx, tx, `UPDATE defects SET status = 'reopened', note = '', updated = $3
		WHERE project_id = $1 AND finding_id = $2`, regressed)
}

const selectFault = `SELECT id, operation, category, severity, message, seen, comebacks, first_run, last_run, fixed_run, dismissed
	FROM faults WHERE project_id = $1 AND `

func faultColumns(f *Fault) []any {
	return []any{
		&f.ID, &f.Operation, &f.Category, &f.Severity, &f.Message,
		&f.Seen, &f.Returns, &f.FirstRun, &f.LastRun, &f.FixedRun, &f.Dismissed,
	}
}

// faults lists a project's faults that meet a condition, gravest first.
func (s *Store) faults(ctx context.Context, condition string, args ...any) ([]Fault, error) {
	faults, err := list(ctx, s.read, faultColumns, selectFault+condition, args...)
	slices.SortFunc(faults, func(a, b Fault) int {
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.Operation, b.Operation), cmp.Compare(a.ID, b.ID))
	})
	return faults, err
}

// Fault returns the history of one finding.
func (s *Store) Fault(ctx context.Context, projectID, id string) (Fault, error) {
	return one(ctx, s.read, faultColumns, selectFault+`id = $2`, projectID, id)
}

// Dismissed lists the faults that a user has dismissed.
func (s *Store) Dismissed(ctx context.Context, projectID string) ([]Fault, error) {
	return s.faults(ctx, `dismissed <> ''`, projectID)
}

// Dismiss sets the reason for living with a fault. An empty one takes that back.
func (s *Store) Dismiss(ctx context.Context, projectID, id, reason string) error {
	return change(ctx, s.write, `UPDATE faults SET dismissed = $3 WHERE project_id = $1 AND id = $2`, projectID, id, reason)
}

// Trends says how a project's results change. Dismissed faults are left out.
func (s *Store) Trends(ctx context.Context, projectID string) (t Trends, err error) {
	if t.Runs, err = s.LatestResults(ctx, projectID, trendRuns); err != nil {
		return t, err
	}
	latest := "none"
	if len(t.Runs) > 0 {
		latest = t.Runs[0].ID
	}
	slices.Reverse(t.Runs)
	if t.New, err = s.faults(ctx, `dismissed = '' AND first_run = $2`, projectID, latest); err != nil {
		return t, err
	}
	if t.Fixed, err = s.faults(ctx, `dismissed = '' AND fixed_run = $2`, projectID, latest); err != nil {
		return t, err
	}
	if t.Flaky, err = s.faults(ctx, `dismissed = '' AND (comebacks > 0 OR intermittent)`, projectID); err != nil {
		return t, err
	}
	t.Hotspots, err = list(ctx, s.read, func(h *Hotspot) []any { return []any{&h.Operation, &h.Failures, &h.Open} },
		`SELECT operation, SUM(seen), SUM(CASE fixed_run WHEN '' THEN 1 ELSE 0 END) FROM faults
		WHERE project_id = $1 AND dismissed = '' GROUP BY operation ORDER BY 2 DESC, 3 DESC, 1 LIMIT $2`, projectID, trendHotspots)
	return t, err
}
