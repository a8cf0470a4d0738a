package kit

import (
	"context"
	"testing"
	"time"

	"assay/internal/chaos"
	"assay/internal/session"
	"assay/plugin"
	"assay/result"
)

// An Experiment describes a chaos experiment. Its functions get a kit whose
// requests pass through the faults.
type Experiment struct {
	// Steady fails its kit unless the system is well. That fails a sample, not the test.
	Steady func(*Kit)
	// Faults, such as [plugin.PodKill] and [plugin.Latency], are injected in order.
	Faults []plugin.Fault
	// During, if set, runs while the faults hold. A failure in it fails the test.
	During func(*Kit)

	// For is the least time that the faults hold; without During, the default is 5 s.
	For time.Duration
	// Every is the pause between samples; the default is 250 ms.
	Every time.Duration
	// ConfirmWithin is how long a fault may take to show, 30 s by default, and
	// RecoverWithin how long the system may take to be steady again, a minute by default.
	ConfirmWithin, RecoverWithin time.Duration
}

// Chaos runs an experiment. It fails the test unless the system is steady to
// begin with, the faults take effect and are undone, and the system recovers.
func (k *Kit) Chaos(e Experiment) result.Experiment {
	k.t.Helper()
	if e.Steady == nil {
		k.t.Fatal("an experiment needs a Steady function")
	}
	s, under := checked(k.session())(k), *k.shared
	under.faulted = true
	experiment := chaos.Experiment{
		Name: k.t.Name(), Faults: e.Faults, Hold: e.For, Every: e.Every, ConfirmWithin: e.ConfirmWithin, RecoverWithin: e.RecoverWithin,
		Plugins: k.plugins, Route: chaos.RouteTo(s.BaseURL(), s.Dial()),
		Divert: func(dial plugin.Dial) {
			diverted := s.Via(dial)
			under.session = func() (*session.Session, error) { return diverted, nil }
		},
		Steady: func(ctx context.Context) error { return attempt(ctx, k.t, under, e.Steady) },
	}
	if e.During != nil {
		experiment.During = func(ctx context.Context) error { return attempt(ctx, k.t, under, e.During) }
	}
	ctx, stop := k.untilStopped()
	defer stop()
	course, err := experiment.Run(ctx)
	course.Mask(k.redactor.Text)
	k.must(err)
	return course.Experiment
}

// ReadyPods counts the Kubernetes pods that are ready and not terminating. An empty namespace is that of the context.
func (k *Kit) ReadyPods(namespace, selector string) int {
	k.t.Helper()
	ready, _, err := chaos.CountPods(k.ctx(), k.plugins, namespace, selector)
	k.must(err)
	return ready
}

// Prometheus returns the present value of a query that gives one series.
func (k *Kit) Prometheus(server, query string) float64 {
	k.t.Helper()
	answer := k.REST().Get(chaos.QueryURL(server, query))
	values := checked(chaos.QueryValues(answer.Status, answer.Body))(k)
	if len(values) != 1 {
		k.t.Fatalf("the query %s gives %d numbers, not one", query, len(values))
	}
	return values[0]
}

// T is what the kit reports to. In the functions of an [Experiment], fail this and not the test's own.
func (k *Kit) T() testing.TB { return k.t }
