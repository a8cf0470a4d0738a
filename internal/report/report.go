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
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	return spellOut(text, func(r rune) bool { return r != '\n' && r != '\t' && isControl(r) })
}

// oneLine is [Clean] for text that must not pose as further lines of a report.
func oneLine(text string) string {
	return spellOut(Clean(strings.TrimSpace(text)), isControl)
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

// words turns a name such as server_error into words.
func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// brief rounds a duration to what a reader cares about.
func brief(d time.Duration) string {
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

// groupBy gathers items with the same key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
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
