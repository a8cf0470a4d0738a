// Package assay is the entry point of the assay command. Tests written in Go
// use package kit instead.
package assay

import (
	"context"
	"os"

	"assay/internal/front/cli"
	"assay/plugin"
)

// Main runs the command line and returns its exit status. Configuration can
// pick the given plugins as it does the built-in ones, so a binary with a
// plugin of its own is this much:
//
//	func main() { os.Exit(assay.Main(os.Args[1:], mydriver.Plugin())) }
func Main(args []string, plugins ...plugin.Plugin) int {
	return cli.Execute(context.Background(), args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, plugins...)
}
