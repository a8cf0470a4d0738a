package load

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/result"
)

const ms = time.Millisecond

// simulated is a target whose answer, asked for at a time, takes as long as it says.
type simulated func(at time.Duration) time.Duration

type simulatedUser struct {
	started time.Time
	target  simulated
}

func (simulatedUser) Close() {}

func (u simulatedUser) Take(context.Context, int) Outcome {
	took := u.target(time.Since(u.started))
	time.Sleep(took)
	return Outcome{Took: took, Status: 200}
}

func (s simulated) test(p Profile) Test {
	user := simulatedUser{time.Now(), s}
	return Test{Profile: p, Steps: []string{"ask"}, Patience: 10 * time.Second, NewUser: func() User { return user }}
}

func near(t *testing.T, what string, got, want time.Duration) {
	t.Helper()
	if (got - want).Abs() > want/20 {
		t.Errorf("%s is %s, want about %s", what, got, want)
	}
}

// stalling answers nothing from the second 4 to the second 5.
func stalling(at time.Duration) time.Duration {
	if at >= 4*time.Second && at < 5*time.Second {
		return 5*time.Second - at
	}
	return 100 * time.Microsecond
}

// A generator that waited for each answer would see one slow request in a thousand.
func TestAStallShowsInThePercentiles(t *testing.T) {
	for _, connections := range []int{1, 256} {
		synctest.Test(t, func(t *testing.T) {
			p := Constant(100, 10*time.Second)
			p.Connections = connections
			l := simulated(stalling).test(p).Run(t.Context())
			if l.Requests != 1000 || l.Missed != 0 {
				t.Errorf("%d requests and %d missed, want 1000 and 0", l.Requests, l.Missed)
			}
			near(t, "p50", l.Latency.P50, 100*time.Microsecond)
			near(t, "p95", l.Latency.P95, 500*ms)
			near(t, "p99", l.Latency.P99, 900*ms)
			near(t, "max", l.Latency.Max, time.Second)
		})
	}
}

func TestArrivalsThatCannotBeSentAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := Constant(100, 10*time.Second)
		p.Connections = 2
		l := simulated(func(time.Duration) time.Duration { return 100 * ms }).test(p).Run(t.Context())
		if l.Requests+l.Missed != 1000 || l.Requests < 215 || l.Requests > 225 {
			t.Errorf("%d requests and %d missed, want about 220 of 1000", l.Requests, l.Missed)
		}
		if run := Conclude(l, p.WithImplied(nil)); run.Outcome != result.OutcomeFailed || !strings.Contains(run.Findings[0].Message, "rate was not held") {
			t.Errorf("%s: %+v", run.Outcome, run.Findings)
		}
	})
}

func TestARampShowsInTheSeries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Profile
		p.Ramp(1000, 100*time.Second)
		l := simulated(func(time.Duration) time.Duration { return 100 * time.Microsecond }).test(p).Run(t.Context())
		for _, point := range l.Series {
			if want := 10*point.At.Seconds() - 5; math.Abs(point.Rate-want) > 2 {
				t.Errorf("at %s the rate is %v, want %v", point.At, point.Rate, want)
			}
		}
		if len(l.Series) != 100 || l.Requests != 50_000 || l.Connections != 1 {
			t.Errorf("%d points, %d requests, %d connections", len(l.Series), l.Requests, l.Connections)
		}
	})
}

func TestTheSeriesOfALongTestIsShort(t *testing.T) {
	for d := time.Second; d <= maxDuration; d += d / 7 {
		if points := d / Constant(1000, d).interval(); points > mostPoints {
			t.Errorf("%s has %d points", d, points)
		}
	}
}

