package chaos

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"assay/internal/pause"
	"assay/result"
)

// hung is how long a sample must have waited to count as unsteady when it is cut off.
const hung = 250 * time.Millisecond

// timeline is the record of an experiment. While the faults hold, only the
// sampler touches its samples, and only the experiment its events.
type timeline struct {
	record result.Experiment
	// ended is when the latest fault was over.
	ended time.Duration
	// steadySince is when the unbroken run of steady samples that leads up to now was first seen, or 0.
	steadySince   time.Duration
	taken, steady int
}

func (t *timeline) now() time.Duration { return time.Since(t.record.Started) }

func (t *timeline) note(stage result.Stage, text string) time.Duration {
	at := t.now()
	t.record.Events = append(t.record.Events, result.Event{At: at, Stage: stage, Text: text})
	return at
}

func (t *timeline) stop(err error) error {
	t.note(result.StageStopped, err.Error())
	return err
}

// look takes a sample.
func (t *timeline) look(ctx context.Context, probe func(context.Context) error) result.Sample {
	s := result.Sample{At: t.now()}
	err := probe(ctx)
	if s.Took = t.now() - s.At; err != nil && ctx.Err() != nil {
		s.Problem = fmt.Sprintf("no answer after %s", s.Took.Round(time.Millisecond))
	} else if err != nil {
		s.Problem = err.Error()
	}
	return s
}

// keep adds a sample, and reports whether it is steady.
func (t *timeline) keep(s result.Sample) bool {
	t.record.Samples = append(t.record.Samples, s)
	return s.Problem == ""
}

// sample looks at the steady state and at what the faults say of themselves. Only the
// first is recorded while they hold, since it is what users of the system see.
func (r *run) sample(ctx context.Context) (s result.Sample, amiss error) {
	if s = r.look(ctx, r.Steady); s.Problem != "" {
		return s, errors.New(s.Problem)
	}
	for _, f := range r.faults {
		if f.Mended != nil {
			if err := f.Mended(ctx); err != nil {
				return s, err
			}
		}
	}
	return s, nil
}

// count adds a sample under the fault to the availability.
func (t *timeline) count(steady bool) {
	if t.taken++; steady {
		t.steady++
	}
	t.record.Availability = float64(t.steady) / float64(t.taken)
}

func (r *run) track(amiss error) {
	if amiss != nil {
		r.steadySince = 0
	} else if r.steadySince == 0 {
		r.steadySince = r.now()
	}
}

// watch samples until stop is called, which cuts off a sample that is under way.
func (r *run) watch(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	// However short the fault, it gets one sample.
	first, looked := context.WithTimeout(ctx, 2*hung)
	var sampler sync.WaitGroup
	sampler.Go(func() {
		defer looked()
		for ok := true; ok; ok = pause.For(ctx, r.Every) {
			s, amiss := r.sample(ctx)
			if ctx.Err() != nil && s.Took < hung {
				return
			}
			r.count(r.keep(s))
			r.track(amiss)
			looked()
		}
	})
	return func() {
		<-first.Done()
		cancel()
		sampler.Wait()
	}
}

// awaitRecovery samples until all is as it was. After a fault that is over at
// once, that may have happened while the steps under it still ran.
func (r *run) awaitRecovery(ctx context.Context) error {
	if r.lasting() {
		r.steadySince = 0
	}
	// There is always time for a look, even if the steps have used up the limit.
	limited, cancel := context.WithTimeout(ctx, max(r.ended+r.RecoverWithin-r.now(), 0)+hung)
	defer cancel()
	var problem error
	for ok := true; ok; ok = pause.For(limited, r.Every) {
		looking := limited
		if r.steadySince != 0 {
			looking = ctx
		}
		s, amiss := r.sample(looking)
		if amiss != nil && limited.Err() != nil && problem != nil {
			break // being cut off says less than the sample before
		}
		if steady := r.keep(s); !r.lasting() {
			r.count(steady)
		}
		if r.track(amiss); amiss == nil {
			return r.recovered()
		}
		problem = amiss
	}
	if ctx.Err() != nil {
		return r.stop(inconclusive{errors.New("the experiment was interrupted")})
	}
	return r.stop(fmt.Errorf("the system did not recover within %s: %s", r.RecoverWithin, problem.Error()))
}

func (r *run) recovered() error {
	r.record.Recovered, r.record.Recovery = true, r.steadySince-r.ended
	took := r.record.Recovery.Round(time.Millisecond)
	r.record.Events = append(r.record.Events, result.Event{At: r.steadySince, Stage: result.StageRecovered, Text: fmt.Sprintf("steady again after %s", took)})
	if r.record.Recovery > r.RecoverWithin {
		return fmt.Errorf("the system did not recover within %s, but after %s", r.RecoverWithin, took)
	}
	return nil
}
