package ledger_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"assay/internal/catalog"
	"assay/internal/ingest"
	"assay/internal/resource"
	"assay/internal/session"
	"assay/internal/session/ledger"
	"assay/internal/session/policy"
)

const definition = `
openapi: 3.1.0
info: {title: Depot, version: "1"}
x-parts:
  - &ok {responses: {"200": {description: OK}}}
  - &body {content: {application/json: {schema: {properties: {name: {type: string}, size: {type: integer}, floor: {type: integer}}}}}}
  - &collection {get: *ok, post: {requestBody: *body, responses: {"201": {description: Created}}}}
  - &id [{name: id, in: path, required: true, schema: {type: string}}]
paths:
  /boxes: *collection
  /boxes/{id}: {parameters: *id, get: *ok, delete: *ok, patch: {requestBody: *body, responses: {"200": {description: OK}}}}
  /boxes/{id}/lids: {parameters: *id, get: *ok}
  /boxes/{id}/lids/{lid_id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}, {name: lid_id, in: path, required: true, schema: {type: integer}}]
    get: *ok
  /shelves: {get: *ok, post: {requestBody: *body, responses: {"200": {description: Found}, "201": {description: Created}}}}
  /shelves/{id}: {parameters: *id, get: *ok, delete: *ok}
  /tickets: *collection
  /tickets/{number}: {parameters: [{name: number, in: path, required: true, schema: {type: integer}}], get: *ok, delete: *ok}
  /bins: *collection
  /bins/{name}: {parameters: [{name: name, in: path, required: true, schema: {type: string}}], get: *ok, delete: *ok}
  /people: {get: *ok}
`

// history is a ledger that has seen some exchanges.
type history struct {
	*policy.Policy
	last *session.Exchange
	// spell fills in OURS, a name of the run's, and the times NOW and EARLIER.
	spell func(string) string
}

