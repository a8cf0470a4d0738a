package plugin

import (
	"context"
	"encoding/json"
	"fmt"
)

// Web is the kind that drives a browser.
const Web Kind[WebDriver] = "web"

// A WebDriver opens browser pages.
type WebDriver interface {
	// NewPage opens a blank page that shares no cookies or storage with another.
	NewPage(ctx context.Context) (Page, error)
}

// A Page is one browser tab, used by one goroutine at a time. It accepts
// dialogs by itself. Locators and waiting are built on it by package kit, so
// its methods try once.
type Page interface {
	// Navigate loads a URL, waits for its load event and returns to the top frame.
	Navigate(ctx context.Context, url string) error
	// Eval runs a script in the current frame, awaits its result and returns that as JSON.
	Eval(ctx context.Context, s Script) (json.RawMessage, error)
	// Click presses the mouse on the middle of the element that the script returns.
	Click(ctx context.Context, element Script) error
	// Type presses a key for each character. WebDriver's code points, such as
	// U+E007 for Enter, stand for the keys that have no character.
	Type(ctx context.Context, keys string) error
	// EnterFrame makes the frame element that the script returns the current frame.
	EnterFrame(ctx context.Context, element Script) error
	// LeaveFrames returns to the top frame.
	LeaveFrames(ctx context.Context) error
	// Resize sets the viewport, in CSS pixels.
	Resize(ctx context.Context, width, height int) error
	// Screenshot returns the viewport as a PNG.
	Screenshot(ctx context.Context) ([]byte, error)
	Close() error
}

// Script is the source of a JavaScript function, and arguments that encode as JSON.
type Script struct {
	Function string
	Args     []any
}

// Expression returns JavaScript that calls the function with the arguments.
func (s Script) Expression() (string, error) {
	args, err := json.Marshal(append([]any{}, s.Args...))
	if err != nil {
		return "", fmt.Errorf("a script's arguments must encode as JSON: %w", err)
	}
	return fmt.Sprintf("(%s\n)(...%s)", s.Function, args), nil
}

// AsJSON returns a script whose result is the JSON text of this one's. It
// spares a driver the differences in how protocols copy values.
func (s Script) AsJSON() Script {
	s.Function = fmt.Sprintf(`async (...args) => JSON.stringify(await (%s`+"\n"+`)(...args)) ?? "null"`, s.Function)
	return s
}
