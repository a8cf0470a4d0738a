package workspace

import (
	"context"
	"math"

	"github.com/prometheus/client_golang/prometheus"

	"assay/internal/store"
)

// metrics count the runs that ended in this process.
type metrics struct {
	runs     *prometheus.CounterVec
	duration prometheus.Histogram
	requests prometheus.Counter
	findings prometheus.Counter
}

func newMetrics() *metrics {
	return &metrics{
		runs: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "assay_runs_total", Help: "Runs that ended in this process.",
		}, []string{"kind", "state", "outcome"}),
		duration: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "assay_run_duration_seconds", Help: "How long those runs took.", Buckets: prometheus.ExponentialBuckets(0.25, 3, 9),
		}),
		requests: prometheus.NewCounter(prometheus.CounterOpts{Name: "assay_run_requests_total", Help: "Requests that those runs sent."}),
		findings: prometheus.NewCounter(prometheus.CounterOpts{Name: "assay_run_findings_total", Help: "Findings of those runs."}),
	}
}

func (m *metrics) observe(r RunInfo) {
	m.runs.WithLabelValues(string(r.Kind), string(r.State), string(r.Outcome)).Inc()
	m.duration.Observe(r.Elapsed.Seconds())
	m.requests.Add(float64(r.Summary.Requests))
	m.findings.Add(float64(r.Findings))
}

// Collectors returns the workspace's Prometheus metrics.
func (w *Workspace) Collectors() []prometheus.Collector {
	m := w.metrics
	return []prometheus.Collector{m.runs, m.duration, m.requests, m.findings, w.activeGauge(store.Queued), w.activeGauge(store.Running)}
}

func (w *Workspace) activeGauge(state store.RunState) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "assay_runs_active", Help: "Runs under way in the whole store.", ConstLabels: prometheus.Labels{"state": string(state)},
	}, func() (count float64) {
		ctx, cancel := context.WithTimeout(context.Background(), store.HeartbeatLimit)
		defer cancel()
		db, err := w.store(ctx)
		if err != nil {
			return math.NaN()
		}
		active, err := db.ActiveRuns(ctx)
		if err != nil {
			return math.NaN()
		}
		for _, r := range active {
			if r.State == state {
				count++
			}
		}
		return count
	})
}
