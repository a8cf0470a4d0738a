package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"assay/internal/workspace"
	"assay/result"
)

func (a *app) cleanupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cleanup",
		Short: "Remove what a killed run left on the target",
		Long: `Undo what the project's runs left behind, from the journal that each keeps of what it
creates. Credentials come from the flags, the environment or the project's target.
With --url, only the runs on that origin are undone.

Exit status: 0 nothing is left, 1 something is, 2 bad usage or input.`,
		Args: takes(0, 0),
	}
	flags := targetFlags(cmd).paceFlags()
	dryRun := cmd.Flags().Bool("dry-run", false, "list what would be undone, and send nothing")
	forget := cmd.Flags().Bool("forget", false, "drop the list and send nothing, for a target that was reset or is gone")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "forget")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, access, err := a.access(flags)
		if err != nil {
			return err
		}
		runs, elsewhere, err := a.ws.Untidy(cmd.Context(), a.project, access.URL)
		if err != nil {
			return err
		}
		defer a.mentionUntidy(elsewhere)
		switch {
		case len(runs) == 0:
			a.sayf("Nothing to clean up.")
		case *dryRun || *forget:
			return a.listUndos(cmd.Context(), runs, *forget)
		default:
			return a.cleanUp(cmd.Context(), runs, access)
		}
		return nil
	}
	return cmd
}

func (a *app) listUndos(ctx context.Context, runs []workspace.Untidy, forget bool) (err error) {
	heading := "WOULD UNDO"
	if forget {
		heading = "FORGOTTEN"
	}
	for _, u := range runs {
		if forget {
			err = errors.Join(err, a.ws.Forget(ctx, u))
		}
		a.sayf("%s", runAndTarget(u.Run))
		slices.Reverse(u.Undos)
		table(a, heading, u.Undos, func(undo result.Undo) []any { return []any{undo.Label} })
	}
	return err
}

func (a *app) cleanUp(ctx context.Context, runs []workspace.Untidy, access workspace.Access) error {
	done, err := a.ws.Cleanup(ctx, runs, access)
	left, kept := 0, 0
	for _, t := range done {
		a.sayf("%s: %d undone, %d left", runAndTarget(t.Run), t.Undone, len(t.Left))
		a.showLeftovers(t.Left)
		left, kept = left+len(t.Left), kept+t.Kept
	}
	if err != nil || left == 0 {
		return err
	}
	if kept > 0 {
		a.sayf("\nRun this again with credentials that may delete them, or drop the list with --forget.")
	} else {
		a.sayf("\nAssay cannot delete these, and will not list them again: check for them by hand.")
	}
	return exitStatus(1)
}

func (a *app) mentionUntidy(others []workspace.RunInfo) {
	var said []string
	for _, run := range others {
		if place := run.ProjectID + run.Target; !slices.Contains(said, place) {
			said = append(said, place)
			a.sayf("There is more on %s: assay cleanup --project %s --url %[1]s", run.Target, run.ProjectID)
		}
	}
}

// runAndTarget allows for a run with no target, such as an experiment on a cluster alone.
func runAndTarget(run workspace.RunInfo) string {
	if run.Target == "" {
		return "Run " + run.ID
	}
	return "Run " + run.ID + " on " + run.Target
}
