package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/report"
	"assay/internal/suggest"
	"assay/internal/workspace"
	"assay/internal/workspace/tools/filter"
	"assay/result"
)

// Negative is the category that stands for required_fields and boundary.
const Negative = "negative"

// SpellOut replaces [Negative] in a list of categories.
func SpellOut(categories []string) []string {
	if i := slices.Index(categories, Negative); i >= 0 {
		return slices.Concat(categories[:i], []string{"required_fields", "boundary"}, categories[i+1:])
	}
	return categories
}

type runArgs struct {
	Category string `json:"category,omitempty" doc:"A category, or several with commas. \"negative\" is required_fields and boundary. Empty means all."`
	Filter   string `json:"endpoint_filter,omitempty" doc:"A resource, tag, method, path or operation id, or several with commas. Empty means all."`
	Exclude  string `json:"exclude,omitempty" doc:"Endpoints that are never called, even to set up or clean up, in the form of endpoint_filter."`
	ReadOnly string `json:"read_only,omitempty" doc:"\"yes\" sends only safe methods, such as GET."`
}

func runTests(ctx context.Context, env Env, args runArgs) (Result, error) {
	request, err := args.request(ctx, env)
	if err != nil {
		return Result{}, err
	}
	run, err := env.Workspace.Run(ctx, request, env.Watch)
	if err != nil {
		return Result{}, err
	}
	return describeRun(run), nil
}

func (a runArgs) request(ctx context.Context, env Env) (workspace.RunRequest, error) {
	// Any word but a clear no holds the writes back.
	readOnly := !slices.Contains([]string{"", "no", "false"}, strings.ToLower(a.ReadOnly))
	request := workspace.RunRequest{ProjectID: env.ProjectID, ReadOnly: readOnly}
	c, index, err := env.Workspace.Index(ctx, env.ProjectID)
	if err != nil {
		return request, err
	}
	known, err := env.Workspace.Categories()
	if err != nil {
		return request, err
	}
	if request.Categories, err = categories(a.Category, known); err == nil {
		request.Only, request.Exclude, err = selection(c, index, a.Filter, a.Exclude)
	}
	if err != nil {
		return request, fmt.Errorf("nothing was run: %w", err)
	}
	return request, nil
}

// categories reads a list of categories, however they are spelt.
func categories(text string, known []string) ([]string, error) {
	known = append(slices.Clone(known), Negative)
	var chosen []string
	for name := range strings.SplitSeq(text, ",") {
		key := filter.Fold(name)
		if key == "" || key == "all" {
			continue
		}
		i := slices.IndexFunc(known, func(k string) bool { return filter.Fold(k) == key })
		if i < 0 {
			return nil, fmt.Errorf("there is no category %.80q: %s", name, suggest.Hint(clip(name, 80), known))
		}
		chosen = append(chosen, known[i])
	}
	return chosen, nil
}

// selection names the operations to test, or none for all of them, and those never to send.
func selection(c *catalog.Catalog, index *filter.Index, only, exclude string) (chosen, excluded []string, err error) {
	in, inErr := index.Match(only)
	out, outErr := index.Match(exclude)
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, nil, err
	}
	left := slices.DeleteFunc(slices.Clone(in), func(op *catalog.Operation) bool { return slices.Contains(out, op) })
	if len(in) > 0 && len(left) == 0 || len(out) == len(c.Operations) {
		return nil, nil, errors.New("every endpoint is excluded")
	}
	return names(left), names(out), nil
}

func names(ops []*catalog.Operation) (all []string) {
	for _, op := range ops {
		all = append(all, op.Name())
	}
	return all
}

type resultsArgs struct {
	RunID  string `json:"run_id,omitempty" doc:"The id of a run. Empty means the latest."`
	Filter string `json:"endpoint_filter,omitempty" doc:"Endpoints to answer for, in the form that run_tests takes. Empty means the whole run."`
}

