package report

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"
	"time"

	"assay/result"
)

// A chart is one SVG element that needs no script and no stylesheet. It fills
// the width that it is given without stretching its text, which takes the
// colour of the page. These colours read on a light page and on a dark one.
const (
	blue   = "#3b82f6"
	green  = "#22a565"
	orange = "#e59412"
	red    = "#e5484d"
	violet = "#a465e8"
)

// The rows of a line chart, in pixels.
const plotTop, plotHeight, axisHeight = 48, 140, 22

// latencyChart draws the percentiles of a load test over time, as SVG.
func latencyChart(l result.LoadTest) string {
	percentile := func(name, colour string, of func(result.Latency) time.Duration) series {
		return series{name, colour, func(p result.LoadPoint) (float64, bool) { return float64(of(p.Latency)), p.Latency.Max > 0 }}
	}
	return lineChart("Latency", l, func(v float64) string { return time.Duration(v).String() },
		percentile("p99", violet, func(l result.Latency) time.Duration { return l.P99 }),
		percentile("p95", orange, func(l result.Latency) time.Duration { return l.P95 }),
		percentile("p50", blue, func(l result.Latency) time.Duration { return l.P50 }),
	)
}

// throughputChart draws the requests and errors a second of a load test over time, as SVG.
func throughputChart(l result.LoadTest) string {
	lines := []series{{"all", green, func(p result.LoadPoint) (float64, bool) { return p.Rate, true }}}
	if l.Errors > 0 {
		lines = append(lines, series{"failed", red, func(p result.LoadPoint) (float64, bool) { return p.Rate * p.ErrorRate, true }})
	}
	return lineChart("Throughput", l, func(v float64) string { return figure(v) + "/s" }, lines...)
}

// series is one line. It has a gap where there is no value.
type series struct {
	name, colour string
	value        func(result.LoadPoint) (float64, bool)
}

func lineChart(title string, l result.LoadTest, label func(float64) string, lines ...series) string {
	highest := 0.0
	for _, line := range lines {
		for _, p := range l.Series {
			value, _ := line.value(p)
			highest = max(highest, value)
		}
	}
	step := roundStep(max(highest, 1) / 3)
	top := step * math.Ceil(max(highest, 1)/step)

	c := newCanvas(title+" over time", plotTop+plotHeight+axisHeight, l.Duration)
	c.text("0", 14, `font-weight="650" font-size="13"`, title)
	for i, line := range lines {
		x := 100 + 58*i
		fmt.Fprintf(c, `<circle cx="%d" cy="10" r="4" fill="%s"/>`, x, line.colour)
		c.text(fmt.Sprint(x+9), 14, "", line.name)
	}
	for value := 0.0; value < top+step/2; value += step {
		y := plotTop + plotHeight - int(plotHeight*value/top)
		if c.rule(y); value > 0 {
			c.text("0", y-4, faint, label(value))
		}
	}
	c.timeAxis(plotTop + plotHeight)
	fmt.Fprintf(c, `<svg y="%d" height="%d" viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">`, plotTop, plotHeight)
	for _, line := range lines {
		fmt.Fprintf(c, `<path d="%s" fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round" stroke-linecap="round" vector-effect="non-scaling-stroke"/>`,
			line.path(c, l.Series, top), line.colour)
	}
	return c.String() + "</svg></svg>"
}

// path puts each value in the middle of its interval.
func (s series) path(c *canvas, points []result.LoadPoint, top float64) string {
	var path strings.Builder
	var start time.Duration
	drawing := false
	for _, p := range points {
		value, known := s.value(p)
		if x, y := c.percent((start+p.At)/2), 100-100*value/top; known && drawing {
			fmt.Fprintf(&path, "L%.2f %.1f", x, y)
		} else if known {
			fmt.Fprintf(&path, "M%.2f %.1fh0", x, y) // a dot, if it stays alone
		}
		start, drawing = p.At, known
	}
	return path.String()
}

// roundStep is the least of 1, 2, 5, 10, 20 and so on that is at least n.
func roundStep(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= n {
			return factor * power
		}
	}
	return 10 * power
}

