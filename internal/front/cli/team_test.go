//go:build integration

package cli_test

import (
	"net/http"
	"strings"
	"testing"

	"assay/internal/store"
	"assay/internal/testprog"
	"assay/internal/workspace/workspacetest"
)

// TestATeamOnPostgres gives every process a data folder of its own, as on separate machines.
func TestATeamOnPostgres(t *testing.T) {
	api, database := stallingAPI(t), "ASSAY_DATABASE_URL="+testprog.Postgres(t)(t)
	member := func() machine { return newMachine(t, database, "ASSAY_SECRET_KEY=the key that the team shares") }
	_, first := member().serve("--workers", "0")
	_, second := member().serve("--workers", "0")
	laptop := member()
	laptop.addProject(api)
	follow := func(runID, want string) {
		t.Helper()
		if events := call(t, http.MethodGet, second+"/runs/"+runID+"/events", ""); !strings.Contains(events, want) {
			t.Fatalf("no %s in\n%s", want, events)
		}
	}

	// A run waits for a worker, and outlives it.
	call(t, http.MethodPost, first+"/runs", `{"project_id": "shop"}`)
	doomed := member().start("worker")
	laptop.awaitStall(api)
	survivor := member().start("worker", "--log-format", "json")
	doomed.kill()
	workspacetest.Eventually(t, "the held requests are gone", func() bool { return api.Stalled.Load() == 0 })
	api.Stalling.Store(false)
	orphan := laptop.runs()[0].ID
	follow(orphan, `"state":"interrupted"`)
	survivor.await(t, `"msg":"cleaned up after a run","run":"`+orphan)
	follow(laptop.runs()[1].Successor, `"findings":2`)
	if n := api.Payments(); n != 0 {
		t.Fatalf("%d payments are left", n)
	}

	// One server starts a run, and another cancels it.
	api.Stalling.Store(true)
	call(t, http.MethodPost, first+"/runs", `{"project_id": "shop"}`)
	laptop.awaitStall(api)
	held := laptop.runs()[0].ID
	call(t, http.MethodPost, second+"/runs/"+held+"/cancel", "")
	laptop.awaitStall(api)
	laptop.awaitStall(api)
	api.Stalling.Store(false)
	follow(held, `"state":"`+string(store.Cancelled)+`"`)
	if n := api.Payments(); n != 0 {
		t.Fatalf("%d payments are left", n)
	}

	newMachine(t, database).expect(2, "ASSAY_SECRET_KEY", "run", "--project", "shop")
}