func TestMergedSharesEqualTheWhole(t *testing.T) {
	measure := func(share Share) (test Test, tally *Tally) {
		synctest.Test(t, func(t *testing.T) {
			test = simulated(stalling).test(Profile{Stages: []Stage{{100, 100, 10 * time.Second}}, Connections: 900})
			test.Share, test.Watch = share, func(t *Tally) { t.Progress() }
			tally = test.Measure(t.Context())
		})
		return test, tally
	}
	test, whole := measure(Share{})
	merged := test.NewTally()
	for i := range 3 {
		_, part := measure(Share{i, 3})
		sent, err := json.Marshal(part)
		var received Tally
		if err != nil || json.Unmarshal(sent, &received) != nil {
			t.Fatalf("%s does not travel: %v", sent, err)
		}
		merged.Merge(&received)
	}
	if diff := cmp.Diff(test.Report(whole).Traffic, test.Report(merged).Traffic); diff != "" {
		t.Errorf("(-whole +merged):\n%s", diff)
	}
}

func TestSharesDealOutOneSchedule(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var p Profile
		arrivals := 0.0
		for i := range rapid.IntRange(1, 4).Draw(t, "stages") {
			p.Ramp(float64(rapid.IntRange(0, 200).Draw(t, "rate")), time.Duration(rapid.IntRange(1, 3000).Draw(t, "ms"))*ms)
			arrivals += p.Stages[i].arrivals()
		}
		whole := slices.Collect(p.schedule(Share{}))
		if !slices.IsSorted(whole) || math.Abs(float64(len(whole))-arrivals) > 1 || len(whole) > 0 && whole[len(whole)-1] > p.Duration() {
			t.Fatalf("%s: %d arrivals, want %v in order", p, len(whole), arrivals)
		}
		var dealt []time.Duration
		parts, connections := rapid.IntRange(1, 5).Draw(t, "parts"), 0
		for i := range parts {
			dealt, connections = slices.AppendSeq(dealt, p.schedule(Share{i, parts})), connections+Share{i, parts}.of(32)
		}
		if slices.Sort(dealt); !slices.Equal(dealt, whole) || connections != 32 {
			t.Fatalf("the shares have %d arrivals of %d, and %d connections", len(dealt), len(whole), connections)
		}
	})
}

func TestParseRate(t *testing.T) {
	for text, want := range map[string]float64{"50": 50, "50/s": 50, "300 / Min": 5, "5/100ms": 50, "0.5": 0.5, "0": 0, "7200/h": 2} {
		if got, err := ParseRate(text); got != want || err != nil {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "fast", "NaN", "Inf", "5/", "5/0s", "1,5", "1e9"} {
		if got, err := ParseRate(text); err == nil {
			t.Errorf("%q is taken for %v", text, got)
		}
	}
}

func TestThresholds(t *testing.T) {
	l := &result.LoadTest{
		Traffic:  result.Traffic{Requests: 200, Errors: 2, Rate: 20, ErrorRate: 0.01, Latency: result.Latency{P95: 300 * ms, P999: time.Second, Max: time.Second}},
		Failures: []result.LoadFailure{{Example: "status 500"}},
	}
	for text, want := range map[string]string{
		"p95<500ms": "", "P(95) <= 0.3s": "", "p95<300ms": "expected p95 < 300ms, got 300ms", "p99.9>2s": "expected p999 > 2s, got 1s",
		"error_rate<=1%": "", "error-rate<0.01": "got 1% of 200 requests; most often: status 500", "rate>=1200/m": "", "requests==200": "",
		"p95<500": "with its unit", "error_rate<1": "such as 1%", "p59<1s": "no metric", "p95": "in quotes", "p95=<1s": "in quotes", "<1s": "in quotes",
	} {
		var got string
		if parsed, err := ParseThresholds(text); err != nil {
			got = err.Error()
		} else {
			got = parsed[0].Breach(l)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAThresholdReadsBackAsItself(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(p95|max|rate|errors|error_rate|x)[<>=]{1,2}[0-9]{1,2}(\.[0-9]{1,3})?(ms|s|m|%|)`).Draw(t, "text")
		first, err := ParseThresholds(text)
		if err != nil {
			return
		}
		again, err := ParseThresholds(first[0].String())
		if err != nil || again[0].String() != first[0].String() || math.Abs(again[0].limit-first[0].limit) > 1e-9 {
			t.Fatalf("%q is written %q, which reads as %v, %v", text, first[0], again, err)
		}
	})
}
