package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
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

// BenchmarkChanges sends each form, and each route of the HTTP API that changes something,
// at the same two sizes. A form's time includes the page that it leads to.
func BenchmarkChanges(b *testing.B) {
	for _, size := range []int{100, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			all := changes(newSite(b, config.Config{}), size)
			for _, name := range slices.Sorted(maps.Keys(all)) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						b.StopTimer()
						send := all[name]()
						b.StartTimer()
						if p := send(); p.status >= http.StatusBadRequest {
							b.Fatalf("%s answered %d: %.500s", p.path, p.status, p.text())
						}
					}
				})
			}
		})
	}
}

// A change makes what its request needs, and returns the sending of it.
type change func() func() page

func changes(s *site, size int) map[string]change {
	definition := string(workspacetest.Definition(size, "some words"))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, definition) }))
	s.t.Cleanup(host.Close)
	pages := s.furnish(size, "some words")
	at := path.Dir(pages["history"])
	id, fault := path.Base(at), "/findings/"+path.Base(pages["finding"])
	run := func(project string, operations int) string {
		return s.record(project, workspacetest.GeneratedRun(operations, "some words"))
	}
	aged := func() string {
		project := path.Dir(s.furnish(size, "some words")["history"])
		for range size {
			run(path.Base(project), 10)
		}
		return project
	}
	form := func(path string, fields ...string) func() page { return func() page { return s.post(path, fields...) } }
	api := func(method, path, body string) func() page {
		return func() page { return s.send(method, path, "application/json", strings.NewReader(body)) }
	}
	all := map[string]change{
		"delete run":     func() func() page { return form(run(id, size) + "/delete") },
		"prune":          func() func() page { return form(aged()+"/prune", "keep=1") },
		"delete project": func() func() page { return form(aged() + "/delete") },
		"file defects": func() func() page {
			return form(run(path.Base(path.Dir(s.post("/ui/new", "source=text", "text="+definition).path)), size) + "/defects")
		},
		"api delete run":     func() func() page { return api("DELETE", "/runs/"+path.Base(run(id, size)), "") },
		"api prune":          func() func() page { return api("DELETE", "/history?keep=1&project_id="+path.Base(aged()), "") },
		"api delete project": func() func() page { return api("DELETE", "/projects/"+path.Base(aged()), "") },
	}
	target := []string{"base_url=" + host.URL, "writes=own", "method=token", "token=a-token"}
	for name, send := range map[string]func() page{
		"paste": form("/ui/new", "source=text", "text="+definition), "fetch": form("/ui/new", "source=url", "url="+host.URL),
		"new version": func() page { return s.upload(at+"/definition", map[string]string{"file": definition}) },
		"target":      form(at+"/target", target...), "test target": form(at+"/target/test", target...),
		"value": form(at+"/values", "name=id", "value=7"), "release": form(at+"/allow", "operation=GET /things1/{id}"),
		"rename": form(at+"/rename", "name=shop"), "chat": form(at+"/chat", "message=show the results"), "model": form("/ui/model", "provider=none"),
		"explain": form(at + fault + "/explain"), "dismiss": form(at+fault+"/dismiss", "reason=known"), "close": form(at+"/defects/1/close", "note=done"),
		"scenario":    form(at+"/scenarios", "text={name: one, steps: [{http: {get: /things1/1}}]}"),
		"api import":  api("POST", "/import", `{"url": "`+host.URL+`"}`),
		"api target":  api("PUT", "/projects/"+id+"/target", `{"token": "a-token"}`),
		"api dismiss": api("PUT", "/projects/"+id+fault+"/dismissal", `{"reason": "known"}`),
	} {
		all[name] = func() func() page { return send }
	}
	return all
}
