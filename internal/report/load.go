package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"assay/internal/load"
	"assay/result"
)

// load adds a load test. Alone, it needs no name beside the run's.
func (s *screen) load(l result.LoadTest, alone bool) {
	if l.Requests == 0 {
		return
	}
	if s.gap(); !alone {
		s.line(strong.of(l.Name))
	}
	row := func(label string, value span) { s.line(quiet.f("  %-10s", label), value) }
	row("Load", plain.of(loadSetup(l)))
	row("Requests", plain.f("%s in %s, %s/s; %s", figure(l.Requests), Brief(l.Duration), figure(l.Rate), statusTally(l)))
	if l.Missed > 0 {
		row("Missed", wary.f("%s arrivals were due and could not be sent", figure(l.Missed)))
	}
	if l.Latency.Max > 0 {
		row("Latency", plain.of(percentiles(l.Latency)))
	}
	for _, step := range l.Steps {
		row("Step", plain.f("%s: %s, %s failed", step.Name, count(step.Requests, "request"), figure(step.Errors)))
		if step.Latency.Max > 0 {
			row("", plain.of(percentiles(step.Latency)))
		}
	}
	if l.Errors == 0 {
		return
	}
	row("Errors", bad.f("%s (%s)", figure(l.Errors), percent(l.ErrorRate)))
	shown := s.first(3, len(l.Failures))
	for _, f := range l.Failures[:shown] {
		if l.Steps != nil && f.Step != "" {
			f.Example = f.Step + ": " + f.Example
		}
		row("", plain.f("%s × %s", figure(f.Count), f.Example))
	}
	s.more(len(l.Failures) - shown)
}

func (s *screen) thresholds(checks []result.Check) {
	s.gap()
	for _, c := range checks {
		if c.Verdict != result.Inconclusive {
			s.line(plain.of("  "), toneOf(c.Verdict).f("%-10s", c.Verdict), plain.of(c.Name))
		}
	}
}

func (s *screen) experiment(e result.Experiment) {
	s.heading("%s", e.Name)
	s.line(quiet.of("  " + course(e)))
	for _, event := range e.Events {
		tone := map[result.Stage]tone{result.StageRecovered: good, result.StageStopped: bad}[event.Stage]
		s.summary(quiet.f("  %7.2fs  ", event.At.Seconds()), tone.f("%-11s", event.Stage), plain.of(event.Text))
	}
}

// course sums an experiment up.
func course(e result.Experiment) string {
	switch {
	case !slices.ContainsFunc(e.Events, func(event result.Event) bool { return event.Stage == result.StageInjected }):
		return "no fault was injected"
	case e.Recovered:
		return fmt.Sprintf("steady in %s of the samples under the fault; recovered in %s", percent(e.Availability), Brief(e.Recovery))
	default:
		return fmt.Sprintf("steady in %s of the samples under the fault; not seen to recover", percent(e.Availability))
	}
}

func loadSetup(l result.LoadTest) string {
	setup := l.Profile + ", on " + count(l.Connections, "connection")
	if l.Workers > 0 {
		setup += " from " + count(l.Workers, "worker")
	}
	return setup
}

func statusTally(l result.LoadTest) string {
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(l.Statuses)) {
		parts = append(parts, fmt.Sprintf("%s × status %d", figure(l.Statuses[status]), status))
	}
	if parts == nil && l.Errors > 0 {
		return figure(l.Errors) + " failed"
	} else if parts == nil {
		return "none failed"
	}
	return strings.Join(parts, ", ")
}

func percentiles(l result.Latency) string {
	return fmt.Sprintf("p50 %s  p90 %s  p95 %s  p99 %s  p99.9 %s  max %s", fine(l.P50), fine(l.P90), fine(l.P95), fine(l.P99), fine(l.P999), fine(l.Max))
}

// fine keeps three digits of a latency, where [Brief] may keep one. It is a dash if there is none.
func fine(d time.Duration) string {
	if d == 0 {
		return "–"
	}
	return load.Round(d).String()
}

// figure writes a count, or a rate with the digits that matter.
func figure(n any) string {
	if rate, ok := n.(float64); ok && rate < 100 {
		return strconv.FormatFloat(load.Round(rate), 'f', -1, 64)
	} else if ok {
		return humanize.Comma(int64(math.Round(rate)))
	}
	return humanize.Comma(int64(n.(int)))
}

// percent never rounds a share up to all.
func percent(share float64) string {
	if share < 1 {
		share = min(share, 0.999)
	}
	return figure(100*share) + "%"
}
