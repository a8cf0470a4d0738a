package chaos_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"assay/internal/chaos"
	"assay/plugin"
	"assay/result"
)

// lamp is a system with a plugin of its own, and a journal. A fault puts it
// out, and it needs two seconds to light up again.
type lamp struct {
	mu      sync.Mutex
	out     bool
	litFrom time.Time
	calls   []string
	undos   map[string]result.Undo
	// broken names the calls that fail.
	broken []string
}

func (l *lamp) call(name string, effect func()) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls = slices.Compact(append(l.calls, name))
	if slices.Contains(l.broken, name) {
		return errors.New(name + " is broken")
	}
	effect()
	return nil
}

func (l *lamp) relight() { l.out, l.litFrom = false, time.Now().Add(2*time.Second) }

func (l *lamp) steady(context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.out || time.Now().Before(l.litFrom) {
		return errors.New("it is dark")
	}
	return nil
}

func (l *lamp) Plan(_ context.Context, fault plugin.Fault, _ plugin.Route) (*plugin.Disruption, error) {
	_, name := fault.Kind()
	d := &plugin.Disruption{
		Label: name, Inject: func(context.Context) error { return l.call("inject", l.relight) },
		Confirm: func(context.Context) (string, error) { return "seen", l.call("confirm", func() {}) },
	}
	if name != "flicker" {
		d.Undo = json.RawMessage(`"on"`)
		d.Inject = func(context.Context) error { return l.call("inject", func() { l.out = true }) }
		d.Lift = func(ctx context.Context) error { return errors.Join(ctx.Err(), l.call("lift", l.relight)) }
	}
	return d, l.call("plan", func() {})
}

func (l *lamp) Restore(_ context.Context, undo json.RawMessage) error {
	return l.call("restore "+string(undo), l.relight)
}

func (l *lamp) Put(_ context.Context, u result.Undo) error {
	return l.call("store", func() { l.undos[u.ID] = u })
}

func (l *lamp) Remove(_ context.Context, id string) error {
	return l.call("forget", func() { delete(l.undos, id) })
}

func (l *lamp) experiment(t *testing.T, fault string) chaos.Experiment {
	l.undos = map[string]result.Undo{}
	plugins, err := plugin.NewRegistry(nil, plugin.Define(plugin.Chaos, "lamp", struct{}{}, func(context.Context, struct{}) (plugin.Injector, error) { return l, nil }))
	if err != nil {
		t.Fatal(err)
	}
	return chaos.Experiment{Faults: []plugin.Fault{plugin.Custom{Injector: "lamp", Name: fault}}, Steady: l.steady, Plugins: plugins, Journal: l}
}

func wait(d time.Duration, err error) func(context.Context) error {
	return func(context.Context) error { time.Sleep(d); return err }
}

func TestCourse(t *testing.T) {
	const whole = "plan store inject confirm lift forget"
	for name, c := range map[string]struct {
		fault, broken string
		change        func(*chaos.Experiment, *lamp)
		calls, want   string
	}{
		"recovers":         {calls: whole, want: "recovered in 2s"},
		"unsteady":         {change: func(_ *chaos.Experiment, l *lamp) { l.out = true }, calls: "plan", want: "inconclusive: nothing was injected"},
		"refused":          {broken: "plan", calls: "plan", want: "inconclusive: switch: plan is broken"},
		"no journal":       {broken: "store", calls: "plan store", want: "inconclusive: switch: not injected"},
		"injected in part": {broken: "inject", calls: "plan store inject lift forget", want: "inconclusive: switch: the fault could not be injected"},
		"no effect":        {broken: "confirm", calls: whole, want: "inconclusive: switch: the fault was not seen"},
		"stuck":            {broken: "lift", calls: "plan store inject confirm lift", want: "failed: switch: the fault could not be undone"},
		"slow": {
			change: func(e *chaos.Experiment, _ *lamp) { e.RecoverWithin = time.Second },
			calls:  whole, want: "failed: the system did not recover within 1s: it is dark",
		},
		"step fails": {
			change: func(e *chaos.Experiment, _ *lamp) { e.During = wait(0, errors.New("a step failed")) },
			calls:  whole, want: "failed: a step failed",
		},
		"recovers under the steps": {
			fault: "flicker", change: func(e *chaos.Experiment, _ *lamp) { e.During = wait(time.Hour, nil) },
			calls: "plan inject confirm", want: "recovered in 2s",
		},
		"recovers too late under the steps": {
			fault: "flicker", change: func(e *chaos.Experiment, _ *lamp) { e.During, e.RecoverWithin = wait(time.Minute, nil), time.Second },
			calls: "plan inject confirm", want: "failed: the system did not recover within 1s, but after 2s",
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				l := &lamp{broken: []string{c.broken}}
				e := l.experiment(t, map[string]string{"": "switch", "flicker": "flicker"}[c.fault])
				if c.change != nil {
					c.change(&e, l)
				}
				course, err := e.Run(t.Context())
				got := fmt.Sprint("recovered in ", course.Recovery)
				if errors.Is(err, chaos.ErrInconclusive) {
					got = fmt.Sprint("inconclusive: ", err)
				} else if err != nil {
					got = fmt.Sprint("failed: ", err)
				}
				if calls := strings.Join(l.calls, " "); calls != c.calls || !strings.HasPrefix(got, c.want) {
					t.Errorf("%s\n%s\nwant\n%s\n%s", calls, got, c.calls, c.want)
				}
			})
		})
	}
}

func TestAnInterruptedExperimentIsUndone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := new(lamp)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := l.experiment(t, "switch").Run(ctx); !errors.Is(err, chaos.ErrInconclusive) || l.out || len(l.undos) > 0 {
			t.Errorf("%v, after %v", err, l.calls)
		}
	})
}

func TestCleanupFinishesAFailedUndo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &lamp{broken: []string{"lift", `restore "on"`}}
		e := l.experiment(t, "switch")
		if course, _ := e.Run(t.Context()); len(course.Left) != 1 || course.Availability != 0 {
			t.Fatalf("left: %v, availability %v", course.Left, course.Availability)
		}
		undos := slices.Collect(maps.Values(l.undos))
		if left := chaos.Cleanup(t.Context(), e.Plugins, l, undos); len(left) != 1 || len(l.undos) != 1 {
			t.Errorf("an undo that fails again leaves %v, and in the journal %v", left, l.undos)
		}
		l.broken = nil
		if left := chaos.Cleanup(t.Context(), e.Plugins, l, undos); left != nil || l.out || len(l.undos) > 0 {
			t.Errorf("left %v, after %v", left, l.calls)
		}
	})
}
