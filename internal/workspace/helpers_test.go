package workspace_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"assay/internal/config"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
	"assay/result"
)

// bench is a workspace with a project for the sample API.
type bench struct {
	*workspace.Workspace
	ctx     context.Context
	home    string
	api     *workspacetest.API
	project string
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	b := &bench{ctx: t.Context(), home: t.TempDir(), api: workspacetest.NewAPI(t)}
	b.Workspace = workspacetest.New(t, config.Config{Home: b.home})
	b.project = b.api.Project(t, b.Workspace)
	return b
}

// keep saves a run as a written test would.
func (b *bench) keep(t *testing.T, run *result.Run) *result.Run {
	t.Helper()
	return got(b.Record(b.ctx, workspace.Filing{Project: b.project, Kind: result.Written},
		func(context.Context, workspace.Live) (*result.Run, error) { return run, nil }))(t)
}

func got[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		succeeds(t, err)
		return value
	}
}

func succeeds(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func is[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func refuses(t testing.TB, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want %v with %q", err, kind, words)
	}
}
