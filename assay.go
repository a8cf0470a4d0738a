// Package assay is the entry point of the assay command.
package assay

import (
	"context"
	"os"

	"assay/internal/front/cli"
	"assay/plugin"
)

// Main runs the command line and returns its exit status.
func Main(args []string, plugins ...plugin.Plugin) int {
	return cli.Execute(context.Background(), args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, plugins...)
}
