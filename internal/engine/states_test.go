package engine_test

import (
	"net/http"
	"slices"
	"testing"

	"assay/result"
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
		t.Errorf("missed %+v, and %d jobs are left", slices.DeleteFunc(run.Operations, func(c result.Coverage) bool { return c.Reached }), len(s.objects))
	}
}
