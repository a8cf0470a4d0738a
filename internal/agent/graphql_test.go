package agent_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/testapi/library"
	"assay/internal/workspace"
)

func TestAGraphQLOperationIsKnownByItsName(t *testing.T) {
	var mutations atomic.Int32
	api := library.New()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if strings.Contains(string(body), `"mutation`) {
			mutations.Add(1)
		}
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		api.ServeHTTP(w, r)
	}))
	defer server.Close()
	k := newTalk(t, noModel)
	imported, err := k.ws.Import(t.Context(), workspace.Upload{Filename: "schema.graphql", Data: []byte(library.Schema)})
	if err != nil {
		t.Fatal(err)
	}
	k.request.ProjectID = imported.Project.ID
	k.setTarget(workspace.TargetUpdate{BaseURL: &server.URL, Token: new(library.MainToken)})

	k.say("run schema tests, read-only", "run_tests", "Read-only")
	k.say("run schema tests except mutations", "run_tests", "Excluded, so never sent: mutation ")
	k.say("test mutation burnBook", "", "Nothing was run")
	k.say("test query createBook", "", "Nothing was run")
	k.say("can you test mutation deleteBooks?", "", "It tests only mutation deleteBooks.")
	if n := mutations.Load(); n != 0 {
		t.Fatalf("%d mutations were sent", n)
	}
	for message, covered := range map[string]string{
		"run schema tests for query books":                            "query books",
		"run schema tests for query book":                             "query book",
		"run schema tests for createShelf":                            "mutation createShelf",
		"run schema tests for query shelves and mutation createShelf": "query shelves, mutation createShelf",
	} {
		k.say(message, "run_tests", "Covered: only "+covered+".")
	}
	if mutations.Load() == 0 {
		t.Error("no mutation was counted")
	}
	k.say("did mutation deleteShelf pass?", "get_results", "did not test")
}
