package cli

import "github.com/spf13/cobra"

func (a *app) scenarioCommands() []*cobra.Command { return nil }
