package web

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/report"
	"assay/result"
)

// labelledTiles is the most operations that the map shows by name.
const labelledTiles = 12

func (r runView) rows() (rows []report.Row) {
	for _, area := range r.Areas {
		rows = append(rows, area.Rows...)
	}
	return rows
}

// shownRows is the page of operations that the filters leave.
func (r runView) shownRows() ([]report.Row, pager) {
	var rows []report.Row
	for _, area := range r.Areas {
		if cmp.Or(r.list.get("area"), area.Name) == area.Name {
			rows = append(rows, keep(area.Rows, func(row report.Row) bool {
				return cmp.Or(r.list.get("state"), stateOf(row)) == stateOf(row) && matches(r.list.get("q"), row.Operation)
			})...)
		}
	}
	return paginate(r.list, rows)
}

func (r runView) areaOptions() (options []option) {
	for _, area := range r.Areas {
		options = append(options, option{area.Name, report.Clean(area.Name)})
	}
	return options
}

// states are what can become of an operation, as the map's legend lists them.
func states() []option {
	return []option{{"failed", "Has findings"}, {"reached", "Reached"}, {"unreached", "Not reached"}, {"held", "Held back"}}
}

func stateOf(row report.Row) string {
	switch {
	case slices.ContainsFunc(row.Findings, func(f report.Ranked) bool { return f.Excuse == "" }):
		return "failed"
	case row.Reached:
		return "reached"
	case row.Held:
		return "held"
	default:
		return "unreached"
	}
}

// fate says in a few words what became of an operation.
func fate(row report.Row) string {
	all, state := states(), stateOf(row)
	if state == "failed" {
		return count(len(row.Findings), "finding")
	}
	return all[slices.IndexFunc(all, func(o option) bool { return o.value == state })].name
}

// wanted names the values that would let a run reach an operation.
func wanted(c result.Coverage) []string {
	if flag, ok := strings.CutPrefix(c.Fix, "--param "); ok && len(c.Missing) == 0 {
		name, _, _ := strings.Cut(flag, "=")
		return []string{name}
	}
	return c.Missing
}

func releasable(c result.Coverage) bool { return strings.HasPrefix(c.Fix, "--allow ") }

// adjustable reports whether the fix is a setting, and neither a value nor a release.
func adjustable(c result.Coverage) bool { return c.Fix != "" && !releasable(c) && len(wanted(c)) == 0 }

func takesValues(o report.Obstacle) bool { return len(o.Operations[0].Missing) > 0 }

// obstacles puts first those that can be removed on the spot. In a run that
// never got in, though, the missing values only follow from that.
func (r runView) obstacles() []report.Obstacle {
	if r.Verdict == result.OutcomeInconclusive && r.Summary.Reached == 0 {
		return r.Obstacles
	}
	return append(keep(r.Obstacles, takesValues), keep(r.Obstacles, func(o report.Obstacle) bool { return !takesValues(o) })...)
}

// need is the operations that wait for the same values, which may be none.
type need struct {
	names      []string
	operations []result.Coverage
}

// needs groups an obstacle's operations, so that a value is asked for once. The most useful comes first.
func needs(o report.Obstacle) (all []need) {
	index := map[string]int{}
	for _, c := range o.Operations {
		key := strings.Join(wanted(c), "\n")
		if _, seen := index[key]; !seen {
			index[key], all = len(all), append(all, need{names: wanted(c)})
		}
		all[index[key]].operations = append(all[index[key]].operations, c)
	}
	slices.SortStableFunc(all, func(a, b need) int { return len(b.operations) - len(a.operations) })
	return all
}

// doubt is the checks of one category that got no verdict for one reason.
type doubt struct {
	result.Check
	count int
	// elsewhere is set if some are of another operation than the first.
	elsewhere bool
}

func (r runView) doubts() (all []doubt) {
	index := map[[3]string]int{}
	for _, c := range slices.Concat(r.Unjudged...) {
		key := [3]string{string(c.Verdict), c.Category, c.Reason}
		if _, seen := index[key]; !seen {
			index[key], all = len(all), append(all, doubt{Check: c})
		}
		d := &all[index[key]]
		d.count, d.elsewhere = d.count+1, d.elsewhere || c.Operation != d.Operation
	}
	slices.SortStableFunc(all, func(a, b doubt) int { return b.count - a.count })
	return all
}
