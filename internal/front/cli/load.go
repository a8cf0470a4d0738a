package cli

import "github.com/spf13/cobra"

func (a *app) loadCommands() []*cobra.Command { return nil }
