package workspace_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"assay/internal/config"
	"assay/internal/store"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
	"assay/result"
)

func (b *bench) run(t *testing.T) *result.Run {
	t.Helper()
	return got(b.Run(b.ctx, workspace.RunRequest{ProjectID: b.project}, nil))(t)
}

func findingOf(run *result.Run, operation string) (id string) {
	if i := slices.IndexFunc(run.Findings, func(f result.Finding) bool { return f.Operation == operation }); i >= 0 {
		return run.Findings[i].ID
	}
	return ""
}

func TestADefectFollowsItsBug(t *testing.T) {
	b := newBench(t)
	id := findingOf(b.run(t), "POST /payments")
	got(b.CreateDefects(b.ctx, b.project, "", id))(t)
	replays := func(verdict result.Verdict, status store.DefectStatus) {
		t.Helper()
		is(t, got(b.Replay(b.ctx, b.project, id))(t).Verdict, verdict)
		is(t, got(b.Defects(b.ctx, b.project))(t)[0].Status, status)
	}
	replays(result.Failed, store.DefectOpen)

	b.api.Mended.Store(true)
	got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new("expired")}))(t)
	replays(result.Inconclusive, store.DefectOpen)
	got(b.SetTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new(workspacetest.Token)}))(t)
	replays(result.Passed, store.DefectFixed)

	b.api.Mended.Store(false)
	replays(result.Failed, store.DefectReopened)
	is(t, b.api.Payments(), 0)
}

func TestAnOperationThatStopsWorkingFailsUntilItWorksAgain(t *testing.T) {
	b := newBench(t)
	fails := func(refusing, want bool) {
		t.Helper()
		b.api.Refusing.Store(refusing)
		is(t, findingOf(b.run(t), "GET /payments") != "", want)
	}
	fails(false, false)
	fails(true, true)
	fails(true, true)
	fails(false, false)

	// Other settings have no such precedent.
	succeeds(t, b.SetParam(b.ctx, b.project, "region", "eu"))
	fails(true, false)
}

func TestDismissedFindingsFailNoRun(t *testing.T) {
	b := newBench(t)
	for _, f := range b.run(t).Findings {
		succeeds(t, b.Dismiss(b.ctx, b.project, f.ID, "known"))
	}
	run := b.run(t)
	is(t, []any{run.Outcome, len(run.Findings)}, []any{result.OutcomePassed, 2})
}

func TestAQueuedRunThatIsCancelledCleansUp(t *testing.T) {
	b := newBench(t)
	succeeds(t, b.StartQueue(b.ctx, 1))
	_, err := b.StartRun(b.ctx, workspace.RunRequest{ProjectID: b.project, Only: []string{"/nothing"}})
	refuses(t, err, workspace.ErrInvalid, "no operation matches")

	b.api.Stalling.Store(true)
	ctx, cancel := context.WithCancel(b.ctx)
	defer cancel()
	run := got(b.Run(ctx, workspace.RunRequest{ProjectID: b.project}, func(info workspace.RunInfo) {
		if b.api.Stalled.Load() > 0 {
			cancel()
		}
		if ctx.Err() != nil && info.Elapsed > time.Second {
			b.api.Stalling.Store(false)
		}
	}))(t)
	is(t, got(b.RunInfo(b.ctx, run.ID))(t).State, store.Cancelled)
	is(t, got(b.RunInfo(b.ctx, run.ID))(t).Partial(), true)
	is(t, b.api.Payments(), 0)
}

func TestTheConnectionTestSavesNothing(t *testing.T) {
	b := newBench(t)
	refuses(t, b.TestTarget(b.ctx, b.project, workspace.TargetUpdate{Token: new("wrong")}), workspace.ErrUnreachable, "401")
	succeeds(t, b.TestTarget(b.ctx, b.project, workspace.TargetUpdate{}))
}

func TestTheSampleProjectWorksInAnyProcess(t *testing.T) {
	b := newBench(t)
	id := got(b.Sample(b.ctx))(t).ID
	// The form sends back the address that it was shown.
	got(b.SetTarget(b.ctx, id, workspace.TargetUpdate{BaseURL: new(got(b.Target(b.ctx, id))(t).BaseURL)}))(t)
	succeeds(t, b.Close())

	later := workspacetest.New(t, config.Config{Home: b.home})
	is(t, got(later.Sample(b.ctx))(t).ID, id)
	is(t, len(got(later.Run(b.ctx, workspace.RunRequest{}, nil))(t).Findings), 2)
}
