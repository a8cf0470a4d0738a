// Package builtin fills the default registry.
package builtin

import (
	"slices"

	"assay/internal/driver/appium"
	"assay/internal/driver/cdp"
	"assay/internal/driver/fasthttp"
	"assay/internal/driver/kubernetes"
	"assay/internal/driver/nethttp"
	"assay/internal/driver/proxy"
	"assay/internal/driver/ssh"
	"assay/internal/driver/webdriver"
	"assay/internal/driver/websocket"
	"assay/plugin"
)

// Plugins lists the plugins that ship with Assay, each kind's default first.
func Plugins() []plugin.Plugin {
	return slices.Concat([]plugin.Plugin{
		nethttp.Plugin(), fasthttp.Plugin(),
		cdp.Plugin(), webdriver.Plugin(),
		appium.Plugin(),
		websocket.Plugin(),
		ssh.Plugin(),
		proxy.Plugin(), kubernetes.Plugin(),
	}, llmPlugins())
}

// Registry configures the built-in plugins and a user's own. The caller closes it.
func Registry(settings plugin.Settings, extra ...plugin.Plugin) (*plugin.Registry, error) {
	return plugin.NewRegistry(settings, append(Plugins(), extra...)...)
}
