package client

import (
	"context"
	"encoding/json"
	"fmt"

	"assay/plugin"
)

// WaitFor waits until at least one match is visible.
func (b *Browser) WaitFor(ctx context.Context, l Locator) error {
	return during(b.do(ctx, "visible", l, nil, nil), "wait for", l)
}

// WaitGone waits until no match is visible.
func (b *Browser) WaitGone(ctx context.Context, l Locator) error {
	return during(b.do(ctx, "gone", l, nil, nil), "wait for the end of", l)
}

// WaitText waits until the text of a match contains text.
func (b *Browser) WaitText(ctx context.Context, l Locator, text string) error {
	return during(b.do(ctx, "shows", l, text, nil), fmt.Sprintf("wait for %q in", text), l)
}

// Text returns what an element shows, with each run of white space as one space.
func (b *Browser) Text(ctx context.Context, l Locator) (string, error) {
	return read[string](ctx, b, "text", l, nil)
}

// Texts returns the text of every match that is visible now, which may be none.
func (b *Browser) Texts(ctx context.Context, l Locator) ([]string, error) {
	return read[[]string](ctx, b, "texts", l, nil)
}

// Value returns what a field holds.
func (b *Browser) Value(ctx context.Context, l Locator) (string, error) {
	return read[string](ctx, b, "value", l, nil)
}

// Attribute returns an attribute, once the element has it.
func (b *Browser) Attribute(ctx context.Context, l Locator, name string) (string, error) {
	return read[string](ctx, b, "attribute", l, name)
}

// Checked reports whether a checkbox or a radio button is ticked.
func (b *Browser) Checked(ctx context.Context, l Locator) (bool, error) {
	return read[bool](ctx, b, "checked", l, nil)
}

// Table reads the visible rows of a <table>.
func (b *Browser) Table(ctx context.Context, l Locator) (Table, error) {
	return read[Table](ctx, b, "table", l, nil)
}

func read[T any](ctx context.Context, b *Browser, operation string, l Locator, argument any) (T, error) {
	var value T
	err := b.do(ctx, operation, l, argument, &value)
	return value, during(err, "read", l)
}

// URL returns the address of the current frame.
func (b *Browser) URL(ctx context.Context) (string, error) { return b.property(ctx, "location.href") }

// Title returns the title of the current frame.
func (b *Browser) Title(ctx context.Context) (string, error) {
	return b.property(ctx, "document.title")
}

func (b *Browser) property(ctx context.Context, name string) (string, error) {
	var value string
	err := await(ctx, b.Wait, func(ctx context.Context) error {
		raw, err := b.page.Eval(ctx, plugin.Script{Function: "() => " + name})
		if err != nil {
			return pending(err.Error())
		}
		return json.Unmarshal(raw, &value)
	})
	return value, during(err, "read", name)
}

// Table is the text of a table. A cell that spans several places is in each.
type Table struct {
	// Header is the last row of headings, if there is one.
	Header []string
	Rows   [][]string
}

// Records returns each row as a map from heading to cell.
func (t Table) Records() []map[string]string {
	records := make([]map[string]string, len(t.Rows))
	for i, row := range t.Rows {
		records[i] = map[string]string{}
		for j, cell := range row[:min(len(row), len(t.Header))] {
			records[i][t.Header[j]] = cell
		}
	}
	return records
}
