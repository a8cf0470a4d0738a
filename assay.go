// Package assay is the entry point of the assay command.
package assay

import (
	"context"
	"os"

	"assay/internal/front/cli"
)

// Main runs the command line and returns its exit status.
func Main(args []string) int {
	return cli.Execute(context.Background(), args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
}
