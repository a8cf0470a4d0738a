// Package cdp is the default web plugin. It starts Chromium, Chrome or Edge and
// drives it over the DevTools protocol, with no driver program between.
package cdp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"assay/internal/driver/chromium"
	"assay/plugin"
)

type config struct {
	Browser          string   `key:"browser"`
	Binary           string   `key:"binary"`
	Headless         bool     `key:"headless"`
	Args             []string `key:"args"`
	IgnoreCertErrors bool     `key:"ignore_cert_errors"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin { return plugin.Define(plugin.Web, "cdp", config{Headless: true}, start) }

// browser is one browser process. Its pages are as far apart as private windows.
type browser struct {
	root context.Context // chromedp keeps the browser in a context
	stop func()
}

func start(ctx context.Context, c config) (plugin.WebDriver, error) {
	// Starting Chromium all the same would pass a test that was meant for another browser.
	if !slices.Contains([]string{"", "chrome", "chromium"}, strings.ToLower(c.Browser)) {
		return nil, fmt.Errorf("for the browser %q, set ASSAY_PLUGIN_WEB_DRIVER=webdriver", c.Browser)
	}
	allocator, stopProcess := chromedp.NewExecAllocator(context.Background(), c.options()...)
	quiet := func(string, ...any) {}                                                                // the default is the standard logger
	root, _ := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet)) // it ends with the allocator
	b := &browser{root: root, stop: stopProcess}

	defer context.AfterFunc(ctx, stopProcess)()
	if err := chromedp.Do(root); err != nil {
		stopProcess()
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("no browser found: install Chromium or Chrome, or give its path in ASSAY_PLUGIN_WEB_BINARY (%w)", err)
		}
		return nil, fmt.Errorf("start the browser: %w", err)
	}
	return b, nil
}

func (c config) options() []chromedp.ExecAllocatorOption {
	options := slices.Clone(chromedp.DefaultExecAllocatorOptions[:])
	options = append(options,
		chromedp.Flag("headless", c.Headless),
		chromedp.Flag("ignore-certificate-errors", c.IgnoreCertErrors),
		// Frames of other sites then live in the page's process, where one session reaches them.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "IsolateOrigins,site-per-process,IsolateSandboxedIframes,"+chromium.IdleFeatures),
	)
	for _, flag := range append(chromium.Flags(c.Headless), c.Args...) {
		if name, value, ok := strings.Cut(strings.TrimLeft(flag, "-"), "="); ok {
			options = append(options, chromedp.Flag(name, value))
		} else if name != "" {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	if c.Binary != "" {
		options = append(options, chromedp.ExecPath(c.Binary))
	}
	return options
}

func (b *browser) NewPage(ctx context.Context) (plugin.Page, error) {
	p := &page{frames: newFrames()}
	tab, closeTab := chromedp.NewContext(b.root, chromedp.WithNewBrowserContext(), chromedp.WithListener(p.frames.observe))
	p.close = closeTab
	defer context.AfterFunc(ctx, closeTab)()
	if err := p.attach(tab); err != nil {
		closeTab()
		return nil, err
	}
	return p, nil
}

// Close asks the browser to quit, so that it removes its temporary files, and then makes sure.
func (b *browser) Close() error {
	ctx, cancel := context.WithTimeout(b.root, 5*time.Second)
	defer cancel()
	_ = chromedp.Cancel(ctx) // it fails if the browser has gone already
	b.stop()
	return nil
}
