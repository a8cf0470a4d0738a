package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"assay/internal/store"
	"assay/internal/workspace"
	"assay/result"
)

func (a *app) runsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "runs", Short: "List, show, compare and cancel the project's runs", Args: cobra.NoArgs}
	asJSON, limit := jsonFlag(cmd), cmd.Flags().Int("limit", 20, "list this `number` of runs")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		runs, err := a.ws.Runs(cmd.Context(), a.project, *limit, 0)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(runs)
		}
		table(a, "RUN\tSTARTED\tKIND\tRESULT\tREACHED\tFINDINGS\tTIME\tNOTE", runs, func(r workspace.RunInfo) []any {
			state := string(r.State)
			if r.State == store.Finished {
				state = string(r.Outcome)
			}
			reached := fmt.Sprintf("%d/%d", r.Summary.Reached, r.Summary.Operations)
			return []any{r.ID, r.Started, r.Kind, state, reached, r.Findings, r.Elapsed.Round(10 * time.Millisecond), fmt.Sprintf("%.60s", r.Reason)}
		})
		return nil
	}
	cmd.AddCommand(a.showRunCommand(),
		action("compare BEFORE AFTER", "Show what changed from one run to another", 2, a.compareRuns),
		action("cancel RUN", "Stop a run; it cleans up and keeps what it found", 1, func(ctx context.Context, args []string) error {
			return a.done(a.ws.CancelRun(ctx, args[0]), "Asked run %s to stop.", args[0])
		}),
	)
	return cmd
}

// optional is the argument, or "" if it was left out.
func optional(args []string) string { return strings.Join(args, "") }

func (a *app) showRunCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show [RUN]", Short: "Print a run, by default the latest", Args: takes(0, 1)}
	format := cmd.Flags().String("format", "", "print a json, junit, html or har report of this `kind`")
	verbose := verboseFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *format != "" {
			return a.ws.WriteReport(cmd.Context(), a.Out, a.project, optional(args), *format)
		}
		run, err := a.ws.FullResult(cmd.Context(), a.project, optional(args))
		if err == nil {
			a.terminal(nil, *verbose).Run(run)
		}
		return err
	}
	return cmd
}

func (a *app) compareRuns(ctx context.Context, args []string) error {
	c, err := a.ws.Compare(ctx, a.project, args[0], args[1])
	if err != nil {
		return err
	}
	a.sayf("%d new, %d fixed, %d not checked again, %d unchanged", len(c.New), len(c.Fixed), len(c.Unchecked), len(c.Same))
	row := func(f result.Finding) []any { return []any{f.ID, f.Severity, f.Operation, f.Message} }
	section(a, "NEW\tSEVERITY\tOPERATION\tFINDING", c.New, row)
	section(a, "FIXED\tSEVERITY\tOPERATION\tFINDING", c.Fixed, row)
	section(a, "NOT CHECKED\tSEVERITY\tOPERATION\tFINDING", c.Unchecked, row)
	name := func(operation string) []any { return []any{operation} }
	section(a, "NOW REACHED", c.Gained, name)
	section(a, "NO LONGER REACHED", c.Lost, name)
	return nil
}

// section is a table after an empty line, or nothing if it has no items.
func section[T any](a *app, heading string, items []T, row func(T) []any) {
	if len(items) > 0 {
		fmt.Fprintln(a.Out)
		table(a, heading, items, row)
	}
}

func (a *app) trendsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "trends", Short: "Show which operations fail most, and what is new, fixed or flaky", Args: takes(0, 0)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		t, err := a.ws.Trends(cmd.Context(), a.project)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(t)
		case len(t.Runs) == 0:
			a.sayf("The project has no results yet.")
			return nil
		}
		var counts []string
		for _, run := range t.Runs[max(0, len(t.Runs)-20):] {
			counts = append(counts, strconv.Itoa(run.Findings))
		}
		a.sayf("Findings by run, oldest first: %s", strings.Join(counts, " "))
		section(a, "FAILS MOST\tFAILURES\tOPEN", t.Hotspots, func(h store.Hotspot) []any { return []any{h.Operation, h.Failures, h.Open} })
		row := func(f workspace.Fault) []any { return []any{f.ID, f.Severity, f.Operation, f.Message} }
		section(a, "NEW\tSEVERITY\tOPERATION\tFINDING", t.New, row)
		section(a, "FIXED\tSEVERITY\tOPERATION\tFINDING", t.Fixed, row)
		section(a, "FLAKY\tSEVERITY\tOPERATION\tFINDING", t.Flaky, row)
		return nil
	}
	return cmd
}

func (a *app) defectsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "defects", Short: "List, file, close and export the project's defects", Args: cobra.NoArgs}
	asJSON, format := jsonFlag(cmd), cmd.Flags().String("format", "", "export them in this `format`: markdown, csv or json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *asJSON || *format != "" {
			return a.ws.ExportDefects(cmd.Context(), a.Out, a.project, cmp.Or(*format, "json"))
		}
		defects, err := a.ws.Defects(cmd.Context(), a.project)
		if err != nil || len(defects) == 0 {
			return a.done(err, "No defects yet. `assay defects create` files the latest run's findings.")
		}
		table(a, defectHeading, defects, defectRow)
		return nil
	}
	cmd.AddCommand(a.createDefectsCommand(), a.closeDefectCommand(),
		action("reopen NUMBER", "Reopen a closed defect", 1, func(ctx context.Context, args []string) error {
			number, err := defectNumber(args[0])
			if err != nil {
				return err
			}
			return a.done(a.ws.ReopenDefect(ctx, a.project, number), "Defect %d is no longer closed.", number)
		}),
		action("dismiss FINDING_ID REASON", "Live with a finding, so that it fails no run; an empty reason takes that back", 2,
			func(ctx context.Context, args []string) error {
				return a.done(a.ws.Dismiss(ctx, a.project, args[0], args[1]), "Saved.")
			}),
	)
	return cmd
}

const defectHeading = "DEFECT\tSTATUS\tSEVERITY\tFINDING\tOPERATION\tPROBLEM"

func defectRow(d workspace.Defect) []any {
	return []any{d.Number, d.Status, d.Finding.Severity, d.Finding.ID, d.Finding.Operation, d.Finding.Message}
}

func (a *app) createDefectsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "create [FINDING_ID...]", Short: "File a defect for each finding that has none"}
	run := cmd.Flags().String("run", "", "take the findings of the run with this `id` (default the latest)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		filed, err := a.ws.CreateDefects(cmd.Context(), a.project, *run, args...)
		if err != nil {
			return err
		}
		a.sayf("%d filed, %d filed before", len(filed.Created), len(filed.Existing))
		section(a, defectHeading, filed.Created, defectRow)
		return nil
	}
	return cmd
}

func (a *app) closeDefectCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "close NUMBER", Short: "Close a defect", Args: takes(1, 1)}
	note := cmd.Flags().String("note", "", "`text` that says why")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		number, err := defectNumber(args[0])
		if err != nil {
			return err
		}
		return a.done(a.ws.CloseDefect(cmd.Context(), a.project, number, *note), "Closed defect %d.", number)
	}
	return cmd
}

func defectNumber(arg string) (int, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(arg, "#"))
	if err != nil {
		return 0, fmt.Errorf("%q is not a defect's number; `assay defects` lists them", arg)
	}
	return number, nil
}
