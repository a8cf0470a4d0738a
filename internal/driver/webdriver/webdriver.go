// Package webdriver is the web plugin for Selenium Grid and the browsers' own
// driver programs, such as chromedriver and geckodriver.
package webdriver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/driver/chromium"
	"assay/internal/driver/program"
	"assay/internal/driver/w3c"
	"assay/internal/suggest"
	"assay/plugin"
)

type config struct {
	URL              string   `key:"url"`
	Browser          string   `key:"browser"`
	Program          string   `key:"program"`
	Binary           string   `key:"binary"`
	Headless         bool     `key:"headless"`
	Args             []string `key:"args"`
	IgnoreCertErrors bool     `key:"ignore_cert_errors"`
	Capabilities     string   `key:"capabilities"`
}

// vendor is what differs between browsers.
type vendor struct {
	name    string // the browserName capability
	program string // its driver
	options string // the capability that holds its command line
	cdp     string // the command that reaches DevTools, if it is a Chromium
}

func vendorOf(browser string) (vendor, error) {
	chrome := vendor{"chrome", "chromedriver", "goog:chromeOptions", "/goog/cdp/execute"}
	vendors := map[string]vendor{
		"chrome":   chrome,
		"chromium": chrome,
		"edge":     {"MicrosoftEdge", "msedgedriver", "ms:edgeOptions", "/ms/cdp/execute"},
		"firefox":  {"firefox", "geckodriver", "moz:firefoxOptions", ""},
		"safari":   {"safari", "safaridriver", "", ""},
	}
	v, ok := vendors[strings.ToLower(browser)]
	if !ok {
		return v, fmt.Errorf("unknown browser %q: %s", browser, suggest.Hint(browser, slices.Collect(maps.Keys(vendors))))
	}
	return v, nil
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.Web, "webdriver", config{Browser: "chrome", Headless: true}, start)
}

type driver struct {
	client       *w3c.Client
	server       *program.Server // nil if it is not ours
	vendor       vendor
	capabilities w3c.Object
}

func start(ctx context.Context, c config) (plugin.WebDriver, error) {
	v, err := vendorOf(c.Browser)
	if err != nil {
		return nil, err
	}
	d := &driver{vendor: v}
	if d.capabilities, err = c.capabilities(v); err != nil {
		return nil, err
	}
	if c.URL == "" {
		d.server, err = program.Start(ctx, cmp.Or(c.Program, v.program), func(port string) []string { return []string{"--port=" + port} })
		if err != nil {
			return nil, fmt.Errorf("%w: install %s, or name a running server in ASSAY_PLUGIN_WEB_URL", err, v.program)
		}
		c.URL = "http://" + d.server.Address
	}
	if d.client, err = w3c.NewClient(c.URL); err != nil {
		return nil, err
	}
	return d, nil
}

func (c config) capabilities(v vendor) (w3c.Object, error) {
	given, err := w3c.ParseCapabilities(c.Capabilities)
	if err != nil {
		return nil, err
	}
	args := []string{}
	if v.cdp != "" {
		args = append(chromium.Flags(c.Headless), "--disable-features="+chromium.IdleFeatures)
	} else if c.Headless {
		args = append(args, "-headless")
	}
	options := w3c.Object{"args": append(args, c.Args...)}
	if c.Binary != "" {
		options["binary"] = c.Binary
	}
	capabilities := w3c.Object{
		"browserName":             v.name,
		"unhandledPromptBehavior": "accept",
		"acceptInsecureCerts":     c.IgnoreCertErrors,
	}
	maps.Copy(capabilities, given)
	if v.options != "" {
		own, _ := given[v.options].(w3c.Object)
		maps.Copy(options, own)
		capabilities[v.options] = options
	}
	return capabilities, nil
}

func (d *driver) NewPage(ctx context.Context) (plugin.Page, error) {
	session, err := d.client.NewSession(ctx, d.capabilities)
	if err != nil {
		return nil, err
	}
	return &page{Session: session, cdp: d.vendor.cdp}, nil
}

func (d *driver) Close() error {
	if d.server != nil {
		defer d.server.Stop()
	}
	return d.client.Close()
}
