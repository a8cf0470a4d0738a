package cli

import "github.com/spf13/cobra"

func (a *app) definitionCommands() []*cobra.Command { return nil }
