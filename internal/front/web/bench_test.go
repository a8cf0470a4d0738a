package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"testing"

	"assay/internal/config"
	"assay/internal/workspace/workspacetest"
)

// BenchmarkServer fetches each page, and each route of the HTTP API that reads. The
// usual project has 100 operations, 100 runs and 5,000 checks in a run; the other ten times each.
func BenchmarkServer(b *testing.B) {
	for _, size := range []int{100, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := newSite(b, config.Config{})
			addresses := s.furnish(size, "some words")
			runs, err := s.ws.Runs(b.Context(), "", 2, 0)
			must(b, err)
			project := runs[0].ProjectID
			for range size {
				s.record(project, workspacetest.GeneratedRun(10, "some words"))
			}
			maps.Copy(addresses, routes(project, runs[1].ID, runs[0].ID, path.Base(addresses["finding"])))
			for _, name := range slices.Sorted(maps.Keys(addresses)) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						if p := s.get(addresses[name]); p.status != http.StatusOK {
							b.Fatalf("%s answered %d", p.path, p.status)
						}
					}
				})
			}
		})
	}
}

func routes(project, before, run, finding string) map[string]string {
	at, of := "/projects/"+project, "/runs/"+run
	return map[string]string{
		"api projects": "/projects", "api operations": at + "/apis", "api versions": at + "/versions", "api plan": at + "/plan",
		"api target": at + "/target", "api scenarios": at + "/scenarios", "api defects": at + "/defects",
		"api defects csv": at + "/defects/export?format=csv", "api defects markdown": at + "/defects/export?format=markdown",
		"api history": "/history?limit=1000&project_id=" + project, "api trends": "/reports?project_id=" + project,
		"api run": of, "api result": of + "/result", "api finding": of + "/findings/" + finding, "api comparison": of + "/comparison?before=" + before,
		"api json": of + "/report?kind=json", "api junit": of + "/report?kind=junit", "api html": of + "/report?kind=html", "api har": of + "/report?kind=har",
		"api metrics": "/metrics", "api definition": "/openapi.json",
	}
}
