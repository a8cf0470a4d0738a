package kit

import (
	"context"
	"flag"
	"io"

	"assay/kit/client"
)

// screen holds the methods that a [Browser] and a [Mobile] share.
type screen struct {
	k     *Kit
	shown display
}

type display interface {
	client.Screen
	io.Closer
	Open(context.Context, string) error
	Fill(context.Context, Locator, string) error
	Text(context.Context, Locator) (string, error)
	WaitFor(context.Context, Locator) error
	WaitGone(context.Context, Locator) error
	WaitText(context.Context, Locator, string) error
}

// newScreen closes a display when the test ends, after a screenshot if it has failed.
func (k *Kit) newScreen(d display) screen {
	k.closeAtEnd(d)
	k.screenshotOnFailure(d)
	return screen{k, d}
}

// screenshotOnFailure saves the screen if the test fails: in the test's artifact
// folder under go test -artifacts, and else in a temporary file.
func (k *Kit) screenshotOnFailure(shown client.Screen) {
	dir := ""
	if keep := flag.Lookup("test.artifacts"); keep != nil && keep.Value.String() == "true" {
		dir = k.t.ArtifactDir()
	}
	k.t.Cleanup(func() {
		if !k.t.Failed() {
			return
		}
		if path, err := client.SaveScreenshot(k.ctx(), shown, dir, k.t.Name()); err != nil {
			k.t.Log(err)
		} else {
			k.t.Log("screenshot:", path)
		}
	})
}

// Open loads a URL. A browser also takes a path on the target, and a device a deep link.
func (s screen) Open(address string) {
	s.k.t.Helper()
	s.k.must(s.shown.Open(s.k.ctx(), address))
}

// Fill replaces what a field holds, in one step.
func (s screen) Fill(l Locator, text string) {
	s.k.t.Helper()
	s.k.must(s.shown.Fill(s.k.ctx(), l, text))
}

// Text returns what an element shows.
func (s screen) Text(l Locator) string {
	s.k.t.Helper()
	return checked(s.shown.Text(s.k.ctx(), l))(s.k)
}

// WaitFor waits until at least one match is visible.
func (s screen) WaitFor(l Locator) {
	s.k.t.Helper()
	s.k.must(s.shown.WaitFor(s.k.ctx(), l))
}

// WaitGone waits until no match is visible.
func (s screen) WaitGone(l Locator) {
	s.k.t.Helper()
	s.k.must(s.shown.WaitGone(s.k.ctx(), l))
}

// WaitText waits until the text of a match contains text.
func (s screen) WaitText(l Locator, text string) {
	s.k.t.Helper()
	s.k.must(s.shown.WaitText(s.k.ctx(), l, text))
}

// Screenshot returns what is in view as a PNG.
func (s screen) Screenshot() []byte {
	s.k.t.Helper()
	return checked(s.shown.Screenshot(s.k.ctx()))(s.k)
}
