package cli

import "github.com/spf13/cobra"

func (a *app) sampleCommands() []*cobra.Command { return nil }
