package builtin

import (
	"assay/internal/driver/kubernetes"
	"assay/internal/driver/proxy"
	"assay/plugin"
)

func chaosPlugins() []plugin.Plugin { return []plugin.Plugin{proxy.Plugin(), kubernetes.Plugin()} }
