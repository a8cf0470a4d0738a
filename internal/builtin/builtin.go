// Package builtin fills the default registry.
package builtin

import (
	"slices"

	"assay/internal/driver/nethttp"
	"assay/plugin"
)

// Plugins lists the plugins that ship with Assay, each kind's default first.
func Plugins() []plugin.Plugin {
	return slices.Concat([]plugin.Plugin{
		nethttp.Plugin(),
	}, llmPlugins(), chaosPlugins())
}

// Registry configures the built-in plugins and a user's own. The caller closes it.
func Registry(settings plugin.Settings, extra ...plugin.Plugin) (*plugin.Registry, error) {
	return plugin.NewRegistry(settings, append(Plugins(), extra...)...)
}
