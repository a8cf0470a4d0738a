package webdriver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"assay/internal/driver/w3c"
	"assay/plugin"
)

type page struct {
	*w3c.Session
	cdp string
}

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
	if err := p.Post(ctx, e.Command("click"), w3c.Object{}, nil); err != nil {
		return err
	}
	p.afterInput(ctx)
	return nil
}

func (p *page) Type(ctx context.Context, keys string) error {
	actions := []w3c.Object{}
	for _, r := range keys {
		actions = append(actions, w3c.Object{"type": "keyDown", "value": string(r)}, w3c.Object{"type": "keyUp", "value": string(r)})
	}
	keyboard := w3c.Object{"type": "key", "id": "keyboard", "actions": actions}
	if err := p.Post(ctx, "/actions", w3c.Object{"actions": []w3c.Object{keyboard}}, nil); err != nil {
		return err
	}
	p.afterInput(ctx)
	return nil
}

// afterInput lets the page run its next task, in which a form is sent. The
// server then sees the navigation, and holds the next command until it is over.
func (p *page) afterInput(ctx context.Context) {
	// An error means that the page has already gone.
	_ = p.execute(ctx, plugin.Script{Function: "() => new Promise((later) => setTimeout(later))"}, nil)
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
