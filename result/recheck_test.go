package result_test

import (
	"strings"
	"testing"

	"assay/result"
)

func TestOnlyPassingChecksProveAFix(t *testing.T) {
	finding := result.Finding{ID: "id", Operation: "GET /a", Category: "schema", Checks: []string{"one", "two"}}
	check := func(name string, verdict result.Verdict) result.Check {
		return result.Check{Operation: "GET /a", Category: "schema", Name: name, Verdict: verdict}
	}
	one, two := check("one", result.Passed), check("two", result.Passed)
	for name, c := range map[string]struct {
		run    result.Run
		want   result.Verdict
		reason string
	}{
		"found again":     {result.Run{Findings: []result.Finding{finding}}, result.Failed, ""},
		"passed":          {result.Run{Checks: []result.Check{one, two, check("other", result.Failed)}}, result.Passed, ""},
		"one is gone":     {result.Run{Checks: []result.Check{one}}, result.Passed, ""},
		"one was not run": {result.Run{Checks: []result.Check{one}, CutShort: "time was up"}, result.Inconclusive, "time was up"},
		"saw few answers": {
			result.Run{Checks: []result.Check{one, two}, Operations: []result.Coverage{{Operation: "GET /a", Unfinished: true}}, CutShort: "time was up"},
			result.Inconclusive, "time was up",
		},
		"one was skipped":  {result.Run{Checks: []result.Check{one, check("two", result.Skipped)}}, result.Inconclusive, "skipped"},
		"fails otherwise":  {result.Run{Checks: []result.Check{one, check("two", result.Failed)}}, result.Inconclusive, "another way"},
		"was not reached":  {result.Run{Operations: []result.Coverage{{Operation: "GET /a", Reason: "answered 403"}}}, result.Inconclusive, "403"},
		"was filtered out": {result.Run{}, result.Inconclusive, "did not run"},
	} {
		if got, reason := c.run.Rechecker()(finding); got != c.want || !strings.Contains(reason, c.reason) {
			t.Errorf("%s: got %s (%s)", name, got, reason)
		}
	}
}