func getResults(ctx context.Context, env Env, args resultsArgs) (Result, error) {
	run, err := env.Workspace.Result(ctx, env.ProjectID, args.RunID)
	if err != nil {
		return Result{}, err
	}
	if args.Filter == "" {
		return describeRun(run), nil
	}
	_, index, err := env.Workspace.Index(ctx, env.ProjectID)
	if err != nil {
		return Result{}, err
	}
	ops, err := index.Match(args.Filter)
	if err != nil || ops == nil {
		return describeRun(run), err
	}
	return describePart(run, args.Filter, names(ops)), nil
}

func describeRun(run *result.Run) Result {
	var p page
	s := run.Summary
	verdict := map[result.Outcome]string{result.OutcomePassed: "passed", result.OutcomeFailed: "failed", result.OutcomeInconclusive: "was inconclusive"}
	p.add("Run %s %s: %s.", run.ID, verdict[run.Outcome], count(run.Unaccepted(), "finding"))
	if report.Thin(run.Outcome, s) {
		p.add("That says little: under half of the endpoints were reached.")
	}
	describeChanges(&p, run.ChangedExisting)
	if run.Reason != run.CutShort {
		p.field("Why", run.Reason)
	}
	p.field("Cut short", run.CutShort)
	p.add("Checks: %d passed, %d failed, %d inconclusive, %d skipped.", s.Passed, s.Failed, s.Inconclusive, s.Skipped)
	if run.Kind == result.Generated {
		p.add("Reached %d of %s with %s in %v.", s.Reached, count(s.Operations, "endpoint"), count(s.Requests, "request"),
			run.Finished.Sub(run.Started).Round(time.Millisecond))
	}
	if watched := run.Watched(); watched != "" {
		p.add("%s", watched)
	}
	describeScope(&p, run)
	list(&p, run.Findings, p.finding)
	describeBlockers(&p, run)
	unreached := slices.DeleteFunc(slices.Clone(run.Operations), func(c result.Coverage) bool { return c.Reached })
	for _, c := range unreached[:min(len(unreached), 5)] { // the count is above
		p.add("Not reached: %s (%s)", c.Operation, clip(c.Reason, 120))
	}
	for _, hint := range run.Hints {
		p.field("Hint", hint)
	}
	if strings.Contains(strings.Join(run.Hints, " "), " --") {
		p.add("Here such settings belong to the project: set them in its target form, or with `assay projects target`.")
	}
	describeLeftovers(&p, run.LeftBehind)
	if len(run.Releases) > 0 {
		p.add("To test more, the user can add these to assay.yaml or, for runs from here, to the project's target:")
		p.lines = append(p.lines, config.ReleaseLines(run.Releases)...)
	}
	return Result{Text: p.String(), Data: run, RunID: run.ID}
}

// finding adds the line of a run's nth finding.
func (p *page) finding(n int, f result.Finding) {
	accepted := ""
	if f.Accepted != "" {
		accepted = ", accepted"
	}
	p.add("  %d. %s: %s (%s, %s%s, id %s)", n, report.Ranked{Finding: f}.Where(), clip(f.Message, 300), f.Severity, f.Category, accepted, f.ID)
	if f.Source != "" {
		p.add("     Written at: %s", f.Source)
	}
}

func describeLeftovers(p *page, left []result.Leftover) {
	list(p, left, func(_ int, l result.Leftover) { p.add("Left on the target: %s (%s)", l.Object, l.Reason) })
}

func describeChanges(p *page, changes result.Changes) {
	if harm := report.Harm(changes); harm != "" {
		p.add("Existing data: %s. Assay has not put anything back.", harm)
	}
	list(p, changes.Caused(), func(_ int, c result.Change) {
		p.add("  %s", c.Summary())
		list(p, c.Differences(), func(_ int, line string) { p.add("    %s", clip(line, 300)) })
	})
	if note := report.OthersNote(changes); note != "" {
		p.add("%s", note)
	}
}
