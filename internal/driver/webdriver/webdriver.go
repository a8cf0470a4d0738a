// Package webdriver is the web plugin for Selenium Grid and the browsers' own
// driver programs, such as chromedriver and geckodriver.
package webdriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"assay/internal/driver/chromium"
	"assay/internal/driver/program"
	"assay/internal/driver/w3c"
	"assay/internal/suggest"
	"assay/plugin"
)

type config struct {
	URL              string     `key:"url"`
	Browser          string     `key:"browser"`
	Program          string     `key:"program"`
	Binary           string     `key:"binary"`
	Headless         bool       `key:"headless"`
	Args             []string   `key:"args"`
	IgnoreCertErrors bool       `key:"ignore_cert_errors"`
	Capabilities     w3c.Object `key:"capabilities"`
}

// vendor is what differs between browsers.
type vendor struct {
	name    string // the browserName capability
	program string // its driver
	options string // the capability that holds its command line
	cdp     string // the command that reaches DevTools, if it is a Chromium
}

// listen returns the arguments that make the driver program listen on a port.
func (v vendor) listen(port string) []string {
	if v.name == "firefox" {
		return []string{"--port=" + port, "--websocket-port=0"} // its default is one port for all
	}
	return []string{"--port=" + port}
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
	config
	vendor       vendor
	capabilities w3c.Object

	mu    sync.Mutex
	links map[*link]struct{}
}

// link is one page's way to a server. Without a url, each page has a driver
// program to itself, because geckodriver and safaridriver hold one session only.
type link struct {
	client *w3c.Client
	server *program.Server // nil if it is not ours
}

func start(_ context.Context, c config) (plugin.WebDriver, error) {
	v, err := vendorOf(c.Browser)
	if err != nil {
		return nil, err
	}
	return &driver{config: c, vendor: v, capabilities: c.capabilitiesFor(v), links: map[*link]struct{}{}}, nil
}

func (c config) capabilitiesFor(v vendor) w3c.Object {
	args, options := []string{}, w3c.Object{}
	if v.cdp != "" {
		args = append(chromium.Flags(c.Headless), "--disable-features="+chromium.IdleFeatures)
		options["prefs"] = w3c.Object{"download_restrictions": 3} // none: they would land in the user's own folder
	} else if c.Headless {
		args = append(args, "-headless")
	}
	options["args"] = append(args, c.Args...)
	if c.Binary != "" {
		options["binary"] = c.Binary
	}
	capabilities := w3c.Object{
		"browserName":             v.name,
		"unhandledPromptBehavior": "accept",
		"acceptInsecureCerts":     c.IgnoreCertErrors,
	}
	if v.options != "" {
		capabilities[v.options] = options
	}
	addTo(capabilities, c.Capabilities)
	return capabilities
}

// addTo merges at every depth, so that one flag or preference of the user's does not drop all of ours.
func addTo(ours, theirs w3c.Object) {
	for name, value := range theirs {
		object, isObject := value.(w3c.Object)
		list, isList := value.([]any)
		if inner, ok := ours[name].(w3c.Object); ok && isObject {
			addTo(inner, object)
		} else if flags, ok := ours[name].([]string); ok && isList {
			for _, flag := range list {
				flags = append(flags, fmt.Sprint(flag))
			}
			ours[name] = flags
		} else {
			ours[name] = value
		}
	}
}

func (d *driver) NewPage(ctx context.Context) (plugin.Page, error) {
	l, err := d.connect(ctx)
	if err != nil {
		return nil, err
	}
	session, err := l.client.NewSession(ctx, d.capabilities)
	if err != nil {
		return nil, errors.Join(err, d.disconnect(l))
	}
	return &page{Session: session, cdp: d.vendor.cdp, close: func() error { return d.disconnect(l) }}, nil
}

func (d *driver) connect(ctx context.Context) (l *link, err error) {
	l, url := new(link), d.URL
	if url == "" {
		l.server, err = program.Start(ctx, cmp.Or(d.Program, d.vendor.program), d.vendor.listen)
		if err != nil {
			return nil, fmt.Errorf("%w: install %s, or name a running server in ASSAY_PLUGIN_WEB_URL", err, d.vendor.program)
		}
		url = "http://" + l.server.Address
	}
	if l.client, err = w3c.NewClient(url); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.links[l] = struct{}{}
	return l, nil
}

// disconnect ends a link's session and then its program, unless that is done.
func (d *driver) disconnect(l *link) error {
	d.mu.Lock()
	_, open := d.links[l]
	delete(d.links, l)
	d.mu.Unlock()
	if !open {
		return nil
	}
	if l.server != nil {
		defer l.server.Stop()
	}
	return l.client.Close()
}

func (d *driver) Close() error {
	d.mu.Lock()
	links := slices.Collect(maps.Keys(d.links))
	d.mu.Unlock()
	var errs []error
	for _, l := range links {
		errs = append(errs, d.disconnect(l))
	}
	return errors.Join(errs...)
}
