package client

import (
	"cmp"
	"context"
	_ "embed" // for page.js
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"assay/internal/suggest"
	"assay/plugin"
)

//go:embed page.js
var pageScript string

// A Browser is one page with its own cookies and storage, for one goroutine.
// Every method that takes a [Locator] waits until the element is ready for it.
type Browser struct {
	// Base is what a path given to Open is appended to.
	Base *url.URL
	// Wait limits each wait; 0 means [DefaultWait].
	Wait time.Duration

	page plugin.Page
	// opened is set once Open has been called.
	opened bool
}

// OpenBrowser opens a blank page, 1280 by 720, in the registry's web plugin.
func OpenBrowser(ctx context.Context, plugins *plugin.Registry) (*Browser, error) {
	driver, err := plugin.Get(ctx, plugins, plugin.Web)
	if err != nil {
		return nil, err
	}
	page, err := driver.NewPage(ctx)
	if err != nil {
		return nil, fmt.Errorf("open a browser page: %w", err)
	}
	b := &Browser{page: page}
	if err := b.Resize(ctx, 1280, 720); err != nil {
		return nil, errors.Join(err, page.Close())
	}
	return b, nil
}

// Close closes the page. The browser itself ends with the registry.
func (b *Browser) Close() error { return b.page.Close() }

// Open loads a URL, or a path relative to Base.
func (b *Browser) Open(ctx context.Context, address string) error {
	u, err := url.Parse(address)
	if err == nil && !u.IsAbs() {
		if b.Base == nil {
			return fmt.Errorf("open %s: a path needs a target URL: set one, or give a full URL", address)
		}
		u, err = url.Parse(strings.TrimSuffix(b.Base.String(), "/") + "/" + strings.TrimPrefix(address, "/"))
	}
	if err != nil {
		return fmt.Errorf("open: %w", err)
	}
	b.opened = true
	return during(await(ctx, b.Wait, func(ctx context.Context) error {
		return b.page.Navigate(ctx, u.String())
	}), "open", u.Redacted())
}

// Resize sets the viewport, in CSS pixels.
func (b *Browser) Resize(ctx context.Context, width, height int) error {
	size := fmt.Sprintf("%dx%d", width, height)
	if width <= 0 || height <= 0 {
		return fmt.Errorf("resize to %s: both sides must be above 0", size)
	}
	return during(b.page.Resize(ctx, width, height), "resize to", size)
}

// Screenshot returns the viewport as a PNG.
func (b *Browser) Screenshot(ctx context.Context) ([]byte, error) { return b.page.Screenshot(ctx) }

// Eval calls a JavaScript function, such as "(a, b) => a + b", in the current
// frame and returns its result as decoded JSON.
func (b *Browser) Eval(ctx context.Context, function string, args ...any) (any, error) {
	var value any
	err := await(ctx, b.Wait, func(ctx context.Context) error {
		raw, err := b.page.Eval(ctx, plugin.Script{Function: function, Args: args})
		if err != nil {
			return err
		}
		return json.Unmarshal(raw, &value)
	})
	return value, during(err, "run", "a script")
}

// EnterFrame makes later locators look inside a frame. Frames nest.
func (b *Browser) EnterFrame(ctx context.Context, frame Locator) error {
	return during(await(ctx, b.Wait, func(ctx context.Context) error {
		if err := b.try(ctx, "frame", frame, nil, nil); err != nil {
			return err
		}
		return b.page.EnterFrame(ctx, script("element", frame, nil))
	}), "enter the frame", frame)
}

// LeaveFrames returns to the top of the page.
func (b *Browser) LeaveFrames(ctx context.Context) error { return b.page.LeaveFrames(ctx) }

func script(operation string, l Locator, argument any) plugin.Script {
	return plugin.Script{Function: pageScript, Args: []any{operation, l, argument}}
}

// try makes one attempt at an operation of page.js, and decodes its value into out.
func (b *Browser) try(ctx context.Context, operation string, l Locator, argument, out any) error {
	if err := checkForBrowser(l); err != nil {
		return err
	}
	if !b.opened { // on a blank page, everything would be gone
		return errors.New("this page is blank: open an address first; each user has a page of their own")
	}
	raw, err := b.page.Eval(ctx, script(operation, l, argument))
	if err != nil {
		return pending(err.Error()) // the page may be between two documents
	}
	var answer struct {
		Value          json.RawMessage
		Pending, Error string
	}
	switch err := json.Unmarshal(raw, &answer); {
	case err != nil:
		return err
	case answer.Error != "":
		return errors.New(answer.Error)
	case answer.Pending != "":
		return pending(answer.Pending)
	case answer.Value == nil:
		return pending("the page is loading")
	case out == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, out)
}

// do repeats an operation of page.js until the element is ready for it.
func (b *Browser) do(ctx context.Context, operation string, l Locator, argument, out any) error {
	return await(ctx, b.Wait, func(ctx context.Context) error { return b.try(ctx, operation, l, argument, out) })
}

func checkForBrowser(l Locator) error {
	strategies := []string{"css", "xpath", "id", "name", "text", "label"}
	if !slices.Contains(strategies, l.By) {
		return fmt.Errorf("a browser cannot find by %q: %s", l.By, suggest.Hint(l.By, strategies))
	}
	if l.Within != nil {
		return cmp.Or(l.check(), checkForBrowser(*l.Within))
	}
	return l.check()
}
