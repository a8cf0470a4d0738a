package watch_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"assay/internal/ingest"
	"assay/internal/session"
	"assay/internal/session/watch"
	"assay/internal/tag"
	"assay/result"
)

const definition = `
openapi: 3.1.0
info: {title: Shop, version: "1"}
x-parts:
  - &ok {responses: {"200": {description: OK}}}
  - &write
    responses: {"201": {description: Created}}
    requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, size: {type: integer}, mode: {enum: [soft, hard]}, top: {type: boolean}}}}}}
paths:
  /items: {parameters: [{name: X-View, in: header, schema: {type: string}}], get: *ok, post: *write}
  /items/{id}: {parameters: [{name: id, in: path, required: true, schema: {type: integer}}], get: *ok}
  /orders: {post: *write}
`

type object = map[string]any

// shop is a server with three items, and a session under a watch that has seen them.
type shop struct {
	t       *testing.T
	watch   *watch.Watch
	session *session.Session

	mu    sync.Mutex
	items []object
	reads int
	// page is the most that the list shows. The hooks run before a list is read and on a write.
	page    int
	onRead  func(*shop)
	onWrite func(*shop, object)
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var answer any
	switch id, onItem := strings.CutPrefix(r.URL.Path, "/items/"); {
	case r.Method == http.MethodPost:
		var sent object
		if _ = json.NewDecoder(r.Body).Decode(&sent); s.onWrite != nil {
			s.onWrite(s, sent)
		}
		answer = sent
	case onItem:
		i := slices.IndexFunc(s.items, func(item object) bool { return fmt.Sprint(item["id"]) == id })
		if i < 0 {
			http.NotFound(w, r)
			return
		}
		answer = s.items[i]
	default:
		if s.reads++; s.onRead != nil {
			s.onRead(s)
		}
		answer = s.items[:min(len(s.items), s.page)]
		if r.Header.Get("X-View") == "brief" {
			answer = []object{{"id": 1}, {"id": 2}, {"id": 3}}
		}
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func open(t *testing.T, s *shop, release func(*watch.Config)) *shop {
	t.Helper()
	loaded, err := ingest.Load(t.Context(), ingest.Upload("openapi.yaml", []byte(definition)), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s.t = t; s.page == 0 {
		s.page = 100
	}
	for i, name := range []string{"saw", "drill", "rake"} {
		s.items = append(s.items, object{"id": i + 1, "name": name, "state": "open", "stock": 50, "seen": "2024-03-01T10:00:00Z"})
	}
	config := watch.Config{Catalog: loaded.Catalog, Tag: tag.Of("gjkmnp")}
	if release != nil {
		release(&config)
	}
	s.watch = watch.New(config)
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	base, _ := url.Parse(server.URL)
	if s.session, err = session.New(session.Config{BaseURL: base, Catalog: loaded.Catalog, Guards: []session.Guard{s.watch}}); err != nil {
		t.Fatal(err)
	}
	if _, err := s.session.Send(t.Context(), session.Request{URL: "/items"}); err != nil {
		t.Fatal(err)
	}
	return s
}

// post sends a write, and reports whether the watch let it go.
func (s *shop) post(path, body string) bool {
	s.t.Helper()
	_, err := s.session.Send(s.t.Context(), session.Request{Method: http.MethodPost, URL: path, Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(body)})
	if err != nil && !errors.Is(err, watch.ErrStopped) {
		s.t.Fatal(err)
	}
	return err == nil
}

func (s *shop) finish() watch.Report { return s.watch.Finish(s.t.Context(), s.session) }

func TestAnotherViewOfAListIsNoChange(t *testing.T) {
	s := open(t, &shop{}, nil)
	s.post("/orders", `{}`)
	if _, err := s.session.Send(t.Context(), session.Request{URL: "/items", Header: http.Header{"X-View": {"brief"}}}); err != nil {
		t.Fatal(err)
	}
	// The watch goes by its own reads, so it still sees what this one does.
	s.onWrite = closeDrill
	s.post("/items", `{}`)
	if changes := s.finish().Changes; len(changes) != 1 || changes[0].Operation != "POST /items" {
		t.Errorf("changes: %+v", changes)
	}
}

func TestWhatAnotherRunDeletesIsNotBlamedOnThisOne(t *testing.T) {
	for name, blamed := range map[string]bool{"Test twwnmmcaa": false, "pkgmgr": true} {
		s := &shop{items: []object{{"id": 9, "name": name}}}
		s.onWrite = func(s *shop, _ object) { s.items = s.items[1:] }
		open(t, s, nil).post("/items", `{}`)
		if changes := s.finish().Changes; len(changes) != 1 || (changes[0].Operation != "") != blamed {
			t.Errorf("%s: %+v", name, changes)
		}
	}
}

func closeDrill(s *shop, _ object) { s.items[1]["state"] = "closed" }

func TestACausedChangeIsBlamedAndStopsItsOperation(t *testing.T) {
	closeIf := func(field string, value any) func(*shop, object) {
		return func(s *shop, sent object) {
			if sent[field] == value {
				closeDrill(s, sent)
			}
		}
	}
	wasOpen, isClosed := object{"state": "open"}, object{"state": "closed"}
	drill := object{"id": json.Number("2"), "name": "drill", "state": "open", "stock": json.Number("50"), "seen": "2024-03-01T10:00:00Z"}
	for name, c := range map[string]struct {
		onWrite       func(*shop, object)
		bodies        []string
		before, after object
	}{
		"a state":            {closeDrill, []string{`{}`}, wasOpen, isClosed},
		"after a new choice": {closeIf("mode", "hard"), []string{`{"mode":"soft"}`, `{"mode":"soft"}`, `{"mode":"hard"}`}, wasOpen, isClosed},
		"after a new switch": {closeIf("top", true), []string{`{"top":false}`, `{"top":true}`}, wasOpen, isClosed},
		"a name": {
			func(s *shop, sent object) { s.items[1]["name"] = sent["name"] },
			[]string{`{"name":"gjkmnpbaa"}`},
			object{"name": "drill"},
			object{"name": "gjkmnpbaa"},
		},
		"stock that falls by what was sent": {
			func(s *shop, _ object) { s.items[1]["stock"] = 43 },
			[]string{`{"size":7}`},
			object{"stock": json.Number("50")},
			object{"stock": json.Number("43")},
		},
		"an amount that rises twice": {
			func(s *shop, _ object) { s.items[1]["stock"] = s.items[1]["stock"].(int) + 25 },
			[]string{`{}`, `{}`},
			object{"stock": json.Number("50")},
			object{"stock": json.Number("100")},
		},
		"a lost row":     {func(s *shop, _ object) { s.items = slices.Delete(s.items, 1, 2) }, []string{`{}`}, drill, nil},
		"a replaced row": {func(s *shop, sent object) { s.items[1] = object{"id": 4, "name": sent["name"]} }, []string{`{"name":"gjkmnpbaa"}`}, drill, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, &shop{onWrite: c.onWrite}, nil)
			for _, body := range c.bodies {
				if !s.post("/orders", body) {
					t.Fatalf("%s was stopped before any harm", body)
				}
			}
			if s.post("/orders", `{}`) {
				t.Error("the operation was not stopped")
			}
			want := []result.Change{{Object: "/items: id 2", Before: c.before, After: c.after, Operation: "POST /orders"}}
			if diff := cmp.Diff(want, s.finish().Changes); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestNumbersThatShiftTogetherAreBlamed(t *testing.T) {
	s := open(t, &shop{onWrite: func(s *shop, _ object) { s.items[1]["stock"], s.items[2]["stock"] = 51, 51 }}, nil)
	s.post("/items", `{}`)
	if caused := result.Changes(s.finish().Changes).Caused(); len(caused) != 2 {
		t.Errorf("got %+v", caused)
	}
}

func TestAChangeWithAnotherCauseIsNotBlamed(t *testing.T) {
	for name, c := range map[string]struct {
		shop    *shop
		release func(*watch.Config)
		notes   int
	}{
		"a busy neighbour": {shop: &shop{onRead: func(s *shop) { s.items[1]["state"] = strings.Repeat("z", s.reads) }}, notes: 1},
		"an author":        {shop: &shop{onWrite: func(s *shop, _ object) { s.items[1]["name"] = "Drill with two batteries" }}, notes: 1},
		"a clock": {shop: &shop{onRead: func(s *shop) {
			s.items[1]["seen"] = time.Unix(1.7e9+int64(s.reads), 0).UTC().Format(time.RFC3339)
		}}},
		"a slow worker": {shop: &shop{onRead: func(s *shop) {
			if s.reads%6 == 2 {
				s.items[s.reads/6%3]["state"] = "done"
			}
		}}, notes: 2},
		"a count of reads":  {shop: &shop{onRead: func(s *shop) { s.items[1]["views"] = s.reads }}},
		"a countdown":       {shop: &shop{onRead: func(s *shop) { s.items[1]["stock"] = 50 - s.reads }}},
		"a count of writes": {shop: &shop{onWrite: func(s *shop, _ object) { s.items[1]["stock"] = s.items[1]["stock"].(int) + 1 }}},
		"a row pushed to the next page": {shop: &shop{page: 3, onWrite: func(s *shop, sent object) {
			s.items = slices.Insert(s.items, 0, object{"id": len(s.items) + 1, "name": sent["name"]})
		}}},
		"an allowed write": {&shop{onWrite: closeDrill}, func(c *watch.Config) { c.Allowed, _ = c.Catalog.Filter("POST /items") }, 0},
		"a used list":      {&shop{onWrite: closeDrill}, func(c *watch.Config) { c.Used, _ = c.Catalog.Filter("GET /items") }, 1},
		"a given object":   {&shop{onWrite: closeDrill}, func(c *watch.Config) { c.Given = []string{"2"} }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, c.shop, c.release)
			for i := range 4 {
				if !s.post("/items", fmt.Sprintf(`{"name":%q}`, s.watch.Tag.Token())) {
					t.Fatalf("write %d was stopped", i)
				}
			}
			changes := s.finish().Changes
			if len(changes) != c.notes {
				t.Errorf("got %+v, want %d notes", changes, c.notes)
			}
			for _, change := range changes {
				if change.Operation != "" || change.Before["state"] == "open" || change.Before["name"] == "drill" {
					t.Errorf("a note has a cause, or someone's data: %+v", change)
				}
			}
		})
	}
}

func TestANewRowIsNotTakenForAnOldOneWithTheSameKey(t *testing.T) {
	s := open(t, &shop{
		onRead: func(s *shop) {
			if s.reads == 1 {
				s.items = []object{{"area": "north", "motto": "old"}}
			}
		},
		onWrite: func(s *shop, sent object) { s.items = append(s.items, object{"area": "north", "motto": sent["name"]}) },
	}, nil)
	s.post("/items", fmt.Sprintf(`{"name":%q}`, s.watch.Tag.Token()))
	if changes := s.finish().Changes; len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestWhatBearsTheTagIsTraced(t *testing.T) {
	s := open(t, &shop{onWrite: func(s *shop, sent object) {
		s.items = append(s.items, object{"id": 4, "name": fmt.Sprint("for ", sent["name"])}, object{"id": 5, "name": "a neighbour's"})
	}}, nil)
	s.post("/orders", `{"name":"gjkmnpbaa"}`)
	want := []watch.Trace{{Object: "/items: id 4", Operation: "POST /orders", Aside: "/items", Values: []string{"4", "gjkmnpbaa"}}}
	if diff := cmp.Diff(want, s.finish().Traces); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheWatchKeepsToItsBudget(t *testing.T) {
	const writes = 200
	for name, c := range map[string]struct {
		body func(i int) string
		most int
	}{
		"one write repeated":   {func(int) string { return `{"top":true}` }, 3},
		"a new switch in each": {func(i int) string { return fmt.Sprintf(`{"switch%d":true}`, i) }, writes / 4},
	} {
		s := open(t, &shop{}, nil)
		for i := range writes {
			s.post("/orders", c.body(i))
		}
		got := *s.finish().Coverage
		if want := (result.Watch{Reads: 1, Objects: 3, Requests: s.reads - 1}); got != want || got.Requests > c.most {
			t.Errorf("%s: got %+v, want %+v and at most %d requests", name, got, want, c.most)
		}
	}
}

func TestARunThatWritesNothingCostsNoRead(t *testing.T) {
	s := open(t, &shop{}, nil)
	if report := s.finish(); report.Coverage != nil || s.reads != 1 {
		t.Errorf("got %+v after %d reads", report, s.reads)
	}
}
