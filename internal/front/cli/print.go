package cli

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"assay/internal/report"
)

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func (a *app) printJSON(v any) error { return report.WriteJSON(a.Out, v) }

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

// section is a table after an empty line, or nothing if it has no items.
func section[T any](a *app, heading string, items []T, row func(T) []any) {
	if len(items) > 0 {
		fmt.Fprintln(a.Out)
		table(a, heading, items, row)
	}
}

// done says what was done, unless there is an error to return.
func (a *app) done(err error, format string, args ...any) error {
	if err == nil {
		a.sayf(format, args...)
	}
	return err
}

// nameProject says which project a listing is of, if the user left that open and there are several.
func (a *app) nameProject(ctx context.Context) {
	if projects, _ := a.ws.Projects(ctx); a.project == "" && len(projects) > 1 {
		fmt.Fprintf(a.Err, "assay: using the project %q; --project chooses another\n", projects[0].Name)
	}
}
