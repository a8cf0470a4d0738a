package report

import (
	"fmt"
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"assay/result"
)

// Terminal prints reports for a person at a terminal, or for a CI log.
type Terminal struct {
	// Verbose prints everything in full, however long that is.
	Verbose bool

	w     io.Writer
	color bool
	// live is set when lines can be redrawn.
	live bool
	// width is where summary lines are cut. Nothing printed in full is cut.
	width int
}

// NewTerminal prints to w. It uses colour only on a terminal, and not if
// environ (in the form of [os.Environ]) sets NO_COLOR or TERM=dumb. FORCE_COLOR
// turns colour on for a CI log.
func NewTerminal(w io.Writer, environ []string) *Terminal {
	env := map[string]string{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	t := &Terminal{w: w, width: 160}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && env["TERM"] != "dumb" {
		lipgloss.EnableLegacyWindowsANSI(file)
		t.live = true
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			t.width = width
		}
	}
	forced := env["FORCE_COLOR"] != "" && env["FORCE_COLOR"] != "0"
	t.color = (t.live || forced) && env["NO_COLOR"] == ""
	return t
}

// tone is what a piece of text means to the eye.
type tone int

const (
	plain tone = iota
	strong
	quiet
	good
	bad
	wary
	typed // something for the user to type
)

// span is text in one tone. Spans are the only way onto the screen, and their
// text is cleaned on the way, so an API's words cannot drive the terminal.
type span struct {
	tone tone
	text string
}

func (t tone) of(text string) span { return span{t, text} }

func (t tone) f(format string, args ...any) span { return span{t, fmt.Sprintf(format, args...)} }

// style keeps to the terminal's own palette, which suits its background.
func (t tone) style() lipgloss.Style {
	style := lipgloss.NewStyle()
	switch t {
	case strong:
		return style.Bold(true)
	case quiet:
		return style.Faint(true)
	case good:
		return style.Bold(true).Foreground(lipgloss.Green)
	case bad:
		return style.Bold(true).Foreground(lipgloss.Red)
	case wary:
		return style.Bold(true).Foreground(lipgloss.Yellow)
	case typed:
		return style.Foreground(lipgloss.Cyan)
	default:
		return style
	}
}

// toneOf is the tone of a severity, a verdict or an outcome.
func toneOf[T ~string](word T) tone {
	switch string(word) {
	case string(result.Critical), string(result.High), string(result.Failed):
		return bad
	case string(result.Medium), string(result.Inconclusive):
		return wary
	case string(result.Passed):
		return good
	default:
		return quiet
	}
}

// screen is a report's lines, gathered so that they can be counted.
type screen struct {
	*Terminal
	lines []string
}

func (t *Terminal) screen() *screen { return &screen{Terminal: t} }

func (t *Terminal) render(spans ...span) string {
	var line strings.Builder
	for _, s := range spans {
		text := inLine(s.text)
		if t.color && s.tone != plain && text != "" {
			text = s.tone.style().Render(text)
		}
		line.WriteString(text)
	}
	return strings.TrimRight(line.String(), " ")
}

// line adds a whole line.
func (s *screen) line(spans ...span) { s.lines = append(s.lines, s.render(spans...)) }

// summary adds a line that is cut at the edge of the screen.
func (s *screen) summary(spans ...span) {
	line := s.render(spans...)
	if !s.Verbose {
		line = ansi.Truncate(line, s.width, "…")
	}
	s.lines = append(s.lines, line)
}

// block adds text of several lines after a label, all indented alike.
func (s *screen) block(label span, body span) {
	for line := range strings.Lines(body.text) {
		s.line(label, body.tone.of(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
		label = plain.of(strings.Repeat(" ", ansi.StringWidth(label.text)))
	}
}

func (s *screen) gap() {
	if len(s.lines) > 0 && s.lines[len(s.lines)-1] != "" {
		s.lines = append(s.lines, "")
	}
}

func (s *screen) heading(format string, args ...any) {
	s.gap()
	s.line(strong.f(format, args...))
}

// print reports no error: with the terminal gone, there is nobody to tell.
func (s *screen) print() { _, _ = io.WriteString(s.w, strings.Join(s.lines, "\n")+"\n") }
