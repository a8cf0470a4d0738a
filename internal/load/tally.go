package load

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	hdr "github.com/HdrHistogram/hdrhistogram-go"

	"assay/result"
)

const (
	// mostPoints limits a series, so that memory does not grow with duration.
	mostPoints   = 120
	mostFailures = 20
	otherCauses  = "other causes"
)

// Tally is the raw measurements of a test, or of one share. Unlike
// percentiles, tallies can be added up, and they travel as JSON.
type Tally struct {
	Started     time.Time
	Elapsed     time.Duration
	Connections int
	Missed      int
	Bytes       int64
	Statuses    map[int]int
	Failures    []result.LoadFailure
	Steps       []counts
	// Series has the requests that ended in each Interval.
	Interval time.Duration
	Series   []counts
}

// counts is some requests.
type counts struct {
	Requests, Errors int
	Latency          histogram
}

// NewTally returns an empty tally, which those of the test's shares can be merged into.
func (t Test) NewTally() *Tally {
	tally := &Tally{Statuses: map[int]int{}, Interval: t.Profile.interval()}
	for range t.Steps {
		tally.Steps = append(tally.Steps, newCounts(3))
	}
	return tally
}

// interval is the length of a point of the series. At a low rate it is longer, so that a point is not one request or none.
func (p Profile) interval() time.Duration {
	const ms, s, m, few = time.Millisecond, time.Second, time.Minute, 4
	least := p.Duration() / mostPoints
	if p.open() {
		least = max(least, time.Duration(float64(p.Duration())/max(p.arrivals()/few, few)))
	}
	for _, round := range []time.Duration{100 * ms, 200 * ms, 500 * ms, s, 2 * s, 5 * s, 10 * s, 30 * s, m, 2 * m, 5 * m} {
		if round >= least {
			return round
		}
	}
	return 15 * m
}

func newCounts(digits int) counts {
	return counts{Latency: histogram{hdr.NewPacked(1, time.Hour.Microseconds(), digits)}}
}

func (c *counts) add(o Outcome) {
	if c.Requests++; o.Failure != nil {
		c.Errors++
	}
	if o.Failure == nil || !o.Failure.Unsent {
		_ = c.Latency.RecordValue(min(o.Took, time.Hour).Microseconds()) // it is in range
	}
}

func (c *counts) merge(other counts) {
	c.Requests, c.Errors = c.Requests+other.Requests, c.Errors+other.Errors
	c.Latency.Merge(other.Latency.PackedHistogram)
}

func (t *Tally) add(step int, name string, ended time.Duration, o Outcome) {
	t.Steps[step].add(o)
	t.point(max(int(ended/t.Interval), len(t.Series)-1)).add(o)
	if t.Bytes += o.Bytes; o.Status != 0 {
		t.Statuses[o.Status]++
	}
	if o.Failure != nil {
		t.fail(result.LoadFailure{Step: name, Cause: o.Failure.Cause, Count: 1}, o.Failure.Example)
	}
}

func (t *Tally) point(i int) *counts {
	for len(t.Series) <= i {
		t.Series = append(t.Series, newCounts(2))
	}
	return &t.Series[i]
}

func (t *Tally) fail(f result.LoadFailure, example func() string) {
	same := func(g result.LoadFailure) bool { return g.Step == f.Step && g.Cause == f.Cause }
	if len(t.Failures) >= mostFailures && !slices.ContainsFunc(t.Failures, same) {
		f.Step, f.Cause = "", otherCauses
	}
	if i := slices.IndexFunc(t.Failures, same); i >= 0 {
		t.Failures[i].Count += f.Count
		return
	}
	f.Example = example()
	t.Failures = append(t.Failures, f)
}

// Merge adds the tally of another share of the same test.
func (t *Tally) Merge(other *Tally) {
	if t.Started.IsZero() {
		t.Started = other.Started
	}
	t.Elapsed = max(t.Elapsed, other.Elapsed)
	t.Connections, t.Missed, t.Bytes = t.Connections+other.Connections, t.Missed+other.Missed, t.Bytes+other.Bytes
	for status, n := range other.Statuses {
		t.Statuses[status] += n
	}
	for _, f := range other.Failures {
		t.fail(f, func() string { return f.Example })
	}
	for i, step := range other.Steps {
		t.Steps[i].merge(step)
	}
	for i, point := range other.Series {
		t.point(i).merge(point)
	}
}

// clone shares all points but the latest, since they no longer change.
func (t *Tally) clone() *Tally {
	c := *t
	c.Statuses, c.Failures, c.Steps, c.Series = maps.Clone(t.Statuses), slices.Clone(t.Failures), slices.Clone(t.Steps), slices.Clone(t.Series)
	for i := range c.Steps {
		c.Steps[i].Latency = histogram{c.Steps[i].Latency.Clone()}
	}
	if last := len(c.Series) - 1; last >= 0 {
		c.Series[last].Latency = histogram{c.Series[last].Latency.Clone()}
	}
	return &c
}

// unreachable reports whether requests were tried, and none reached the target.
func (t *Tally) unreachable() bool {
	return len(t.Failures) > 0 && !slices.ContainsFunc(t.Steps, func(c counts) bool { return c.Latency.TotalCount() > 0 })
}

// histogram counts latencies in microseconds.
type histogram struct{ *hdr.PackedHistogram }

// wireHistogram lists only the buckets that are in use, each as its value and count.
type wireHistogram struct {
	Digits  int
	Buckets [][2]int64
}

func (h histogram) MarshalJSON() ([]byte, error) {
	w := wireHistogram{Digits: int(h.SignificantFigures())}
	h.ForEachBucket(func(value, count int64) bool {
		w.Buckets = append(w.Buckets, [2]int64{value, count})
		return true
	})
	return json.Marshal(w)
}

func (h *histogram) UnmarshalJSON(data []byte) error {
	var w wireHistogram
	err := json.Unmarshal(data, &w)
	*h = newCounts(w.Digits).Latency
	for i := 0; i < len(w.Buckets) && err == nil; i++ {
		err = h.RecordValues(w.Buckets[i][0], w.Buckets[i][1])
	}
	return err
}