// timelineChart draws the course of an experiment, as SVG: the faults, the samples and the recovery.
func timelineChart(e result.Experiment) string {
	const lane, bar = 40, 16
	var end time.Duration
	first, last := map[result.Stage]time.Duration{}, map[result.Stage]time.Duration{}
	for _, event := range e.Events {
		if _, seen := first[event.Stage]; !seen {
			first[event.Stage] = event.At
		}
		last[event.Stage], end = event.At, max(end, event.At)
	}
	for _, s := range e.Samples {
		end = max(end, s.At+s.Took)
	}
	end += end / 25 // room for the last sample to show
	c := newCanvas("Timeline of the experiment", 3*lane+6+axisHeight, end)
	draw := func(row int, from, to time.Duration, colour, tip string) {
		fmt.Fprintf(c, `<rect x="%.2f%%" y="%d" width="%.2f%%" height="%d" fill="%s"><title>%s</title></rect>`,
			c.percent(from), (row+1)*lane-bar, max(c.percent(to-from), 0.4), bar, colour, html.EscapeString(oneLine(tip)))
	}
	for row, name := range []string{"Fault", "Steady state", "Recovery"} {
		c.text("0", (row+1)*lane-bar-5, faint, name)
		fmt.Fprintf(c, `<rect y="%d" width="100%%" height="%d" opacity=".06"/>`, (row+1)*lane-bar, bar)
	}
	if injected, ok := first[result.StageInjected]; ok {
		over := cmp.Or(last[result.StageUndone], injected)
		draw(0, injected, over, orange, strings.Join(e.Faults, "; "))
	}
	for _, s := range stretches(e.Samples) {
		colour := green
		if s.Problem != "" {
			colour = red
		}
		draw(1, s.From, cmp.Or(s.To, end), colour, cmp.Or(s.Problem, "steady"))
	}
	if at := last[result.StageRecovered]; e.Recovered {
		draw(2, at-e.Recovery, at, blue, "recovered in "+Brief(e.Recovery))
	}
	c.rule(3*lane + 6)
	c.timeAxis(3*lane + 6)
	return c.String() + "</svg>"
}

// stretch is samples in a row that were all steady, or all not. The last has no To.
type stretch struct {
	From, To time.Duration
	Problem  string
}

func stretches(samples []result.Sample) (all []stretch) {
	for _, s := range samples {
		n := len(all)
		if n > 0 && (all[n-1].Problem == "") == (s.Problem == "") {
			continue
		}
		if n > 0 {
			all[n-1].To = s.At
		}
		all = append(all, stretch{From: s.At, Problem: s.Problem})
	}
	return all
}

// canvas is a chart being drawn, whose width stands for a span of time.
type canvas struct {
	strings.Builder
	span time.Duration
}

const faint = `opacity=".7"`

func newCanvas(title string, height int, span time.Duration) *canvas {
	c := &canvas{span: max(span, time.Millisecond)}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="100%%" height="%d" fill="currentColor" font-size="11" font-family="system-ui, sans-serif">`, title, height)
	return c
}

func (c *canvas) percent(d time.Duration) float64 { return 100 * float64(d) / float64(c.span) }

func (c *canvas) text(x string, y int, attributes, text string) {
	fmt.Fprintf(c, `<text x="%s" y="%d" %s>%s</text>`, x, y, attributes, html.EscapeString(text))
}

func (c *canvas) rule(y int) {
	fmt.Fprintf(c, `<rect y="%d" width="100%%" height="1" opacity=".14"/>`, y)
}

func (c *canvas) timeAxis(y int) {
	unit := time.Second
	if c.span > 5*time.Minute {
		unit = time.Minute
	}
	step := time.Duration(math.Round(roundStep(float64(c.span)/float64(unit)/6) * float64(unit)))
	for at := time.Duration(0); at <= c.span; at += step {
		x, anchor := fmt.Sprintf("%.2f%%", c.percent(at)), "middle"
		if at == 0 {
			anchor = "start"
		} else if c.percent(at) > 95 {
			anchor = "end"
		}
		fmt.Fprintf(c, `<rect x="%s" y="%d" width="1" height="5" opacity=".3"/>`, x, y)
		c.text(x, y+18, faint+` text-anchor="`+anchor+`"`, strings.Replace(at.String(), "m0s", "m", 1))
	}
}
