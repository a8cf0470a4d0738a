package kit

import "assay/kit/client"

// A Mobile is a session on a phone or an emulator. Every method that takes a
// [Locator] waits until the element is visible.
type Mobile struct {
	k      *Kit
	device *client.Mobile
}

// Mobile starts a session. The capabilities, which may be nil, add to those in
// the plugin's settings. If the test fails, its log names a screenshot.
func (k *Kit) Mobile(capabilities map[string]any) *Mobile {
	k.t.Helper()
	device := checked(client.OpenMobile(k.ctx(), k.plugins, capabilities))(k)
	k.closeAtEnd(device)
	k.screenshotOnFailure(device)
	device.Wait = k.wait
	return &Mobile{k, device}
}

// Open opens a URL or a deep link.
func (m *Mobile) Open(url string) {
	m.k.t.Helper()
	m.k.must(m.device.Open(m.k.ctx(), url))
}

// Tap taps an element.
func (m *Mobile) Tap(l Locator) {
	m.k.t.Helper()
	m.k.must(m.device.Tap(m.k.ctx(), l))
}

// Fill replaces what a field holds.
func (m *Mobile) Fill(l Locator, text string) {
	m.k.t.Helper()
	m.k.must(m.device.Fill(m.k.ctx(), l, text))
}

// Text returns what an element shows.
func (m *Mobile) Text(l Locator) string {
	m.k.t.Helper()
	return checked(m.device.Text(m.k.ctx(), l))(m.k)
}

// WaitFor waits until at least one match is visible.
func (m *Mobile) WaitFor(l Locator) {
	m.k.t.Helper()
	m.k.must(m.device.WaitFor(m.k.ctx(), l))
}

// WaitGone waits until no match is visible.
func (m *Mobile) WaitGone(l Locator) {
	m.k.t.Helper()
	m.k.must(m.device.WaitGone(m.k.ctx(), l))
}

// WaitText waits until an element's text contains text.
func (m *Mobile) WaitText(l Locator, text string) {
	m.k.t.Helper()
	m.k.must(m.device.WaitText(m.k.ctx(), l, text))
}

// Screenshot returns the screen as a PNG.
func (m *Mobile) Screenshot() []byte {
	m.k.t.Helper()
	return checked(m.device.Screenshot(m.k.ctx()))(m.k)
}
