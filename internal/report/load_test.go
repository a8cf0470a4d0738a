package report_test

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/report"
	"assay/result"
)

// Whatever was measured, and whatever a server said, a chart is well-formed and has only real numbers.
func TestChartsOfAnyFigures(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		const hostile = "</title><script>\x00"
		span := func() time.Duration { return time.Duration(rapid.Int64Range(0, int64(time.Hour)).Draw(t, "span")) }
		l, e := result.LoadTest{Name: hostile}, result.Experiment{Faults: []string{hostile}, Recovered: rapid.Bool().Draw(t, "recovered")}
		for i := range rapid.IntRange(0, 4).Draw(t, "points") {
			l.Duration, l.Errors, l.Requests = l.Duration+span(), i, i
			latency := span()
			l.Series = append(l.Series, result.LoadPoint{At: l.Duration, Traffic: result.Traffic{
				Rate: rapid.Float64Range(0, 1e6).Draw(t, "rate"), Latency: result.Latency{P99: latency, Max: latency},
			}})
			e.Events = append(e.Events, result.Event{At: l.Duration, Stage: result.StageInjected, Text: hostile})
			e.Samples = append(e.Samples, result.Sample{At: l.Duration, Problem: strings.Repeat(hostile, i%2)})
		}
		var charts strings.Builder
		err := report.Measurements(&charts, &result.Run{Loads: []result.LoadTest{l}, Experiments: []result.Experiment{e}})
		err = cmp.Or(err, xml.Unmarshal([]byte("<div>"+charts.String()+"</div>"), new(struct{})))
		if err != nil || regexp.MustCompile(`NaN|Inf|<script`).MatchString(charts.String()) {
			t.Fatal(err, charts.String())
		}
	})
}
