// Package cli is the command line: it parses, calls and renders.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"assay/internal/workspace"
)

// Streams are the standard streams of one invocation.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app holds what the commands of one invocation share.
type app struct {
	Streams
	// project is the value of --project: a name, an id, or empty.
	project string
	ws      *workspace.Workspace
}

// exitStatus ends a command with a status, after it has said all it has to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// statusUsage is the exit status for bad usage or input.
const statusUsage = 2

// Execute runs one command and returns its exit status.
func Execute(ctx context.Context, args []string, streams Streams) int {
	a := &app{Streams: streams}
	root := &cobra.Command{
		Use:           "assay",
		Short:         "Test an API from its definition",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&a.project, "project", "", "the project to use, by `NAME`")
	a.ws = workspace.New(workspace.Options{})
	defer a.ws.Close()
	root.AddCommand(slices.Concat(
		a.workspaceCommands(), a.definitionCommands(), a.sampleCommands(),
		a.agentCommands(), a.scenarioCommands(), a.loadCommands(),
	)...)
	root.SetArgs(args)
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)

	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		fmt.Fprintln(a.Err, "assay:", err)
		return statusUsage
	}
	return 0
}
