package webdriver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"assay/internal/driver/w3c"
	"assay/internal/pause"
	"assay/plugin"
)

type page struct {
	*w3c.Session
	cdp   string
	close func() error
}

func (p *page) Close() error { return p.close() }

func (p *page) execute(ctx context.Context, s plugin.Script, out any) error {
	expression, err := s.Expression()
	if err != nil {
		return err
	}
	return p.Post(ctx, "/execute/sync", w3c.Object{"script": "return " + expression, "args": []any{}}, out)
}

func (p *page) Eval(ctx context.Context, s plugin.Script) (json.RawMessage, error) {
	var text string // stays empty when a dialog interrupts the script
	err := p.execute(ctx, s.AsJSON(), &text)
	return json.RawMessage(cmp.Or(text, "null")), err
}

func (p *page) element(ctx context.Context, s plugin.Script) (w3c.Element, error) {
	var e w3c.Element
	if err := p.execute(ctx, s, &e); err != nil {
		return e, fmt.Errorf("%w: %w", plugin.ErrNotReady, err)
	}
	if e.ID == "" {
		return e, plugin.ErrNotReady
	}
	return e, nil
}

func (p *page) Click(ctx context.Context, element plugin.Script) error {
	e, err := p.element(ctx, element)
	if err != nil {
		return err
	}
	return p.input(ctx, e.Command("click"), w3c.Object{})
}

func (p *page) Type(ctx context.Context, keys string) error {
	actions := []w3c.Object{}
	for _, r := range keys {
		actions = append(actions, w3c.Object{"type": "keyDown", "value": string(r)}, w3c.Object{"type": "keyUp", "value": string(r)})
	}
	keyboard := w3c.Object{"type": "key", "id": "keyboard", "actions": actions}
	return p.input(ctx, "/actions", w3c.Object{"actions": []w3c.Object{keyboard}})
}

// These scripts keep a mark on the window: false while the page stays, true
// while it is leaving, and absent from the next page. A form is sent in the
// task after the input, so the second script waits for that.
const (
	watchLeaving = `() => {
		const mark = Symbol.for("assay.leaving");
		if (!(mark in window)) addEventListener("beforeunload", () => { window[mark] = true; });
		window[mark] = false;
	}`
	isSettled = `async () => {
		await new Promise((later) => setTimeout(later));
		const leaving = window[Symbol.for("assay.leaving")];
		return leaving === undefined ? document.readyState === "complete" : !leaving;
	}`
)

// input sends a command, and waits for a navigation that it began, so that the
// next step does not read the page that is about to go.
func (p *page) input(ctx context.Context, command string, in w3c.Object) error {
	// chromedriver holds each command until a navigation is over. Others must be watched.
	watch := p.cdp == "" && p.execute(ctx, plugin.Script{Function: watchLeaving}, nil) == nil
	if err := p.Post(ctx, command, in, nil); err != nil {
		return err
	}
	// A page that sets out for a download never leaves, so the wait has a limit.
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); {
		var settled bool
		_ = p.execute(ctx, plugin.Script{Function: isSettled}, &settled) // it fails between two pages
		if settled || !watch {
			break
		}
		if !pause.For(ctx, 10*time.Millisecond) {
			return ctx.Err()
		}
	}
	return nil
}

func (p *page) EnterFrame(ctx context.Context, element plugin.Script) error {
	e, err := p.element(ctx, element)
	if err != nil {
		return err
	}
	return p.Post(ctx, "/frame", w3c.Object{"id": e}, nil)
}

func (p *page) LeaveFrames(ctx context.Context) error {
	return p.Post(ctx, "/frame", w3c.Object{"id": nil}, nil)
}

func (p *page) Resize(ctx context.Context, width, height int) error {
	// A window cannot be as narrow as a phone, but a Chromium can pretend.
	metrics := w3c.Object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}
	if p.cdp != "" && p.Post(ctx, p.cdp, w3c.Object{"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics}, nil) == nil {
		return nil
	}
	// The protocol sizes the window. Set it, see how much the toolbars took, and add that.
	window := [2]int{width, height}
	var view [2]int
	for range 3 {
		if err := p.Post(ctx, "/window/rect", w3c.Object{"width": window[0], "height": window[1]}, nil); err != nil {
			return err
		}
		measure := "async () => { await new Promise(requestAnimationFrame); return [innerWidth, innerHeight]; }"
		if err := p.execute(ctx, plugin.Script{Function: measure}, &view); err != nil {
			return err
		}
		if view == [2]int{width, height} {
			return nil
		}
		window = [2]int{max(1, window[0]+width-view[0]), max(1, window[1]+height-view[1])}
	}
	return fmt.Errorf("the nearest that this browser's window allows is %dx%d", view[0], view[1])
}
