package client

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/suggest"
)

// Click clicks an element once it is visible, enabled, still and uncovered.
func (b *Browser) Click(ctx context.Context, l Locator) error {
	return during(b.click(ctx, l), "click", l)
}

func (b *Browser) click(ctx context.Context, l Locator) error {
	return await(ctx, b.Wait, func(ctx context.Context) error {
		if err := b.try(ctx, "aim", l, nil, nil); err != nil {
			return err
		}
		return b.page.Click(ctx, script("element", l, nil))
	})
}

// Fill replaces what a field holds, in one step, as pasting does.
func (b *Browser) Fill(ctx context.Context, l Locator, text string) error {
	return during(b.do(ctx, "fill", l, text, nil), "fill", l)
}

// Type presses a key for each character, for a field that listens to keys.
func (b *Browser) Type(ctx context.Context, l Locator, text string) error {
	keys := strings.NewReplacer("\r\n", enterKey, "\n", enterKey, "\t", tabKey).Replace(text)
	return during(b.press(ctx, l, keys), "type in", l)
}

// WebDriver's code points for the keys that text can hold.
const enterKey, tabKey = "\uE007", "\uE004"

// Press presses one key, such as "Enter", "Tab", "Escape" or "ArrowDown", in an element.
func (b *Browser) Press(ctx context.Context, l Locator, key string) error {
	named := map[string]string{
		"backspace": "\uE003", "tab": tabKey, "enter": enterKey, "escape": "\uE00C", "space": " ",
		"pageup": "\uE00E", "pagedown": "\uE00F", "end": "\uE010", "home": "\uE011", "delete": "\uE017",
		"arrowleft": "\uE012", "arrowup": "\uE013", "arrowright": "\uE014", "arrowdown": "\uE015",
	}
	if code, ok := named[strings.ToLower(key)]; ok {
		return during(b.press(ctx, l, code), "press "+key+" in", l)
	}
	if utf8.RuneCountInString(key) != 1 {
		return fmt.Errorf("there is no key %q: %s", key, suggest.Hint(key, slices.Collect(maps.Keys(named))))
	}
	return during(b.press(ctx, l, key), "press a key in", l)
}

func (b *Browser) press(ctx context.Context, l Locator, keys string) error {
	return await(ctx, b.Wait, func(ctx context.Context) error {
		if err := b.try(ctx, "focus", l, nil, nil); err != nil {
			return err
		}
		return b.page.Type(ctx, keys)
	})
}

// Check ticks a checkbox or a radio button, unless it is ticked.
func (b *Browser) Check(ctx context.Context, l Locator) error {
	return during(b.tick(ctx, l, true), "check", l)
}

// Uncheck clears a checkbox, unless it is clear.
func (b *Browser) Uncheck(ctx context.Context, l Locator) error {
	return during(b.tick(ctx, l, false), "uncheck", l)
}

func (b *Browser) tick(ctx context.Context, l Locator, want bool) error {
	var ticked bool
	if err := b.do(ctx, "checked", l, nil, &ticked); err != nil || ticked == want {
		return err
	}
	if err := b.click(ctx, l); err != nil {
		return err
	}
	return await(ctx, b.Wait, func(ctx context.Context) error {
		// Ticking may well remove the box, as in a list of things to do.
		if b.try(ctx, "checked", l, nil, &ticked) == nil && ticked != want {
			return pending("a click did not change it")
		}
		return nil
	})
}

// Select chooses options of a <select>, by label or else by value.
func (b *Browser) Select(ctx context.Context, l Locator, options ...string) error {
	return during(b.do(ctx, "select", l, append([]string{}, options...), nil), "select in", l)
}
