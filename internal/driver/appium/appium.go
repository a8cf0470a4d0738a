// Package appium is the mobile plugin, for a running Appium server.
package appium

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/driver/w3c"
	"assay/plugin"
)

type config struct {
	URL          string     `key:"url"`
	Capabilities w3c.Object `key:"capabilities"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.Mobile, "appium", config{URL: "http://127.0.0.1:4723"}, start)
}

type driver struct {
	*w3c.Client
	capabilities w3c.Object
}

func start(_ context.Context, c config) (plugin.MobileDriver, error) {
	client, err := w3c.NewClient(c.URL)
	if err != nil {
		return nil, err
	}
	return &driver{client, c.Capabilities}, nil
}

func (d *driver) NewDevice(ctx context.Context, capabilities map[string]any) (plugin.Device, error) {
	merged := w3c.Object{}
	for _, source := range []w3c.Object{d.capabilities, capabilities} {
		for name, value := range source {
			merged[qualified(name)] = value
		}
	}
	session, err := d.NewSession(ctx, merged)
	if _, refused := errors.AsType[*w3c.Error](err); err != nil && !refused && ctx.Err() == nil {
		err = fmt.Errorf("%w: start Appium, or name its server in ASSAY_PLUGIN_MOBILE_URL", err)
	}
	if err != nil {
		return nil, err
	}
	return device{session}, nil
}

// qualified adds the prefix that Appium demands of all but the standard capabilities.
func qualified(name string) string {
	standard := []string{
		"platformName", "browserName", "browserVersion", "acceptInsecureCerts", "pageLoadStrategy", "proxy",
		"setWindowRect", "timeouts", "strictFileInteractability", "unhandledPromptBehavior", "userAgent", "webSocketUrl",
	}
	if strings.Contains(name, ":") || slices.Contains(standard, name) {
		return name
	}
	return "appium:" + name
}

type device struct{ *w3c.Session }

func (d device) Find(ctx context.Context, strategy, selector string) ([]plugin.Element, error) {
	var handles []w3c.Element
	err := d.Post(ctx, "/elements", w3c.Object{"using": strategy, "value": selector}, &handles)
	if attribute := webAttribute(strategy); attribute != "" && refusesStrategy(err) {
		// A browser or a web view knows only the strategies of the W3C standard.
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `).Replace(selector)
		return d.Find(ctx, "css selector", "["+attribute+`="`+quoted+`"]`)
	}
	elements := make([]plugin.Element, len(handles))
	for i, handle := range handles {
		elements[i] = element{d.Session, handle}
	}
	return elements, err
}

// webAttribute names the HTML attribute that does the job of a native strategy.
func webAttribute(strategy string) string {
	return map[string]string{"id": "id", "name": "name", "accessibility id": "aria-label"}[strategy]
}

func refusesStrategy(err error) bool {
	failure, ok := errors.AsType[*w3c.Error](err)
	return ok && (failure.Code == "invalid argument" || failure.Code == "invalid selector")
}

type element struct {
	session *w3c.Session
	handle  w3c.Element
}

func (e element) Visible(ctx context.Context) (bool, error) {
	var visible bool
	err := e.session.Get(ctx, e.handle.Command("displayed"), &visible)
	return visible, err
}

func (e element) Tap(ctx context.Context) error {
	return e.session.Post(ctx, e.handle.Command("click"), w3c.Object{}, nil)
}

func (e element) Fill(ctx context.Context, text string) error {
	if err := e.session.Post(ctx, e.handle.Command("clear"), w3c.Object{}, nil); err != nil || text == "" {
		return err
	}
	return e.session.Post(ctx, e.handle.Command("value"), w3c.Object{"text": text}, nil)
}

func (e element) Text(ctx context.Context) (string, error) {
	var text string
	err := e.session.Get(ctx, e.handle.Command("text"), &text)
	return text, err
}
