package cli

import "github.com/spf13/cobra"

func (a *app) workspaceCommands() []*cobra.Command { return nil }
