package load

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"time"
)

// The limits and defaults of a [Profile].
const (
	// DefaultConnections is for a test at full speed, and DefaultPool the most
	// that a test with a rate opens.
	DefaultConnections = 32
	DefaultPool        = 256

	maxConnections = 20_000
	maxRate        = 10_000_000
	maxDuration    = 23 * time.Hour
)

// Profile says how much load there is, and for how long.
type Profile struct {
	// Stages are an open model: arrivals follow them, whatever the answers do.
	Stages []Stage
	// FullSpeed, in place of stages, is how long each connection sends as soon as it has its answer.
	FullSpeed time.Duration
	// Connections limits the arrivals that are under way at once.
	Connections int
}

// Stage is a time in which the arrivals a second change evenly.
type Stage struct {
	From, To float64
	For      time.Duration
}

// Constant is a steady rate, or full speed if the rate is 0.
func Constant(rate float64, d time.Duration) Profile {
	if rate == 0 {
		return Profile{FullSpeed: d}
	}
	return Profile{Stages: []Stage{{rate, rate, d}}}
}

// Ramp adds a stage that leads from the latest rate, or from 0, to another.
func (p *Profile) Ramp(to float64, d time.Duration) {
	stage := Stage{To: to, For: d}
	if n := len(p.Stages); n > 0 {
		stage.From = p.Stages[n-1].To
	}
	p.Stages = append(p.Stages, stage)
}

// ParseRate reads arrivals a second, written as 50, 50/s, 300/m or 5/100ms.
func ParseRate(text string) (float64, error) {
	count, unit, per := strings.Cut(strings.ToLower(strings.ReplaceAll(text, " ", "")), "/")
	period, periodErr := time.Second, error(nil)
	if per {
		short := map[string]string{"s": "1s", "sec": "1s", "second": "1s", "m": "1m", "min": "1m", "minute": "1m", "h": "1h", "hour": "1h"}
		period, periodErr = time.ParseDuration(cmp.Or(short[unit], unit))
	}
	n, err := strconv.ParseFloat(count, 64)
	if err != nil || periodErr != nil || period <= 0 || n < 0 || math.IsNaN(n) {
		return 0, fmt.Errorf("%q is not a rate; write 50/s or 300/m, or 0 for as fast as possible", text)
	}
	if n /= period.Seconds(); n > maxRate {
		return 0, fmt.Errorf("%s is over the limit of %d a second; 0 is as fast as possible", text, maxRate)
	}
	return n, nil
}

// Check says what is wrong with a profile, if anything.
func (p Profile) Check() error {
	for _, s := range p.Stages {
		if s.For <= 0 || s.For > maxDuration || !(min(s.From, s.To) >= 0) || max(s.From, s.To) > maxRate {
			return fmt.Errorf("a stage lasts more than 0s and at most %s, at a rate from 0 to %d a second", span(maxDuration), maxRate)
		}
	}
	switch d := p.Duration(); {
	case d <= 0 || d > maxDuration:
		return fmt.Errorf("a load test lasts more than 0s and at most %s", span(maxDuration))
	case p.Connections < 0 || p.Connections > maxConnections:
		return fmt.Errorf("there can be 1 to %d connections, not %d", maxConnections, p.Connections)
	case p.open() && p.arrivals() == 0:
		return errors.New("every stage has a rate of 0, so nothing would be sent")
	}
	return nil
}

// Duration is how long the load lasts.
func (p Profile) Duration() time.Duration {
	d := p.FullSpeed
	for _, s := range p.Stages {
		d += s.For
	}
	return d
}

func (p Profile) arrivals() (n float64) {
	for _, s := range p.Stages {
		n += s.arrivals()
	}
	return n
}

func (p Profile) open() bool { return len(p.Stages) > 0 }

// MostConnections is Connections, or its default.
func (p Profile) MostConnections() int {
	if p.open() {
		return cmp.Or(p.Connections, DefaultPool)
	}
	return cmp.Or(p.Connections, DefaultConnections)
}

// String says the profile in words.
func (p Profile) String() string {
	if !p.open() {
		return "full speed for " + span(p.FullSpeed)
	}
	var stages []string
	for _, s := range p.Stages {
		if s.From == s.To {
			stages = append(stages, fmt.Sprintf("%s/s for %s", number(s.To), span(s.For)))
		} else {
			stages = append(stages, fmt.Sprintf("%s to %s/s over %s", number(s.From), number(s.To), span(s.For)))
		}
	}
	return strings.Join(stages, ", then ")
}

func (s Stage) arrivals() float64 { return (s.From + s.To) / 2 * s.For.Seconds() }

// due is when the stage has had n arrivals. It solves From·t + slope·t²/2 = n
// in the form that stays exact as the slope nears 0.
func (s Stage) due(n float64) time.Duration {
	if n <= 0 {
		return 0
	}
	slope := (s.To - s.From) / s.For.Seconds()
	seconds := 2 * n / (s.From + math.Sqrt(max(s.From*s.From+2*slope*n, 0)))
	return min(time.Duration(seconds*float64(time.Second)), s.For)
}

// Share is one of several equal parts of a test. The zero value is the whole.
type Share struct{ Index, Of int }

// of deals out n things.
func (s Share) of(n int) int {
	parts := max(s.Of, 1)
	return (n - s.Index + parts - 1) / parts
}

// schedule yields when each arrival of a share is due. Shares take turns, so together they keep the even pace.
func (p Profile) schedule(share Share) iter.Seq[time.Duration] {
	const rounding = 1e-6
	return func(yield func(time.Duration) bool) {
		next, before, start := float64(share.Index), 0.0, time.Duration(0)
		for _, s := range p.Stages {
			for ; next-before < s.arrivals()-rounding; next += float64(max(share.Of, 1)) {
				if !yield(start + s.due(next-before)) {
					return
				}
			}
			before, start = before+s.arrivals(), start+s.For
		}
	}
}
