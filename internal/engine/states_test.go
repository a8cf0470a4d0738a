package engine_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
)

// Jobs go from new to queued, running and done, and are listed in no helpful order.
const jobsDefinition = `
openapi: 3.1.0
info: {title: Jobs, version: "1"}
x-parts:
  ok: &ok {"200": {description: OK}}
  id: &id [{name: id, in: path, required: true, schema: {type: integer}}]
paths:
  /jobs:
    get: {responses: *ok}
    post:
      responses: {"201": {description: Created}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {required: [name], properties: {name: {type: string}}}
  /jobs/{id}:
    parameters: *id
    get: {responses: *ok}
    delete: {responses: *ok}
  /jobs/{id}/result: {parameters: *id, get: {responses: *ok}}
  /jobs/{id}/confirm: {parameters: *id, post: {responses: *ok}}
  /jobs/{id}/start: {parameters: *id, post: {responses: *ok}}
  /jobs/{id}/approve: {parameters: *id, post: {responses: *ok}}
`

// store is a collection of objects whose ids count from 1.
type store struct {
	mu      sync.Mutex
	mux     http.ServeMux
	objects map[int]map[string]any
	last    int
}

// on adds a route. Its object is the one in the path, or else the body.
func (s *store) on(pattern string, handle func(r *http.Request, object map[string]any) (int, any)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		object := map[string]any{}
		_ = json.NewDecoder(r.Body).Decode(&object)
		if text := r.PathValue("id"); text != "" {
			id, _ := strconv.Atoi(text)
			if object = s.objects[id]; object == nil {
				http.NotFound(w, r)
				return
			}
		}
		status, body := handle(r, object)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	})
}

func (s *store) add(object map[string]any) map[string]any {
	s.last++
	object["id"], s.objects[s.last] = s.last, object
	return object
}

func (s *store) list(keep func(map[string]any) bool) []map[string]any {
	items := []map[string]any{}
	for _, id := range slices.Sorted(maps.Keys(s.objects)) {
		if keep(s.objects[id]) {
			items = append(items, s.objects[id])
		}
	}
	return items
}

func (s *store) remove(_ *http.Request, object map[string]any) (int, any) {
	delete(s.objects, object["id"].(int))
	return http.StatusOK, map[string]any{}
}

func TestWhatNeedsSeveralTransitionsIsReached(t *testing.T) {
	t.Parallel()
	s := &store{objects: map[int]map[string]any{}}
	s.on("GET /jobs", func(*http.Request, map[string]any) (int, any) {
		return http.StatusOK, s.list(func(map[string]any) bool { return true })
	})
	s.on("POST /jobs", func(_ *http.Request, job map[string]any) (int, any) {
		return http.StatusCreated, s.add(map[string]any{"name": job["name"], "state": "new"})
	})
	s.on("GET /jobs/{id}", func(_ *http.Request, job map[string]any) (int, any) { return http.StatusOK, job })
	s.on("DELETE /jobs/{id}", s.remove)
	for route, states := range map[string][2]string{
		"POST /jobs/{id}/approve": {"new", "queued"}, "POST /jobs/{id}/start": {"queued", "running"},
		"POST /jobs/{id}/confirm": {"running", "done"}, "GET /jobs/{id}/result": {"done", "done"},
	} {
		s.on(route, func(_ *http.Request, job map[string]any) (int, any) {
			if job["state"] != states[0] {
				return http.StatusConflict, "not now"
			}
			job["state"] = states[1]
			return http.StatusOK, job
		})
	}
	o := serveFor(t, &s.mux, []byte(jobsDefinition), "")
	o.Categories = []string{"authentication"}
	if run := mustRun(t, o); run.Summary.Reached != run.Summary.Operations || len(s.objects) > 0 {
		t.Errorf("got %+v, and %d jobs are left", run.Operations, len(s.objects))
	}
}
