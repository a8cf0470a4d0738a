package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"assay/internal/report"
)

// logFormatFlag marks a command as a service, which keeps a structured log.
const logFormatFlag = "log-format"

func (a *app) logger(cmd *cobra.Command) (*slog.Logger, error) {
	flag := cmd.Flags().Lookup(logFormatFlag)
	switch {
	case flag == nil:
		return slog.New(warnings{a.Err}), nil
	case flag.Value.String() == "text":
		return slog.New(slog.NewTextHandler(a.Err, nil)), nil
	case flag.Value.String() == "json":
		return slog.New(slog.NewJSONHandler(a.Err, nil)), nil
	}
	return nil, fmt.Errorf("--%s must be text or json", logFormatFlag)
}

// warnings is the log of a command that a person runs: a plain line for each
// warning, with its error.
type warnings struct{ out io.Writer }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (h warnings) WithAttrs([]slog.Attr) slog.Handler             { return h }
func (h warnings) WithGroup(string) slog.Handler                  { return h }

func (h warnings) Handle(_ context.Context, record slog.Record) error {
	line := "assay: warning: " + record.Message
	record.Attrs(func(attr slog.Attr) bool {
		if attr.Key == "error" {
			line += ": " + attr.Value.String()
		}
		return true
	})
	_, err := fmt.Fprintln(h.out, report.Clean(line))
	return err
}
