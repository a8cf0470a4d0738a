package cdp

import (
	"context"
	"unicode"

	"github.com/chromedp/chromedp/kb"

	"assay/plugin"
)

func (p *page) Click(ctx context.Context, element plugin.Script) error {
	var layout struct{ Quads [][8]float64 }
	if err := p.inspect(ctx, element, "DOM.getContentQuads", &layout); err != nil {
		return err
	}
	var metrics struct {
		CSSLayoutViewport struct{ ClientWidth, ClientHeight float64 }
	}
	if err := p.call(ctx, "Page.getLayoutMetrics", params{}, &metrics); err != nil {
		return err
	}
	if len(layout.Quads) == 0 {
		return plugin.ErrNotReady
	}
	corners, view := layout.Quads[0], metrics.CSSLayoutViewport
	var x, y float64 // the middle of the part that is in view
	for i := 0; i < len(corners); i += 2 {
		x += min(max(corners[i], 0), view.ClientWidth) / 4
		y += min(max(corners[i+1], 0), view.ClientHeight) / 4
	}
	for _, event := range []params{
		{"type": "mouseMoved", "x": x, "y": y},
		{"type": "mousePressed", "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1},
		{"type": "mouseReleased", "x": x, "y": y, "button": "left", "clickCount": 1},
	} {
		if err := p.call(ctx, "Input.dispatchMouseEvent", event, nil); err != nil {
			return err
		}
	}
	return p.afterInput(ctx)
}

func (p *page) Type(ctx context.Context, keys string) error {
	for _, r := range keys {
		key := keyFor(r)
		event := params{"type": "keyDown", "key": key.Key, "code": key.Code, "windowsVirtualKeyCode": key.Windows}
		if key.Print {
			event["text"] = key.Text
		}
		if key.Shift {
			event["modifiers"] = kb.ModifierShift
		}
		if err := p.call(ctx, "Input.dispatchKeyEvent", event, nil); err != nil {
			return err
		}
		event["type"] = "keyUp"
		delete(event, "text")
		if err := p.call(ctx, "Input.dispatchKeyEvent", event, nil); err != nil {
			return err
		}
	}
	return p.afterInput(ctx)
}

// keyFor returns the key that a character or one of WebDriver's code points stands for.
func keyFor(r rune) kb.Key {
	named := map[rune]string{
		'\uE003': kb.Backspace, '\uE004': kb.Tab, '\uE007': kb.Enter, '\uE00C': kb.Escape, '\uE017': kb.Delete,
		'\uE00E': kb.PageUp, '\uE00F': kb.PageDown, '\uE010': kb.End, '\uE011': kb.Home,
		'\uE012': kb.ArrowLeft, '\uE013': kb.ArrowUp, '\uE014': kb.ArrowRight, '\uE015': kb.ArrowDown,
	}
	if name, ok := named[r]; ok {
		return *kb.Keys[[]rune(name)[0]]
	}
	// Beyond ASCII, the table uses real letters as names for keys: U+0102, Ă, is Alt.
	if key, ok := kb.Keys[r]; ok && r <= unicode.MaxASCII {
		return *key
	}
	return kb.Key{Key: string(r), Text: string(r), Print: true}
}

// afterInput waits for a navigation that the input began, so that the next
// step does not read the page that is about to go.
func (p *page) afterInput(ctx context.Context) error {
	// A form is sent in a later task. An error here means that the page has already gone.
	_, _ = p.evaluate(ctx, plugin.Script{Function: "() => new Promise((later) => setTimeout(later))"})
	if err := p.frames.settle(ctx, p.current); err != nil {
		return err
	}
	return p.frames.settle(ctx, p.top)
}
