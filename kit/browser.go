package kit

import "assay/kit/client"

// Table is the text of a table.
type Table = client.Table

// A Browser is one page with its own cookies and storage. Every method that
// takes a [Locator] waits until the element is ready for it, so a test needs no sleeps.
type Browser struct {
	screen
	page *client.Browser
}

// Browser opens a new page. If the test fails, its log names a screenshot.
func (k *Kit) Browser() *Browser {
	k.t.Helper()
	target := checked(k.target())(k)
	page := checked(client.OpenBrowser(k.ctx(), k.plugins))(k)
	page.Base, page.Wait = target, k.wait
	return &Browser{k.newScreen(page), page}
}

// Click clicks an element once it is visible, enabled, still and uncovered.
func (b *Browser) Click(l Locator) {
	b.k.t.Helper()
	b.k.must(b.page.Click(b.k.ctx(), l))
}

// Type presses a key for each character, for a field that listens to keys.
func (b *Browser) Type(l Locator, text string) {
	b.k.t.Helper()
	b.k.must(b.page.Type(b.k.ctx(), l, text))
}

// Press presses one key, such as "Enter" or "ArrowDown", in an element.
func (b *Browser) Press(l Locator, key string) {
	b.k.t.Helper()
	b.k.must(b.page.Press(b.k.ctx(), l, key))
}

// Check ticks a checkbox or a radio button, unless it is ticked.
func (b *Browser) Check(l Locator) {
	b.k.t.Helper()
	b.k.must(b.page.Check(b.k.ctx(), l))
}

// Uncheck clears a checkbox, unless it is clear.
func (b *Browser) Uncheck(l Locator) {
	b.k.t.Helper()
	b.k.must(b.page.Uncheck(b.k.ctx(), l))
}

// Select chooses options of a <select>, by label or else by value.
func (b *Browser) Select(l Locator, options ...string) {
	b.k.t.Helper()
	b.k.must(b.page.Select(b.k.ctx(), l, options...))
}

// Texts returns the text of every match that is visible now, which may be none.
func (b *Browser) Texts(l Locator) []string {
	b.k.t.Helper()
	return checked(b.page.Texts(b.k.ctx(), l))(b.k)
}

// Value returns what a field holds.
func (b *Browser) Value(l Locator) string {
	b.k.t.Helper()
	return checked(b.page.Value(b.k.ctx(), l))(b.k)
}

// Attribute returns an attribute, once the element has it.
func (b *Browser) Attribute(l Locator, name string) string {
	b.k.t.Helper()
	return checked(b.page.Attribute(b.k.ctx(), l, name))(b.k)
}

// Checked reports whether a checkbox or a radio button is ticked.
func (b *Browser) Checked(l Locator) bool {
	b.k.t.Helper()
	return checked(b.page.Checked(b.k.ctx(), l))(b.k)
}

// Table reads the visible rows of a <table>.
func (b *Browser) Table(l Locator) Table {
	b.k.t.Helper()
	return checked(b.page.Table(b.k.ctx(), l))(b.k)
}

// URL returns the address of the current frame.
func (b *Browser) URL() string {
	b.k.t.Helper()
	return checked(b.page.URL(b.k.ctx()))(b.k)
}

// Title returns the title of the current frame.
func (b *Browser) Title() string {
	b.k.t.Helper()
	return checked(b.page.Title(b.k.ctx()))(b.k)
}

// EnterFrame makes later locators look inside a frame. Frames nest.
func (b *Browser) EnterFrame(l Locator) {
	b.k.t.Helper()
	b.k.must(b.page.EnterFrame(b.k.ctx(), l))
}

// LeaveFrames returns to the top of the page.
func (b *Browser) LeaveFrames() {
	b.k.t.Helper()
	b.k.must(b.page.LeaveFrames(b.k.ctx()))
}

// Resize sets the viewport, in CSS pixels.
func (b *Browser) Resize(width, height int) {
	b.k.t.Helper()
	b.k.must(b.page.Resize(b.k.ctx(), width, height))
}

// Eval calls a JavaScript function, such as "(a, b) => a + b", and returns its result as decoded JSON.
func (b *Browser) Eval(function string, args ...any) any {
	b.k.t.Helper()
	return checked(b.page.Eval(b.k.ctx(), function, args...))(b.k)
}
