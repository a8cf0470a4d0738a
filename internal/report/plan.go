package report

import (
	"cmp"
	"slices"

	"assay/result"
)

// Plan prints what a run would do, for --dry-run. It is never shortened, since
// it is read to decide whether a run is safe.
func (t *Terminal) Plan(plan *result.Plan) {
	s := t.screen()
	s.title(plan.Title, plan.Target)
	isHeld := func(step result.PlannedStep) bool { return step.Held != "" }
	sent := slices.DeleteFunc(slices.Clone(plan.Steps), isHeld)
	held := slices.DeleteFunc(slices.Clone(plan.Steps), func(step result.PlannedStep) bool { return !isHeld(step) })

	var permanent []string
	if len(sent) > 0 {
		s.heading("Would be tried, in this order (%s)", tally(sent, func(step result.PlannedStep) string { return step.Effect }))
	}
	for _, step := range sent {
		s.plannedStep(step)
		if step.Permanent {
			permanent = append(permanent, step.Operation)
		}
	}
	s.held(held)
	s.list("Would be left behind, as the API has no delete for them (skip one with --exclude)", permanent, len(permanent))
	s.gap()
	s.line(strong.f("DRY RUN: nothing was sent. With --writes %s, %d of %s would be tried and %d held back.",
		cmp.Or(plan.Settings.Writes, "own"), len(sent), count(len(plan.Steps), "operation"), len(held)))
	s.print()
}

func (s *screen) plannedStep(step result.PlannedStep) {
	effect, needs := wary, ""
	if step.Effect == "read" {
		effect = quiet
	}
	if len(step.Needs) > 0 {
		needs = "  after " + some(step.Needs, s.first(1, len(step.Needs)))
	}
	s.line(effect.f("  %-8s", step.Effect), plain.of(step.Operation), quiet.of(needs))
}

func (s *screen) held(steps []result.PlannedStep) {
	if len(steps) == 0 {
		return
	}
	s.heading("Held back")
	var o Obstacle
	for _, step := range steps {
		o.Operations = append(o.Operations, result.Coverage{Operation: step.Operation, Reason: step.Held, Fix: step.Fix})
	}
	s.obstacleInFull(o)
}
