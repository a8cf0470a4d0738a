package engine_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"assay/result"
)

// store is a collection of objects whose ids count from 1.
type store struct {
	mu      sync.Mutex
	mux     http.ServeMux
	objects map[int]map[string]any
	last    int
	// sent is the body of the request being answered.
	sent map[string]any
}

// on adds a route. Its object is the one in the path, or else the body.
func (s *store) on(pattern string, handle func(r *http.Request, object map[string]any) (int, any)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		object := map[string]any{}
		_ = json.NewDecoder(r.Body).Decode(&object)
		s.sent = object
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

// kindsFound lists a run's findings by operation and kind.
func kindsFound(run *result.Run) []string {
	var found []string
	for _, f := range run.Findings {
		found = append(found, f.Operation+" "+f.Kind)
	}
	slices.Sort(found)
	return found
}
