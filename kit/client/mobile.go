package client

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"assay/plugin"
)

// A Mobile is a session on a phone or an emulator, for one goroutine. Every
// method that takes a [Locator] waits until the element is visible.
type Mobile struct {
	// Wait limits each wait; 0 means [DefaultWait].
	Wait time.Duration

	device plugin.Device
}

// OpenMobile starts a session in the registry's mobile plugin.
func OpenMobile(ctx context.Context, plugins *plugin.Registry, capabilities map[string]any) (*Mobile, error) {
	driver, err := plugin.Get(ctx, plugins, plugin.Mobile)
	if err != nil {
		return nil, err
	}
	device, err := driver.NewDevice(ctx, capabilities)
	if err != nil {
		return nil, fmt.Errorf("start a mobile session: %w", err)
	}
	return &Mobile{device: device}, nil
}

// Close ends the session.
func (m *Mobile) Close() error { return m.device.Close() }

// Open opens a URL or a deep link.
func (m *Mobile) Open(ctx context.Context, url string) error {
	return during(m.device.Navigate(ctx, url), "open", url)
}

// Screenshot returns the screen as a PNG.
func (m *Mobile) Screenshot(ctx context.Context) ([]byte, error) { return m.device.Screenshot(ctx) }

// Tap taps an element.
func (m *Mobile) Tap(ctx context.Context, l Locator) error {
	return during(m.with(ctx, l, func(ctx context.Context, e plugin.Element) error { return e.Tap(ctx) }), "tap", l)
}

// Fill replaces what a field holds.
func (m *Mobile) Fill(ctx context.Context, l Locator, text string) error {
	return during(m.with(ctx, l, func(ctx context.Context, e plugin.Element) error { return e.Fill(ctx, text) }), "fill", l)
}

// Text returns what an element shows.
func (m *Mobile) Text(ctx context.Context, l Locator) (string, error) {
	var text string
	err := m.with(ctx, l, func(ctx context.Context, e plugin.Element) (err error) {
		text, err = e.Text(ctx)
		return err
	})
	return text, during(err, "read", l)
}

// WaitText waits until an element's text contains text.
func (m *Mobile) WaitText(ctx context.Context, l Locator, text string) error {
	return during(m.with(ctx, l, func(ctx context.Context, e plugin.Element) error {
		shown, err := e.Text(ctx)
		if err == nil && !strings.Contains(shown, text) {
			return pending(fmt.Sprintf("it shows %.200q", shown))
		}
		return err
	}), fmt.Sprintf("wait for %q in", text), l)
}

// WaitFor waits until at least one match is visible.
func (m *Mobile) WaitFor(ctx context.Context, l Locator) error {
	first := l.At(max(l.Nth, 1))
	return during(m.with(ctx, first, func(context.Context, plugin.Element) error { return nil }), "wait for", l)
}

// WaitGone waits until no match is visible.
func (m *Mobile) WaitGone(ctx context.Context, l Locator) error {
	return during(await(ctx, m.Wait, func(ctx context.Context) error {
		found, err := m.find(ctx, l)
		if len(found) > 0 {
			return pending("it is still visible")
		}
		return err
	}), "wait for the end of", l)
}

// with calls act on the one visible element that l means.
func (m *Mobile) with(ctx context.Context, l Locator, act func(context.Context, plugin.Element) error) error {
	return await(ctx, m.Wait, func(ctx context.Context) error {
		found, err := m.find(ctx, l)
		switch {
		case err != nil:
			return err
		case len(found) == 0:
			return pending("no visible element matches")
		case len(found) > 1:
			return pending(fmt.Sprintf("%d elements match", len(found)))
		}
		return act(ctx, found[0])
	})
}

func (m *Mobile) find(ctx context.Context, l Locator) ([]plugin.Element, error) {
	if l.Within != nil {
		return nil, errors.New("a device cannot search inside another element: use an XPath")
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	strategy, selector := appiumStrategy(l)
	found, err := m.device.Find(ctx, strategy, selector)
	if err != nil {
		return nil, err
	}
	var visible []plugin.Element
	for _, e := range found {
		if ok, err := e.Visible(ctx); err != nil {
			return nil, err
		} else if ok {
			visible = append(visible, e)
		}
		if l.Nth > 0 && len(visible) == l.Nth {
			return visible[l.Nth-1:], nil
		}
	}
	if l.Nth > 0 {
		return nil, nil
	}
	return visible, nil
}

func appiumStrategy(l Locator) (strategy, selector string) {
	switch l.By {
	case "css":
		return "css selector", l.Value
	case "label":
		return "accessibility id", l.Value
	case "text":
		// Android, iOS and web views each keep the text in another place. The
		// innermost match counts, because iOS repeats a label on its container.
		test := fmt.Sprintf("@text=%[1]s or @label=%[1]s or normalize-space(text())=%[1]s", xpathLiteral(l.Value))
		return "xpath", fmt.Sprintf("//*[%[1]s][not(.//*[%[1]s])]", test)
	default:
		return l.By, l.Value
	}
}

// xpathLiteral quotes s for XPath 1.0, which has no escapes.
func xpathLiteral(s string) string {
	if !strings.Contains(s, `"`) {
		return `"` + s + `"`
	}
	return `concat("` + strings.ReplaceAll(s, `"`, `", '"', "`) + `")`
}
