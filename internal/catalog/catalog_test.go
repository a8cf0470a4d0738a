package catalog_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/property"
)

func shop() *catalog.Catalog {
	c := &catalog.Catalog{Servers: []string{"https://api.example.test/v1"}}
	for line := range strings.Lines(`GET /pets listPets Pets
		POST /pets addPet Pets
		GET /pets/{id} getPet Pets
		GET /pets/mine myPets Pets
		DELETE /pets/{id} dropPet Admin
		GET /pets/{id}/photos/{name}.{kind} getPhoto Photos
		GET /pets/{id}/photos/{name} getCaption Photos
		GET /petshops listShops Shops
		POST /#Action=Ping ping Admin`) {
		f := strings.Fields(line)
		c.Operations = append(c.Operations, &catalog.Operation{Method: f[0], Path: f[1], ID: f[2], Tags: f[3:]})
	}
	return c
}

func TestMatch(t *testing.T) {
	for request, want := range map[string]string{
		"GET /pets/?a=1":            "listPets map[]",
		"get /pets/mine":            "myPets map[]",
		"DELETE /pets/mine":         "dropPet map[id:mine]",
		"GET /pets/a%2Fb":           "getPet map[id:a/b]",
		"GET /pets/7/photos/a.png":  "getPhoto map[id:7 kind:png name:a]",
		"GET /pets/7/photos/a":      "getCaption map[id:7 name:a]",
		"POST /":                    "ping map[]",
		"GET /pets//photos/a":       "",
		"PUT /pets/7":               "",
		"GET /pets/7/photos/a/more": "",
	} {
		method, path, _ := strings.Cut(request, " ")
		got := ""
		if op, values := shop().Match(method, path); op != nil {
			got = fmt.Sprint(op.ID, " ", values)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", request, got, want)
		}
	}
}

func TestMatchGivesBackAnyValue(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		id := rapid.StringN(1, -1, -1).Draw(t, "id")
		if _, values := shop().Match("DELETE", "/pets/"+url.PathEscape(id)); values["id"] != id {
			t.Fatalf("got %q", values["id"])
		}
	})
}

func TestFilter(t *testing.T) {
	for term, want := range map[string]string{
		"/pets/{petId}":        "getPet dropPet getPhoto getCaption",
		"/pets/":               "listPets addPet getPet myPets dropPet getPhoto getCaption",
		"post /pets":           "addPet",
		"GET /pets/7":          "getPet",
		"DELETE /pets/*":       "dropPet",
		"*/photos/*":           "getPhoto getCaption",
		"/v1/petshops":         "listShops",
		"petshops":             "listShops",
		"admin, getpet":        "getPet dropPet ping",
		"delete":               "dropPet",
		"list*":                "listPets listShops",
		"POST /#Action=Ping":   "ping",
		"/pet":                 `no operation matches "/pet": did you mean "/pets"?`,
		"GET /pets/mien":       `no operation matches "GET /pets/mien": did you mean "GET /pets/mine"?`,
		"Admin,Fotos,listPets": `no operation matches "Fotos": the nearest are Photos, `,
	} {
		ops, err := shop().Filter(term)
		var ids []string
		for _, op := range ops {
			ids = append(ids, op.ID)
		}
		if got := strings.Join(ids, " "); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", term, got, err, want)
		}
	}
	if ops, err := shop().Select([]string{"Pets"}, []string{"GET"}); err != nil || len(ops) != 1 || ops[0].ID != "addPet" {
		t.Errorf("Select: got %v, %v", ops, err)
	}
	if _, err := shop().Select([]string{"Shops"}, []string{"GET"}); err == nil {
		t.Error("Select left nothing, and did not say so")
	}
}

func TestBaseURL(t *testing.T) {
	const production = "https://api.example.test/v1"
	for _, test := range []struct{ servers, origin, given, want string }{
		{production, "", "", "may be production: pass --url " + production},
		{production, "https://docs.example.test", "", "may be production"},
		{"http://localhost.example.test", "", "", "may be production"},
		{"/v1", "", "", "does not say where the API is"},
		{production, "https://api.example.test", "", production},
		{production + " http://localhost:8080/dev", "", "", "http://localhost:8080/dev"},
		{production, "", "http://staging.example.test/", "http://staging.example.test/v1"},
		{production, "", "http://staging.example.test/v2/", "http://staging.example.test/v2"},
		{production, "", "http://staging.example.test/.", "http://staging.example.test"},
		{"https://{tenant}.example.test/v1", "", "localhost:81", "http://localhost:81/v1"},
		{production, "", "staging.example.test", "starts with http:// or https://"},
	} {
		u, err := (&catalog.Catalog{Servers: strings.Fields(test.servers), Origin: test.origin}).BaseURL(test.given)
		if err == nil && u.String() != test.want || err != nil && (strings.HasPrefix(test.want, "http") || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%+v: got %v, %v", test, u, err)
		}
	}
	recorded := &catalog.Catalog{Operations: []*catalog.Operation{{Path: "/api/v1/pets", Inferred: true}}}
	if u, err := recorded.BaseURL("http://localhost/gateway/api/v1"); err != nil || u.String() != "http://localhost/gateway" {
		t.Errorf("a base path that recorded paths hold: got %v, %v", u, err)
	}
}

func TestMatchMedia(t *testing.T) {
	var content []*catalog.Media
	for _, name := range []string{"*/*", "text/*", "application/*+json", "application/json; v=2", "application/json"} {
		content = append(content, &catalog.Media{Type: name})
	}
	for actual, want := range map[string]string{
		"Application/JSON; charset=utf-8": "application/json", "application/json;v=2": "application/json; v=2",
		"application/problem+json": "application/*+json", "text/csv": "text/*", "image/png": "*/*",
	} {
		if got := catalog.MatchMedia(content, actual).Type; got != want {
			t.Errorf("%s: got %s, want %s", actual, got, want)
		}
	}
	if got := catalog.MatchMedia(content[1:], "image/png"); got != nil {
		t.Errorf("got %s, want none", got.Type)
	}
}

// BenchmarkMatch should take about as long for each size.
func BenchmarkMatch(b *testing.B) {
	for _, size := range []int{500, 5000} {
		c := &catalog.Catalog{}
		for i := range size {
			c.Operations = append(c.Operations, &catalog.Operation{Method: "GET", Path: fmt.Sprintf("/repos/{owner}/{repo}/things%d/{id}", i)})
		}
		c.Match("GET", "/") // the first builds the tree
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				c.Match("GET", "/repos/ann/demo/things7/12")
			}
		})
	}
}
