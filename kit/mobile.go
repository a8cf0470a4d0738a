package kit

import "assay/kit/client"

// A Mobile is a session on a phone or an emulator. Every method that takes a
// [Locator] waits until the element is visible.
type Mobile struct {
	screen
	device *client.Mobile
}

// Mobile starts a session. The capabilities, which may be nil, add to those in
// the plugin's settings. If the test fails, its log names a screenshot.
func (k *Kit) Mobile(capabilities map[string]any) *Mobile {
	k.t.Helper()
	device := checked(client.OpenMobile(k.ctx(), k.plugins, capabilities))(k)
	device.Wait = k.wait
	return &Mobile{k.newScreen(device), device}
}

// Tap taps an element.
func (m *Mobile) Tap(l Locator) {
	m.k.t.Helper()
	m.k.must(m.device.Tap(m.k.ctx(), l))
}
