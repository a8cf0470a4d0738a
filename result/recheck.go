package result

import (
	"cmp"
	"fmt"
	"slices"
)

// Rechecker returns a function that says what the run shows of a finding from
// another run: Failed if it has the finding too, Passed if the same checks
// passed, and otherwise Inconclusive with the reason. Absence alone proves no fix.
func (r *Run) Rechecker() func(Finding) (Verdict, string) {
	type group struct{ operation, category string }
	checks := map[group][]*Check{}
	for i := range r.Checks {
		c := &r.Checks[i]
		g := group{c.Operation, c.Category}
		checks[g] = append(checks[g], c)
	}
	found := map[string]bool{}
	for _, f := range r.Findings {
		found[f.ID] = true
	}
	return func(f Finding) (Verdict, string) {
		if found[f.ID] {
			return Failed, ""
		}
		if reason := r.doubt(f, checks[group{f.Operation, f.Category}]); reason != "" {
			return Inconclusive, reason
		}
		return Passed, ""
	}
}

// doubt says why the checks of a finding's operation and category do not prove it fixed.
func (r *Run) doubt(f Finding, checks []*Check) string {
	passed := 0
	for _, c := range checks {
		switch {
		case len(f.Checks) > 0 && !slices.Contains(f.Checks, c.Name):
		case c.Verdict == Passed:
			passed++
		case c.Verdict == Failed:
			return fmt.Sprintf("the check %q now fails in another way: %s", c.Name, c.Reason)
		default:
			return cmp.Or(r.Reason, fmt.Sprintf("the check %q was %s: %s", c.Name, c.Verdict, c.Reason))
		}
	}
	var coverage Coverage
	if i := slices.IndexFunc(r.Operations, func(c Coverage) bool { return c.Operation == f.Operation }); i >= 0 {
		coverage = r.Operations[i]
	}
	// These look at every answer, so a request that was not sent may be the one that shows the fault.
	watching := f.Category == "schema" || f.Category == "security"
	if passed > 0 && (passed >= len(f.Checks) || r.CutShort == "") && (!watching || !coverage.Unfinished) {
		return ""
	}
	return cmp.Or(r.Reason, r.CutShort, coverage.Reason, "its checks did not run")
}
