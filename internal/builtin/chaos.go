package builtin

import "assay/plugin"

func chaosPlugins() []plugin.Plugin { return nil }
