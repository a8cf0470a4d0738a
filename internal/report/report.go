// Package report shows a run to people and to CI systems. Each report is a pure
// function of a [result.Run], and a [Gate] decides whether the run passes.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"assay/result"
)

// Clean makes text from an API or a definition safe to print. Whatever could
// drive a terminal or reorder a line is spelt out, as in \x1b. Line breaks and
// tabs stay.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	return spellOut(text, func(r rune) bool { return r != '\n' && r != '\t' && isControl(r) })
}

// oneLine is [Clean] for text that must not pose as further lines of a report.
func oneLine(text string) string {
	return inLine(strings.TrimSpace(text))
}

// inLine is oneLine for a part of a line, whose spaces count.
func inLine(text string) string {
	if isPlain(text) {
		return text
	}
	return spellOut(Clean(text), isControl)
}

// isPlain reports whether text is all printable ASCII, as nearly all is.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func spellOut(text string, unsafe func(rune) bool) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// count is "1 finding" or "2 findings".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists the first few names, and counts the rest.
func some(names []string, shown int) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Words turns a name such as server_error into words.
func Words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Brief rounds a duration to what a reader cares about.
func Brief(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return d.Round(time.Microsecond).String()
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	default:
		return d.Round(time.Second).String()
	}
}

func elapsed(run *result.Run) time.Duration { return max(run.Finished.Sub(run.Started), 0) }

// groupBy gathers items with the same key, in order of first appearance. A
// group whose items stand together is a part of items, not a copy.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for len(items) > 0 {
		k, n := key(items[0]), 1
		for n < len(items) && key(items[n]) == k {
			n++
		}
		if i, seen := index[k]; seen {
			groups[i] = append(groups[i], items[:n]...)
		} else {
			index[k], groups = len(groups), append(groups, items[:n:n])
		}
		items = items[n:]
	}
	return groups
}

// commonest lists the distinct texts that are not empty, the most frequent first.
func commonest(texts []string) []string {
	groups := groupBy(texts, func(text string) string { return text })
	slices.SortStableFunc(groups, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	var distinct []string
	for _, group := range groups {
		if group[0] != "" {
			distinct = append(distinct, group[0])
		}
	}
	return distinct
}

// pluck takes one text from each item.
func pluck[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}
