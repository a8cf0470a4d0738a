package workspace

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"assay/internal/load"
	"assay/internal/store"
	"assay/result"
)

// A shared load test is led by the process that was asked for it. That queues a
// job for each share, and gives its orders through the phase of its run, so that
// no clocks need agree. Each worker keeps its tally so far in its job's output.
const (
	// loadQueue has one slot in each process, so that no two shares compete for a machine.
	loadQueue = "load"

	phaseGathering = "waiting for workers"
	phaseLoading   = "loading"
	phaseStopping  = "stopping"

	mostWorkers  = 256
	gatherWithin = 10 * time.Second
	ordersEvery  = 25 * time.Millisecond
	tallyEvery   = time.Second
)

// shareJob is one worker's part of a load test.
type shareJob struct {
	RunID string     `json:"run_id"`
	Share load.Share `json:"share"`
	// Sealed is the [Load], which holds credentials.
	Sealed []byte `json:"sealed"`
}

func (shareJob) Kind() string { return "load" }

func (w *Workspace) checkSharing(l Load) error {
	switch {
	case l.Workers == 0:
		return nil
	case l.Workers < 0 || l.Workers > mostWorkers:
		return fmt.Errorf("a load test can have 1 to %d workers", mostWorkers)
	case !w.shared():
		return errors.New("workers take their shares through PostgreSQL: set ASSAY_DATABASE_URL, or leave out --workers")
	case l.Access.TokenCommand != "":
		return errors.New("a token command is not run on other machines: give its token with --token")
	case l.Profile.MostConnections() < l.Workers:
		return fmt.Errorf("%d workers need at least as many connections", l.Workers)
	}
	return nil
}

// share is the leader's view of one job.
type share struct {
	*rivertype.JobRow
	heard time.Time
}

func (s *share) over() bool { return s.FinalizedAt != nil || s.lost() }
func (s *share) lost() bool {
	return s.FinalizedAt == nil && time.Since(s.heard) > store.HeartbeatLimit
}

// crew is the jobs of one shared test.
type crew struct {
	queue  *queue
	shares []*share
}

func (j *LoadJob) share(ctx context.Context, test load.Test, live Live) (figures result.LoadTest, err error) {
	// The workers are followed to their end even after ctx has ended, for what they measured until then.
	patient := context.WithoutCancel(ctx)
	c := &crew{}
	if c.queue, err = j.w.openQueue(ctx, 0); err != nil {
		return figures, err
	}
	defer c.dismiss(patient)
	if err := c.hire(ctx, live.RunID, j.load); err != nil {
		return figures, err
	}
	if err := c.gather(ctx, live); err != nil {
		return figures, err
	}
	for {
		tally, err := c.merged(test)
		if err != nil {
			return figures, err
		}
		if !slices.ContainsFunc(c.shares, func(s *share) bool { return !s.over() }) {
			figures = test.Report(tally)
			if figures.Workers = len(c.shares); c.trouble() != nil {
				figures.Inconclusive = "part of the load was not applied: " + c.trouble().Error()
			}
			return figures, nil
		}
		progress := tally.Progress()
		if progress.Phase = phaseLoading; ctx.Err() != nil {
			progress.Phase = phaseStopping
		}
		live.Progress(progress)
		if err := c.refresh(patient); err != nil {
			return figures, err
		}
	}
}

func (c *crew) hire(ctx context.Context, runID string, l Load) error {
	plain, err := json.Marshal(l)
	if err != nil {
		return err
	}
	sealed, err := c.queue.Seal(plain, runID)
	if err != nil {
		return err
	}
	for i := range l.Workers {
		added, err := c.queue.Insert(ctx, shareJob{runID, load.Share{Index: i, Of: l.Workers}, sealed}, &river.InsertOpts{Queue: loadQueue})
		if err != nil {
			return err
		}
		c.shares = append(c.shares, &share{added.Job, time.Now()})
	}
	return nil
}

// gather waits until every share has a worker that is ready, so that the load is all or nothing.
func (c *crew) gather(ctx context.Context, live Live) error {
	for deadline := time.Now().Add(gatherWithin); ; {
		ready := 0
		for _, s := range c.shares {
			if s.Output() != nil {
				ready, s.heard = ready+1, time.Now()
			}
		}
		live.Progress(result.Progress{Phase: phaseGathering, Detail: fmt.Sprintf("%d of %d are ready", ready, len(c.shares))})
		if ready == len(c.shares) {
			return nil
		}
		if time.Now().After(deadline) {
			return refusef(ErrConflict, "only %d of %d workers are free, so nothing was sent: start more with assay worker, or ask for fewer", ready, len(c.shares))
		}
		if err := c.trouble(); err != nil {
			return err
		}
		if err := c.refresh(ctx); err != nil {
			return err
		}
	}
}

// refresh pauses, and reads the jobs again.
func (c *crew) refresh(ctx context.Context) error {
	time.Sleep(heartbeatEvery)
	for _, s := range c.shares {
		row, err := c.queue.JobGet(ctx, s.ID)
		if err != nil {
			return err
		}
		if !bytes.Equal(row.Metadata, s.Metadata) {
			s.heard = time.Now()
		}
		s.JobRow = row
	}
	return nil
}

func (c *crew) merged(test load.Test) (*load.Tally, error) {
	all := test.NewTally()
	for _, s := range c.shares {
		var part load.Tally
		if err := json.Unmarshal(s.Output(), &part); err != nil {
			return nil, err
		}
		all.Merge(&part)
	}
	return all, nil
}

func (c *crew) trouble() error {
	for _, s := range c.shares {
		if len(s.Errors) > 0 {
			return fmt.Errorf("a worker gave up: %s", s.Errors[0].Error)
		} else if s.lost() {
			return errors.New("a worker fell silent")
		}
	}
	return nil
}

// dismiss removes the jobs, and with them the credentials. One that still runs ends when it sees that the run is over.
func (c *crew) dismiss(ctx context.Context) {
	for _, s := range c.shares {
		_, _ = c.queue.JobDelete(ctx, s.ID)
	}
}
