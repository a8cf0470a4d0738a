package report

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"assay/result"
)

// logEvery is the time between lines of progress in a log.
const logEvery = 10 * time.Second

// Progress shows a run under way: one line that is redrawn on a terminal, and
// elsewhere a plain line every ten seconds. It is safe for concurrent use.
type Progress struct {
	terminal *Terminal

	mu     sync.Mutex
	logged time.Duration // when the last line of a log was written
	drawn  bool
}

// Progress starts showing progress. Call Done before printing anything else.
func (t *Terminal) Progress() *Progress { return &Progress{terminal: t} }

// Update shows a snapshot.
func (p *Progress) Update(now result.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.terminal
	if !t.live && now.Elapsed-p.logged < logEvery {
		return
	}
	line := t.render(quiet.f("%4s  ", now.Elapsed.Truncate(time.Second)), strong.of(now.Phase), plain.of(": "+soFar(now)))
	if t.live {
		fmt.Fprint(t.w, "\r", ansi.Truncate(line, t.width-1, "…"), ansi.EraseLineRight)
		p.drawn = true
	} else {
		fmt.Fprintln(t.w, line)
		p.logged = now.Elapsed
	}
}

// Done clears the line from a terminal.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		fmt.Fprint(p.terminal.w, "\r", ansi.EraseLineRight)
		p.drawn = false
	}
}

func soFar(now result.Progress) string {
	if now.Detail != "" {
		return now.Detail
	}
	s := now.Summary
	parts := []string{count(s.Requests, "request"), count(s.Passed+s.Failed, "check"), count(now.Findings, "finding")}
	if s.Operations > 0 {
		return fmt.Sprintf("%d of %d reached, %s", s.Reached, s.Operations, strings.Join(parts, ", "))
	}
	return strings.Join(parts, ", ")
}
