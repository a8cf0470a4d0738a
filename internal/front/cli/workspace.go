package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"assay/internal/report"
)

func (a *app) workspaceCommands() []*cobra.Command {
	return []*cobra.Command{
		a.runCommand(), a.demoCommand(), a.replayCommand(), a.cleanupCommand(),
		a.projectsCommand(), a.runsCommand(), a.defectsCommand(), a.trendsCommand(),
		a.serveCommand(), a.workerCommand(),
	}
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// sayf prints a line, which may hold text from an API or a definition.
func (a *app) sayf(format string, args ...any) {
	fmt.Fprintln(a.Out, report.Clean(fmt.Sprintf(format, args...)))
}

// table prints a row for each item under a heading, whose columns are parted by tabs.
func table[T any](a *app, heading string, items []T, row func(T) []any) {
	columns := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, heading)
	for _, item := range items {
		var cells []string
		for _, value := range row(item) {
			if at, ok := value.(time.Time); ok {
				value = at.Local().Format("2006-01-02 15:04")
			}
			cells = append(cells, strings.Join(strings.Fields(report.Clean(fmt.Sprint(value))), " "))
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
}
