package engine_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/expression"
	"assay/result"
)

// The names of the paging parameters are in no word list.
const booksDefinition = `
openapi: 3.1.0
info: {title: Books, version: "1"}
paths:
  /books:
    get:
      responses: {"200": {description: OK}}
      parameters:
        - {name: anzahl, in: query, schema: {type: integer}}
        - {name: seite, in: query, schema: {type: integer}}
        - {name: marke, in: query, schema: {type: string}}
        - {name: ab, in: query, schema: {type: integer}}
        - {name: lieferbar, in: query, schema: {type: boolean}}
        - {name: min_preis, in: query, description: Inclusive, schema: {type: number}}
        - {name: folge, in: query, schema: {type: string, enum: [preis, -preis]}}
`

type listedBook struct {
	ID        int  `json:"id"`
	Price     int  `json:"preis"`
	Available bool `json:"lieferbar"`
}

// bookList serves eight books, with one fault or one legal oddity.
type bookList string

func (quirk bookList) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int { n, _ := strconv.Atoi(r.FormValue(name)); return n }
	when := func(name bookList) int {
		if quirk == name {
			return 1
		}
		return 0
	}
	var books []listedBook
	for i, price := range []int{10, 2, 100, 9, 30, 30, 7, 55} {
		b, wanted := listedBook{1 + i + i/3*5, price, i%2 == 0}, r.FormValue("lieferbar")
		unfiltered := wanted == "" || quirk == "false ignored" && wanted == "false"
		if (unfiltered || wanted == strconv.FormatBool(b.Available)) && price >= number("min_preis")+when("open bound") && b.ID > number("ab") {
			books = append(books, b)
		}
	}
	if order := r.FormValue("folge"); order != "" {
		slices.SortStableFunc(books, func(a, b listedBook) int {
			if quirk == "text order" {
				return cmp.Compare(strconv.Itoa(a.Price), strconv.Itoa(b.Price))
			}
			return a.Price - b.Price
		})
		if order == "-preis" && quirk != "never descends" {
			slices.Reverse(books)
		}
	}
	size := max(cmp.Or(number("anzahl"), 20), 1)
	if quirk == "capped" {
		size = min(size, 5)
	}
	start := max(number("seite")-1, 0) * (size - when("pages overlap"))
	if mark := r.FormValue("marke"); len(mark) > 1 {
		start, _ = strconv.Atoi(mark[1:])
	}
	start = min(max(start, 0), len(books))
	end := min(start+size, len(books))
	answer := map[string]any{"items": append([]listedBook{}, books[start:end]...), "total": len(books)}
	if end < len(books) {
		answer["weiter"] = "m" + strconv.Itoa(end+when("cursor skips"))
	}
	switch quirk {
	case "total of page":
		answer["total"] = end - start
	case "total unfiltered":
		answer["total"] = 8
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer)
}

func TestListsAgreeWithThemselves(t *testing.T) {
	t.Parallel()
	for quirk, kind := range map[bookList]string{
		"sound": "", "capped": "",
		"pages overlap": "pages_overlap", "cursor skips": "pages_skip_item",
		"total of page": "wrong_total", "total unfiltered": "wrong_total",
		"false ignored": "filter_keeps_mismatch", "open bound": "filter_drops_match",
		"text order": "wrong_order", "never descends": "wrong_order",
	} {
		t.Run(string(quirk), func(t *testing.T) {
			t.Parallel()
			o := serveFor(t, quirk, []byte(booksDefinition), "")
			o.Categories = []string{"lists"}
			var want []string
			if kind != "" {
				want = []string{"GET /books " + kind}
			}
			run := mustRun(t, o)
			if found := kindsFound(run); !slices.Equal(found, want) {
				t.Errorf("found %q, want %q", found, want)
			}
			for _, f := range run.Findings {
				if f.Want == nil || f.Want.Rule == "" {
					continue
				}
				if _, err := expression.Compile(f.Want.Rule); err != nil {
					t.Errorf("the rule %s cannot be exported: %v", f.Want.Rule, err)
				}
			}
		})
	}
}

func TestPagesThatOverlapOnlyAtTimesDoNotPass(t *testing.T) {
	t.Parallel()
	// The walks in which the third page overlaps the second, and what comes of that.
	for walks, want := range map[string]result.Verdict{"1": result.Inconclusive, "1345": result.Failed} {
		var walk atomic.Int32
		o := serveFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			quirk := bookList("sound")
			if r.URL.RawQuery == "anzahl=3&seite=3" && strings.Contains(walks, fmt.Sprint(walk.Add(1))) {
				quirk = "pages overlap"
			}
			quirk.ServeHTTP(w, r)
		}), []byte(booksDefinition), "")
		o.Categories = []string{"lists"}
		run := mustRun(t, o)
		if !slices.ContainsFunc(run.Checks, func(c result.Check) bool { return c.Verdict == want }) || (len(run.Findings) > 0) != (want == result.Failed) {
			t.Errorf("walks %s: no check is %s, or the findings are wrong: %+v", walks, want, run.Checks)
		}
	}
}

func TestAFilterOnSomethingElseIsNotHeldAgainstTheItems(t *testing.T) {
	t.Parallel()
	books := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var query struct{ Author struct{ Available *bool } }
		_ = json.NewDecoder(r.Body).Decode(&query)
		items := []map[string]any{}
		for id := 1; id < 8 && query.Author.Available == nil; id++ {
			items = append(items, map[string]any{"id": id, "available": id%2 == 0, "author": map[string]any{"name": "Ann"}})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(items)
	})
	o := serveFor(t, books, []byte(`
openapi: 3.1.0
info: {title: Books, version: "1"}
paths:
  /books/search:
    post:
      responses: {"200": {description: OK}}
      requestBody: {content: {application/json: {schema: {properties: {author: {properties: {available: {type: boolean}}}}}}}}
`), "")
	o.Categories, o.Effects = []string{"lists"}, map[string]string{"POST /books/search": "read"}
	if found := kindsFound(mustRun(t, o)); len(found) > 0 {
		t.Errorf("found %q", found)
	}
}
