package report

import (
	"cmp"
	"slices"
	"strings"

	"assay/result"
)

// page is a run, arranged for the HTML templates.
type page struct {
	*result.Run
	Verdict    result.Outcome
	Conclusion string
	Elapsed    string
	Reach      int
	ReachBar   []segment

	Failing, Excused []finding
	Severities       string
	SeverityBar      []segment
	// Kinds is Failing by kind, when there are too many for one list.
	Kinds []alike

	Leftovers []leftovers
	Obstacles []obstacle
	Areas     []area
	Unjudged  [][]result.Check
	Scenarios []checks
}

// area is the operations under one tag.
type area struct {
	Name     string
	Rows     []row
	Reached  int
	Findings int
}

// row is one operation and what became of it.
type row struct {
	result.Coverage
	Checks   result.Summary
	Findings []finding
}

// segment is one part of a bar, in percent of its width.
type segment struct {
	Class    string
	X, Width float64
}

func newPage(run *result.Run) page {
	const listed = 8
	findings, s := ranked(run), run.Summary
	p := page{
		Run: run, Verdict: outcome(run), Conclusion: oneLine(conclusion(run)), Elapsed: brief(elapsed(run)),
		Reach: reach(s), ReachBar: reachBar(s.Reached, s.Operations), Leftovers: leftBehind(run),
	}
	p.Failing, p.Excused = split(findings)
	p.Severities, p.SeverityBar = severityTally(p.Failing), severityBar(p.Failing)
	if run.Kind == result.Written || run.Kind == result.Load {
		p.Scenarios = byOperation(run)
		return p
	}
	if len(p.Failing) > listed {
		p.Kinds = byKind(p.Failing)
	}
	p.Obstacles, p.Areas, p.Unjudged = obstacles(run), areas(run, findings), unjudged(run)
	return p
}

func areas(run *result.Run, findings []finding) []area {
	verdicts, found := map[string]result.Summary{}, map[string][]finding{}
	for _, c := range byOperation(run) {
		verdicts[c.Name()] = c.Summary()
	}
	for _, f := range findings {
		found[f.Operation] = append(found[f.Operation], f)
	}
	var all []area
	for _, group := range groupBy(run.Operations, areaOf) {
		a := area{Name: areaOf(group[0])}
		for _, c := range group {
			a.Rows = append(a.Rows, row{c, verdicts[c.Operation], found[c.Operation]})
			a.Findings += len(found[c.Operation])
			if c.Reached {
				a.Reached++
			}
		}
		all = append(all, a)
	}
	slices.SortFunc(all, func(a, b area) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return all
}

// areaOf is an operation's first tag, or else the start of its path.
func areaOf(c result.Coverage) string {
	if len(c.Tags) > 0 {
		return c.Tags[0]
	}
	first, _, _ := strings.Cut(strings.TrimPrefix(splitOperation(c.Operation).Path, "/"), "/")
	return "/" + first
}

// Bar shows how much of the area was reached.
func (a area) Bar() []segment { return reachBar(a.Reached, len(a.Rows)) }

func reachBar(reached, of int) []segment {
	return bar([]string{"reached", "unreached"}, reached, of-reached)
}

func verdictBar(s result.Summary) []segment {
	return bar([]string{"passed", "failed", "inconclusive", "skipped"}, s.Passed, s.Failed, s.Inconclusive, s.Skipped)
}

func severityBar(findings []finding) []segment {
	n := map[result.Severity]int{}
	for _, f := range findings {
		n[f.Severity]++
	}
	return bar([]string{"critical", "high", "medium", "low"}, n[result.Critical], n[result.High], n[result.Medium], n[result.Low])
}

// bar shares a width between classes by their counts.
func bar(classes []string, counts ...int) []segment {
	total, before := 0, 0
	for _, n := range counts {
		total += n
	}
	percent := func(n int) float64 { return float64(n*1000/total) / 10 }
	var segments []segment
	for i, n := range counts {
		if n > 0 {
			segments = append(segments, segment{classes[i], percent(before), percent(n)})
		}
		before += n
	}
	return segments
}
