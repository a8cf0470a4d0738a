package plugin

import "context"

// CLI is the kind that runs commands on a host.
const CLI Kind[CLIDriver] = "cli"

// A CLIDriver runs commands on the host that its settings name.
type CLIDriver interface {
	// Run hands a line to the host's shell and waits for it to end. A status
	// other than 0 is no error.
	Run(ctx context.Context, line, stdin string) (Output, error)
}

// Output is what a command printed, and how it ended.
type Output struct {
	Stdout, Stderr string
	// Status is the exit status, or 128 plus the number of the signal that ended it.
	Status int
}
