package web

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"assay/internal/report"
	"assay/internal/workspace"
	"assay/result"
)

// shownChecks is the most that one list shows.
const shownChecks = 500

// runView is a run that has a result.
type runView struct {
	report.Page
	at   place
	list listing
	info workspace.RunInfo
	// filed holds the project's defects by fault.
	filed map[string]workspace.Defect
	loose looseEnds
	// exports is set if the findings of the project's definition can become scenarios.
	exports bool
}

func (r runView) ranked() []report.Ranked { return slices.Concat(r.Failing, r.Excused) }

// shown is the page of findings that the filters leave.
func (r runView) shown() ([]report.Ranked, pager) {
	is := func(filter, value string) bool { return cmp.Or(r.list.get(filter), value) == value }
	return paginate(r.list, keep(r.ranked(), func(f report.Ranked) bool {
		return is("severity", string(f.Severity)) && is("category", f.Category) && is("kind", f.Kind) &&
			slices.ContainsFunc(f.Members(), func(m result.Finding) bool {
				return matches(r.list.get("q"), strings.Join(m.OperationNames(), " "), m.Message, m.Field, m.Actual, m.ID, f.ID)
			})
	}))
}

// option is a choice of a filter.
type option struct{ value, name string }

// facet lists the values that the findings have for a filter, each with its count.
func (r runView) facet(of func(result.Finding) string) (options []option) {
	counts := map[string]int{}
	for _, f := range r.ranked() {
		value := of(f.Finding)
		if counts[value]++; counts[value] == 1 && value != "" {
			options = append(options, option{value: value})
		}
	}
	for i, o := range options {
		options[i].name = label(o.value) + " (" + number(counts[o.value]) + ")"
	}
	return options
}

// unfiled counts the findings that "Create defects" would file.
func (r runView) unfiled() int {
	return len(keep(r.Findings, func(f result.Finding) bool { _, filed := r.defectOf(f); return f.Accepted == "" && !filed }))
}

// defectOf returns that of a finding's first fault, if each of its faults is filed or accepted.
func (r runView) defectOf(f result.Finding) (workspace.Defect, bool) {
	d, ok := r.filed[f.Members()[0].ID]
	return d, ok && !slices.ContainsFunc(f.Faults, func(m result.Finding) bool { return m.Accepted == "" && r.filed[m.ID].Number == 0 })
}

// view is the list under the summary. With no finding, what matters is what was not reached.
func (r runView) view() string {
	if len(r.Findings) == 0 && len(r.Obstacles) > 0 {
		return cmp.Or(r.list.get("view"), "unreached")
	}
	return cmp.Or(r.list.get("view"), "findings")
}

func (r runView) viewLink(view string) string { return r.at.run(r.ID) + "?view=" + view }

// kindLink leads to the findings that are like one.
func (r runView) kindLink(f result.Finding) string {
	return r.at.run(r.ID) + "?" + url.Values{"severity": {string(f.Severity)}, "kind": {f.Kind}}.Encode() + "#list"
}

func (r runView) headline() string {
	if r.Harmed() {
		return sentence(report.Harm(r.Changes))
	}
	if r.Kind == result.Generated && r.Verdict == result.OutcomeFailed && len(r.Failing) > 0 {
		operations := map[string]bool{}
		for _, f := range r.Failing {
			for _, name := range f.OperationNames() {
				operations[name] = true
			}
		}
		return count(len(r.Failing), "finding") + " in " + count(len(operations), "operation")
	}
	if len(r.Scenarios) > 0 && r.Kind == result.Written {
		passed := 0
		for _, steps := range r.Scenarios {
			if steps.Worst().Verdict == result.Passed {
				passed++
			}
		}
		return number(passed) + " of " + count(len(r.Scenarios), "scenario") + " passed"
	}
	if r.Verdict == result.OutcomeInconclusive {
		return "Nothing could be concluded"
	}
	if s := r.Summary; report.Thin(r.Verdict, s) {
		return "Only " + number(s.Reached) + " of " + count(s.Operations, "operation") + " reached"
	}
	first, _, _ := strings.Cut(r.Conclusion, "; ")
	return sentence(first)
}

// advice says why the run is of little worth, if it is, and what would help.
func (r runView) advice() []string {
	var texts []string
	if r.Reason != r.CutShort {
		texts = append(texts, r.Reason)
	}
	if r.CutShort != "" {
		texts = append(texts, "The run was cut short: "+r.CutShort)
	}
	return slices.Compact(keep(append(texts, r.Hints...), func(text string) bool { return text != "" }))
}

func (r runView) severities() string {
	if len(r.Excused) > 0 {
		return strings.TrimPrefix(r.Severities+", and "+number(len(r.Excused))+" set aside", ", and ")
	}
	return cmp.Or(r.Severities, "none")
}

func verdicts(s result.Summary) string {
	text := number(s.Passed) + " passed, " + number(s.Failed) + " failed"
	if open := s.Inconclusive + s.Skipped; open > 0 {
		text += ", " + number(open) + " with no verdict"
	}
	return text
}

// view is one of the lists of a generated run.
type view struct {
	id, name string
	count    int
}

func (r runView) views() []view {
	s := r.Summary
	return keep([]view{
		{"findings", "Findings", len(r.Findings)},
		{"unreached", "Not reached", s.Operations - s.Reached},
		{"operations", "Operations", s.Operations},
		{"access", "Access", r.accessRows()},
		{"unjudged", "No verdict", s.Inconclusive + s.Skipped},
		{"left", "Left behind", len(r.LeftBehind)},
	}, func(v view) bool { return v.count > 0 || v.id == "findings" })
}

func (r runView) reports() []link {
	base := "/runs/" + url.PathEscape(r.ID) + "/report?kind="
	return []link{{"HTML page", base + "html"}, {"JSON", base + "json"}, {"JUnit XML", base + "junit"}, {"SARIF", base + "sarif"}, {"Baseline", base + "baseline"}, {"HAR of the findings", base + "har"}}
}

// excuseName says in a word why a finding does not fail its run.
func excuseName(f report.Ranked) string {
	if f.Dismissed() {
		return "Dismissed"
	}
	return capital(string(f.Excuse))
}

func mean(j *result.Judgement) string { return strconv.FormatFloat(j.Mean, 'f', 1, 64) }

// measurements are a run's load tests and experiments, as the HTML report shows them.
func measurements(run *result.Run) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return report.Measurements(w, run) })
}
