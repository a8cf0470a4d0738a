package plugin

import "context"

// Mobile is the kind that drives an app on a phone or an emulator.
const Mobile Kind[MobileDriver] = "mobile"

// A MobileDriver starts sessions on devices.
type MobileDriver interface {
	// NewDevice starts a session. The capabilities add to those in the driver's settings.
	NewDevice(ctx context.Context, capabilities map[string]any) (Device, error)
}

// A Device is one session, used by one goroutine at a time. Waiting is built
// on it by package kit, so its methods try once.
type Device interface {
	// Navigate opens a URL or a deep link.
	Navigate(ctx context.Context, url string) error
	// Find returns the elements that match now, which may be none. The
	// strategy is one of Appium's, such as "accessibility id" or "xpath".
	Find(ctx context.Context, strategy, selector string) ([]Element, error)
	// Screenshot returns the screen as a PNG.
	Screenshot(ctx context.Context) ([]byte, error)
	Close() error
}

// An Element is a part of a [Device]'s screen.
type Element interface {
	Visible(ctx context.Context) (bool, error)
	Tap(ctx context.Context) error
	// Fill replaces what a field holds.
	Fill(ctx context.Context, text string) error
	Text(ctx context.Context) (string, error)
}
