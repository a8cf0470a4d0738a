package report

import (
	"cmp"
	"strings"

	"assay/result"
)

// screenful is how many lines a summary aims to fit in.
const screenful = 40

// Run prints a run. The last line is its outcome.
func (t *Terminal) Run(run *result.Run) {
	head, tail := t.screen(), t.screen()
	head.title(run.Title, run.Target)
	if run.Kind == result.Written {
		head.scenarios(run)
	}
	for _, e := range run.Experiments {
		head.experiment(e)
	}
	for _, l := range run.Loads {
		head.load(l, run.Kind == result.Load)
	}
	if run.Kind == result.Load {
		head.thresholds(run.Checks)
	}
	tail.unreached(run)
	tail.blockers(run)
	if t.Verbose && run.Kind != result.Written && run.Kind != result.Load {
		tail.access(run)
		tail.unjudged(run)
	}
	tail.list("Left behind: "+count(len(run.LeftBehind), "object"), pluck(leftBehind(run), func(l leftovers) string {
		return l.describe(tail.first(2, len(l.Objects)))
	}), 2)
	tail.list("Notes", run.Notes, 2)
	tail.list("Hints", run.Hints, len(run.Hints))
	tail.releases(run.Releases)
	tail.changes(run.ChangedExisting)
	tail.totals(run)

	head.findings(run, screenful-len(head.lines)-len(tail.lines)-1)
	head.gap()
	head.lines = append(head.lines, tail.lines...)
	head.print()
}

func (s *screen) title(title, target string) {
	s.line(strong.of(cmp.Or(title, "Assay")), quiet.of("  "+target))
}

// first says how many of n things to show: all, or a few and a line about the rest.
func (s *screen) first(few, n int) int {
	if s.Verbose || n <= few+1 {
		return n
	}
	return few
}

func (s *screen) more(n int) {
	if n > 0 {
		s.line(quiet.f("  and %d more (--verbose)", n))
	}
}

func (s *screen) list(heading string, items []string, few int) {
	if len(items) == 0 {
		return
	}
	s.heading("%s", heading)
	shown := s.first(few, len(items))
	for _, item := range items[:shown] {
		s.block(plain.of("  - "), plain.of(item))
	}
	s.more(len(items) - shown)
}

func (s *screen) unreached(run *result.Run) {
	groups, total := obstacles(run), 0
	for _, o := range groups {
		total += len(o.Operations)
	}
	if total == 0 {
		return
	}
	s.heading("Not reached: %s", count(total, "operation"))
	if s.Verbose || total <= 6 {
		for _, o := range groups {
			s.obstacleInFull(o)
		}
		return
	}
	for _, o := range groups[:s.first(4, len(groups))] {
		fix := o.Fix
		if o.Partial {
			fix = "e.g. " + fix
		}
		total -= len(o.Operations)
		s.beside(plain.f("%5d  %s", len(o.Operations), o.Reason), typed.of(fix))
	}
	if total > 0 {
		s.line(quiet.f("%5d  for other reasons (--verbose)", total))
	}
}

// obstacleInFull names every operation, under its own reason.
func (s *screen) obstacleInFull(o Obstacle) {
	for _, same := range groupBy(o.Operations, func(c result.Coverage) string { return c.Reason }) {
		sharedFix := len(groupBy(same, func(c result.Coverage) string { return c.Fix })) == 1
		reason := plain.of("  " + cmp.Or(same[0].Reason, o.Reason) + "  ")
		if sharedFix {
			s.line(reason, typed.of(same[0].Fix))
		} else {
			s.line(reason)
		}
		for _, c := range same {
			if sharedFix {
				c.Fix = ""
			}
			s.line(quiet.of("    "+c.Operation+"  "), typed.of(c.Fix))
		}
	}
}

func (s *screen) unjudged(run *result.Run) {
	for _, group := range unjudged(run) {
		s.heading("%s: %s %s", group[0].Category, count(len(group), "check"), group[0].Verdict)
		for _, same := range groupBy(group, func(c result.Check) string { return c.Reason }) {
			s.line(plain.of("  " + same[0].Reason))
			for _, c := range same {
				s.line(quiet.f("    %s: %s", c.Operation, c.Name))
			}
		}
	}
}

func (s *screen) scenarios(run *result.Run) {
	scenarios := byScenario(run)
	s.gap()
	for _, steps := range scenarios {
		worst := steps.Worst()
		if worst.Verdict == result.Passed && !s.Verbose && len(scenarios) > screenful/2 {
			continue
		}
		s.line(verdict(worst.Verdict), plain.of(steps.Name()), quiet.of("  "+count(len(steps), "check")))
		for _, step := range steps {
			// A failure is told below, with its finding.
			if s.Verbose || step.Verdict == worst.Verdict && step.Verdict != result.Passed && step.Finding == "" {
				s.step(step)
			}
		}
	}
}

func (s *screen) step(step result.Check) {
	s.line(plain.of("  "), verdict(step.Verdict), plain.of(step.Name), quiet.of("  "+Brief(step.Duration)))
	indent := plain.of(strings.Repeat(" ", 16))
	if step.Finding == "" {
		s.block(indent, plain.of(step.Reason))
	}
	s.block(indent, quiet.of(step.Transcript))
	if j := step.Judgement; j != nil && len(j.Scores) > 0 {
		s.line(indent, quiet.f("judged by %s on %s, mean %.1f", j.Model, j.Rubric, j.Mean))
		for _, score := range j.Scores {
			s.line(indent, plain.f("%s %s  ", score.Mark(), score.Dimension), quiet.of(score.Reason))
		}
	}
}

func verdict(v result.Verdict) span { return toneOf(v).f("%-14s", v) }

func (s *screen) totals(run *result.Run) {
	sum := run.Summary
	s.gap()
	if run.CutShort != "" {
		s.line(wary.of("Cut short: "), plain.of(run.CutShort))
	}
	effort := count(sum.Requests, "request") + " in " + Brief(elapsed(run))
	switch run.Kind {
	case result.Written, result.Load:
		s.line(plain.f("Checks: %s. %s.", CheckTally(sum), effort))
	default:
		s.line(plain.f("Reached %d of %s (%d%%) with %s.", sum.Reached, count(sum.Operations, "operation"), Reach(sum), effort))
		s.line(plain.f("Checks: %s.", CheckTally(sum)))
	}
	if watched := run.Watched(); watched != "" {
		s.line(plain.of(watched))
	}
	word, rest, _ := strings.Cut(Headline(run), ":")
	s.line(toneOf(Tone(outcome(run), sum)).of(word), strong.of(":"+rest))
}
