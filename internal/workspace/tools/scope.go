package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/result"
)

// describeScope says what a run covered, so that its verdict is not taken for more.
func describeScope(p *page, run *result.Run) {
	switch {
	case run.Kind != result.Generated:
		p.add("Covered: only the steps of %s, and no generated tests.", clip(run.Title, 200))
	case run.CutShort != "":
		p.add("Covered: only a part of %s, since it was cut short.", cmp.Or(some(run.Settings.Only), "the endpoints"))
	case len(run.Settings.Only) > 0:
		p.add("Covered: only %s.", some(run.Settings.Only))
	case len(run.Settings.Exclude) > 0:
		p.add("Covered: every endpoint that is not excluded.")
	default:
		p.add("Covered: every endpoint.")
	}
	describeLimits(p, run.Settings)
}

func describeLimits(p *page, s result.Settings) {
	p.field("Categories", strings.Join(s.Categories, ", "))
	p.field("Excluded, so never sent", some(s.Exclude))
	if s.Writes == "none" {
		p.add("Read-only: only safe methods, such as GET, or GraphQL queries.")
	}
}

// some lists the first few names, and counts the rest.
func some(names []string) string {
	const few = 8
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}

// describePart answers for some operations of a run. It gives no verdict on those that the run did not reach.
func describePart(run *result.Run, subject string, operations []string) Result {
	missed := slices.DeleteFunc(slices.Clone(operations), func(name string) bool {
		return slices.ContainsFunc(run.Operations, func(c result.Coverage) bool { return c.Operation == name && c.Reached })
	})
	var numbers []int
	for i, f := range run.Findings {
		if slices.ContainsFunc(f.OperationNames(), func(name string) bool { return slices.Contains(operations, name) }) {
			numbers = append(numbers, i+1)
		}
	}
	var p page
	if len(missed) == len(operations) && len(numbers) == 0 {
		p.add("Run %s did not test %q, so it gives no verdict on that.", run.ID, subject)
	} else {
		p.add("Run %s reached %d of %s for %q, with %s there.", run.ID, len(operations)-len(missed), count(len(operations), "endpoint"), subject, count(len(numbers), "finding"))
		list(&p, numbers, func(_, n int) { p.finding(n, run.Findings[n-1]) })
		p.field("Not tested", some(missed))
	}
	p.field("Inconclusive", run.Reason)
	p.field("Cut short", run.CutShort)
	describeScope(&p, run)
	return Result{Text: p.String(), Data: run, RunID: run.ID}
}
