package tools

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"assay/internal/report"
)

// shown is how many entries of a list go into a result's text. Its data has them all.
const shown = 30

// page builds a result's text. Much of what goes into it was written by the
// API under test, so each line is cleaned and stays one line.
type page struct{ lines []string }

func (p *page) add(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = oneLine(text)
		}
	}
	p.lines = append(p.lines, strings.TrimRight(fmt.Sprintf(format, args...), " "))
}

// field adds "label: value", unless there is no value.
func (p *page) field(label, value string) {
	if value != "" {
		p.add("%s: %s", label, value)
	}
}

func (p *page) String() string { return strings.Join(p.lines, "\n") }

// list adds a line for each of the first items, and says how many it left out.
func list[T any](p *page, items []T, line func(number int, item T)) {
	for i, item := range items[:min(len(items), shown)] {
		line(i+1, item)
	}
	if len(items) > shown {
		p.add("... and %d more", len(items)-shown)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(report.Clean(text)), " ") }

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

func count(n int, noun string) string { return english.Plural(n, noun, "") }
