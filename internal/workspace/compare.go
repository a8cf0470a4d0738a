package workspace

import (
	"context"
	"errors"
	"slices"

	"assay/internal/report"
	"assay/result"
)

// Comparison is what changed from one run to another.
type Comparison struct {
	Before RunInfo          `json:"before"`
	After  RunInfo          `json:"after"`
	New    []result.Finding `json:"new"`
	Fixed  []result.Finding `json:"fixed"`
	Same   []result.Finding `json:"same"`
	// Unchecked findings are gone, but After did not pass their checks.
	Unchecked []result.Finding `json:"unchecked"`
	// Gained and Lost name the operations that both runs tried, and only After, or only Before, reached.
	Gained []string `json:"gained"`
	Lost   []string `json:"lost"`
}

// Compare compares two runs of a project.
func (w *Workspace) Compare(ctx context.Context, projectID, beforeID, afterID string) (c Comparison, err error) {
	none := []result.Finding{} // and not null, in JSON
	c = Comparison{New: none, Fixed: none, Same: none, Unchecked: none, Gained: []string{}, Lost: []string{}}
	if _, c.Before, err = w.openRun(ctx, projectID, beforeID); err != nil {
		return c, err
	}
	db, after, err := w.openRun(ctx, projectID, afterID)
	if err != nil {
		return c, err
	}
	c.After = after
	old, oldErr := db.Result(ctx, c.Before.ID)
	now, nowErr := db.Result(ctx, after.ID)
	if err := errors.Join(oldErr, nowErr); err != nil {
		return c, err
	}
	faulty := map[string]bool{}
	for _, f := range old.Findings {
		faulty[f.Operation] = true
	}
	if now.Checks, err = db.Checks(ctx, after.ID, func(operation string, _ result.Verdict) bool { return faulty[operation] }); err != nil {
		return c, err
	}
	c.sortFindings(old, now)
	c.sortOperations(old, now)
	return c, nil
}

func (c *Comparison) sortFindings(before, after *result.Run) {
	slices.SortStableFunc(before.Findings, report.GravestFirst)
	slices.SortStableFunc(after.Findings, report.GravestFirst)
	recheck, known := after.Rechecker(), map[string]bool{}
	for _, f := range before.Findings {
		known[f.ID] = true
		switch verdict, _ := recheck(f); verdict {
		case result.Passed:
			c.Fixed = append(c.Fixed, f)
		case result.Inconclusive:
			c.Unchecked = append(c.Unchecked, f)
		}
	}
	for _, f := range after.Findings {
		if known[f.ID] {
			c.Same = append(c.Same, f)
		} else {
			c.New = append(c.New, f)
		}
	}
}

func (c *Comparison) sortOperations(before, after *result.Run) {
	reached := map[string]bool{}
	for _, op := range before.Operations {
		reached[op.Operation] = op.Reached
	}
	for _, op := range after.Operations {
		switch was, tried := reached[op.Operation]; {
		case !tried || was == op.Reached:
		case op.Reached:
			c.Gained = append(c.Gained, op.Operation)
		default:
			c.Lost = append(c.Lost, op.Operation)
		}
	}
}