// replay takes steps such as `POST /boxes {} -> 201 {"id":7}` against a server that gives those answers.
// A status may be followed by @ and a Location. The answer to a step that starts with "slow" comes at the step "arrives".
func replay(t *testing.T, steps ...string) history {
	t.Helper()
	loaded, err := ingest.Load(t.Context(), ingest.Upload("openapi.yaml", []byte(definition)), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	h, now := history{Policy: policy.New(resource.New(loaded.Catalog, nil), policy.Options{Level: policy.All})}, time.Now().UTC()
	h.spell = strings.NewReplacer("OURS", h.Ledger.Token(), "NOW", now.Format(time.RFC3339), "EARLIER", now.Add(-time.Hour).Format(time.RFC3339)).Replace
	answers, arrive := make(chan string), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		answer, isSlow := strings.CutPrefix(<-answers, "slow ")
		if isSlow {
			<-arrive
		}
		status, body, _ := strings.Cut(answer, " ")
		status, location, _ := strings.Cut(status, "@")
		w.Header()["Location"] = strings.Fields(location)
		code, _ := strconv.Atoi(status)
		w.Header().Set("Date", now.Format(http.TimeFormat))
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	base, _ := url.Parse(server.URL)
	s, err := session.New(session.Config{BaseURL: base, Catalog: loaded.Catalog, Guards: []session.Guard{h.Policy}})
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	for _, step := range steps {
		rest, isSlow := strings.CutPrefix(h.spell(step), "slow ")
		request, answer, isRequest := strings.Cut(rest, " -> ")
		if isRequest {
			parts := append(strings.SplitN(request, " ", 3), "")
			r := session.Request{Method: parts[0], URL: parts[1], Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(parts[2])}
			go func() {
				var err error
				h.last, err = s.Send(t.Context(), r)
				done <- err
			}()
		}
		switch {
		case isSlow:
			answers <- "slow " + answer
			continue
		case isRequest:
			answers <- answer
		default:
			arrive <- struct{}{}
		}
		if err := <-done; err != nil {
			t.Fatalf("%s: %v", step, err)
		}
	}
	return h
}

// at returns the binding of the object that a path ends in.
func (h history) at(path string) ledger.Binding {
	op, values := h.Model.Catalog.Match(http.MethodGet, h.spell(path))
	in := catalog.Input{Params: map[catalog.Key]any{}}
	for name, value := range values {
		in.Params[catalog.Key{In: catalog.InPath, Name: name}] = value
	}
	scope := h.Ledger.Resolve(h.Model.Op(op), in)
	return scope[len(scope)-1]
}

func TestAnObjectIsTheRunsOnlyWithAProof(t *testing.T) {
	const (
		listed  = `GET /boxes -> 200 [{"id":1,"name":"tools","size":30}]`
		named   = `POST /boxes {"name":"OURS"} -> 201 {"id":7}`
		tagged  = `GET /boxes/7 -> 200 {"id":7,"name":"OURS"}`
		unnamed = `POST /boxes {"size":12,"floor":4} -> 201 {"id":7}`
		asSent  = `GET /boxes/7 -> 200 {"id":7,"size":12,"floor":4}`
		random  = "0b9c6f0e-52d1-4c0a-9d53-7e1f6a2b8c44"
	)
	ticket := []string{`POST /tickets {"name":"OURS"} -> 201 {}`, `GET /tickets -> 200 [{"id":501,"number":3,"name":"OURS"}]`}
	for name, c := range map[string]struct {
		steps []string
		path  string
		ours  bool
	}{
		"a number in a create's answer": {[]string{listed, named}, "/boxes/7", false},
		"the tag at that address":       {[]string{named, tagged}, "/boxes/7", true},
		"the tag in a list":             {[]string{named, `GET /boxes -> 200 [{"id":8,"name":"OURS"}]`}, "/boxes/8", true},
		"a number that the list belies": {[]string{named, `GET /boxes -> 200 [{"id":8,"name":"OURS"}]`}, "/boxes/7", false},
		"another object at the address": {[]string{named, `GET /boxes/7 -> 200 {"id":7,"name":"paint"}`}, "/boxes/7", false},
		"the number in another kind":    {[]string{named, tagged}, "/shelves/7", false},

		"a random id beside the tag": {[]string{`POST /boxes {"name":"OURS"} -> 201 {"id":"` + random + `","name":"OURS"}`}, "/boxes/" + random, true},
		"a random id alone":          {[]string{`POST /boxes {"name":"OURS"} -> 201 {"id":"` + random + `"}`}, "/boxes/" + random, false},
		"a number beside the tag":    {[]string{`POST /boxes {"name":"OURS"} -> 201 {"id":7,"name":"OURS"}`}, "/boxes/7", false},

		"new in a whole list, and as sent":   {[]string{listed, unnamed, asSent}, "/boxes/7", true},
		"the same, with no id in the answer": {[]string{listed, `POST /boxes {"size":12} -> 201 {}`, `GET /boxes -> 200 [{"id":7,"size":12}]`}, "/boxes/7", true},
		"new in a whole list, not as sent":   {[]string{listed, unnamed, `GET /boxes/7 -> 200 {"id":7,"size":50,"floor":9}`}, "/boxes/7", false},
		"as sent, with no earlier list":      {[]string{unnamed, asSent}, "/boxes/7", false},
		"as sent, after half a list":         {[]string{`GET /boxes -> 200 {"total":9,"items":[{"id":1}]}`, unnamed, asSent}, "/boxes/7", false},
		"as sent, and stamped just now":      {[]string{unnamed, `GET /boxes/7 -> 200 {"id":7,"size":12,"stamp":"NOW"}`}, "/boxes/7", true},
		"as sent, and stamped earlier":       {[]string{unnamed, `GET /boxes/7 -> 200 {"id":7,"size":12,"stamp":"EARLIER"}`}, "/boxes/7", false},

		"a create that says it made one": {
			[]string{"GET /shelves -> 200 []", `POST /shelves {"size":12} -> 201 {"id":7}`, `GET /shelves/7 -> 200 {"id":7,"size":12}`}, "/shelves/7", true,
		},
		"a create that says it found one": {
			[]string{"GET /shelves -> 200 []", `POST /shelves {"size":12} -> 200 {"id":7}`, `GET /shelves/7 -> 200 {"id":7,"size":12}`}, "/shelves/7", false,
		},
		"the tag written over a listed object": {[]string{`GET /boxes -> 200 [{"id":7,"name":"paint"}]`, named, tagged}, "/boxes/7", false},
		"the tag written over an old object": {
			[]string{named, `GET /boxes/7 -> 200 {"id":7,"name":"OURS","created_at":"2019-05-01T08:00:00Z"}`}, "/boxes/7", false,
		},
		"a name of the run's": {[]string{`POST /bins {"name":"OURS"} -> 201 {"id":2,"name":"OURS"}`}, "/bins/OURS", true},
		"a name that an existing object has taken": {
			[]string{`GET /bins -> 200 [{"id":2,"name":"glass"}]`, `POST /bins {"name":"OURS"} -> 201 {"id":2,"name":"OURS"}`}, "/bins/OURS", false,
		},

		"the number that the path asks for": {ticket, "/tickets/3", true},
		"the id in the place of the number": {ticket, "/tickets/501", false},

		"renamed by the run":      {[]string{named, tagged, `PATCH /boxes/7 {"name":"spare"} -> 204`, `GET /boxes/7 -> 200 {"id":7,"name":"spare"}`}, "/boxes/7", true},
		"replaced after a reload": {[]string{named, tagged, `GET /boxes/7 -> 200 {"id":7,"name":"paint"}`}, "/boxes/7", false},
		"a deleted object's id":   {[]string{named, tagged, "DELETE /boxes/7 -> 204"}, "/boxes/7", false},
	} {
		t.Run(name, func(t *testing.T) {
			if b := replay(t, c.steps...).at(c.path); (b.Origin == ledger.Made) != c.ours {
				t.Errorf("%s has origin %d, want the run's: %t", c.path, b.Origin, c.ours)
			}
		})
	}
}

func TestWhoseAnObjectIsThatTheRunDidNotAskFor(t *testing.T) {
	made := []string{`POST /boxes {"name":"OURS"} -> 201 {"id":7}`, `GET /boxes/7 -> 200 {"id":7,"name":"OURS"}`}
	for name, c := range map[string]struct {
		steps []string
		path  string
		want  ledger.Origin
	}{
		"listed":                      {[]string{`GET /boxes -> 200 [{"id":1,"size":3}]`}, "/boxes/1", ledger.Existing},
		"not in a whole list":         {[]string{`GET /boxes -> 200 [{"id":1,"size":3}]`}, "/boxes/2", ledger.Unknown},
		"perhaps on a later page":     {[]string{`GET /boxes -> 200 {"total":9,"items":[{"id":1,"size":3}]}`}, "/boxes/2", ledger.Existing},
		"a code of the same series":   {[]string{`GET /boxes -> 200 {"total":9,"items":[{"id":"KX-100","size":3}]}`}, "/boxes/KX-205", ledger.Existing},
		"a code of another series":    {[]string{`GET /boxes -> 200 {"total":9,"items":[{"id":"KX-100","size":3}]}`}, "/boxes/ZZ-205", ledger.Unknown},
		"listed with the tag":         {[]string{`GET /boxes -> 200 [{"id":1,"name":"OURS"}]`}, "/boxes/1", ledger.Made},
		"inside the run's":            {append(slices.Clone(made), `GET /boxes/7/lids -> 200 [{"id":40}]`), "/boxes/7/lids/40", ledger.Inner},
		"inside the run's, but older": {append(slices.Clone(made), `GET /boxes/7/lids -> 200 [{"id":40,"created_at":"2019-05-01T08:00:00Z"}]`), "/boxes/7/lids/40", ledger.Existing},
	} {
		// Until the tickets are listed, any small number may be one of theirs.
		if b := replay(t, append(c.steps, "GET /tickets -> 200 []")...).at(c.path); b.Origin != c.want {
			t.Errorf("%s: %s has origin %d, want %d", name, c.path, b.Origin, c.want)
		}
	}
}

func TestReferenceDataIsLabelsOnly(t *testing.T) {
	for rows, want := range map[string]bool{
		`{"id":1,"name":"red"},{"id":2,"name":"blue"}`:  true,
		`{"id":1,"name":"red","vorrat":12}`:             false,
		`{"id":1,"name":"red","betrag":"12.50"}`:        false,
		`{"id":1,"name":"red","frei":true}`:             false,
		`{"id":1,"name":"red","status":"open"}`:         false,
		`{"id":1,"name":"red","owner_id":"ada"}`:        false,
		`{"id":1,"post":"ada@example.test"}`:            false,
		`{"id":1,"lage":"frei"},{"id":2,"lage":"frei"}`: false,
	} {
		if got := replay(t, "GET /boxes -> 200 ["+rows+"]").at("/boxes/1").Table.Plain(); got != want {
			t.Errorf("%s: got plain: %t, want %t", rows, got, want)
		}
	}
}
