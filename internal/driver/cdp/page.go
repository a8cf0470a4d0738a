package cdp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"assay/plugin"
)

// params are the arguments of a DevTools command.
type params = map[string]any

type page struct {
	target       *chromedp.Target
	frames       *frames
	top, current cdp.FrameID
	close        func()
}

// attach opens the tab that ctx stands for.
func (p *page) attach(ctx context.Context) error {
	if err := chromedp.Do(ctx); err != nil {
		return err
	}
	tab := chromedp.FromContext(ctx)
	// A download would land in the user's own folder.
	deny := params{"behavior": "deny", "browserContextId": tab.BrowserContextID}
	if err := tab.Browser.Call(ctx, "Browser.setDownloadBehavior", deny, nil); err != nil {
		return err
	}
	p.target = tab.Target
	p.top = cdp.FrameID(p.target.TargetID)
	p.current = p.top
	err := chromedp.Listen(ctx, func(event any) {
		if dialog, ok := event.(*cdppage.EventJavascriptDialogOpening); ok {
			// A listener must not block. If this fails, the page has gone.
			go func() {
				_ = p.call(ctx, "Page.handleJavaScriptDialog", params{"accept": true, "promptText": dialog.DefaultPrompt}, nil)
			}()
		}
	})
	// Of pages that run side by side, each must believe that it has the focus.
	return errors.Join(err, p.call(ctx, "Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil))
}

// call sends a command, and decodes its result into out by the rules of encoding/json.
func (p *page) call(ctx context.Context, method string, in params, out any) error {
	var raw json.RawMessage
	if err := p.target.Call(ctx, method, in, &raw); err != nil || out == nil {
		return err
	}
	return json.Unmarshal(raw, out)
}

func (p *page) Navigate(ctx context.Context, url string) error {
	p.current = p.top
	var answer struct{ ErrorText string }
	if err := p.call(ctx, "Page.navigate", params{"url": url}, &answer); err != nil {
		return err
	}
	if err := p.frames.settle(ctx, p.top); err != nil || answer.ErrorText == "" {
		return err
	}
	return errors.New(answer.ErrorText)
}

// remote is a value in the page: a primitive, or the handle of an object.
type remote struct {
	Value       any
	ObjectID    string
	Description string
}

func (p *page) evaluate(ctx context.Context, s plugin.Script) (remote, error) {
	expression, err := s.Expression()
	if err != nil {
		return remote{}, err
	}
	in := params{"expression": expression, "awaitPromise": true}
	if p.current != p.top {
		world := p.frames.world(p.current)
		if world == "" {
			return remote{}, errors.New("the frame has no document")
		}
		in["uniqueContextId"] = world
	}
	var answer struct {
		Result           remote
		ExceptionDetails *struct{ Exception remote }
	}
	if err := p.call(ctx, "Runtime.evaluate", in, &answer); err != nil {
		return remote{}, err
	}
	if failure := answer.ExceptionDetails; failure != nil {
		message, _, _ := strings.Cut(cmp.Or(failure.Exception.Description, fmt.Sprint(failure.Exception.Value)), "\n")
		return remote{}, errors.New(message)
	}
	return answer.Result, nil
}

func (p *page) Eval(ctx context.Context, s plugin.Script) (json.RawMessage, error) {
	result, err := p.evaluate(ctx, s.AsJSON())
	text, _ := result.Value.(string)
	return json.RawMessage(text), err
}

// inspect asks a command of the DOM domain about the element that a script returns.
func (p *page) inspect(ctx context.Context, element plugin.Script, method string, out any) error {
	handle, err := p.evaluate(ctx, element)
	if err == nil && handle.ObjectID == "" {
		return plugin.ErrNotReady
	}
	if err == nil {
		err = p.call(ctx, method, params{"objectId": handle.ObjectID}, out)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", plugin.ErrNotReady, err)
	}
	return nil
}

func (p *page) EnterFrame(ctx context.Context, element plugin.Script) error {
	var answer struct{ Node struct{ FrameID cdp.FrameID } }
	if err := p.inspect(ctx, element, "DOM.describeNode", &answer); err != nil {
		return err
	}
	if answer.Node.FrameID == "" {
		return errors.New("the element is not a frame")
	}
	p.current = answer.Node.FrameID
	return p.frames.settle(ctx, p.current)
}

func (p *page) LeaveFrames(context.Context) error {
	p.current = p.top
	return nil
}

func (p *page) Resize(ctx context.Context, width, height int) error {
	return p.call(ctx, "Emulation.setDeviceMetricsOverride",
		params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (p *page) Screenshot(ctx context.Context) ([]byte, error) {
	var answer struct{ Data []byte }
	err := p.call(ctx, "Page.captureScreenshot", params{"format": "png"}, &answer)
	return answer.Data, err
}

func (p *page) Close() error {
	p.close()
	return nil
}
