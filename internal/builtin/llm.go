package builtin

import "assay/plugin"

func llmPlugins() []plugin.Plugin { return nil }
