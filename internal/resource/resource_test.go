package resource_test

import (
	"os"
	"slices"
	"testing"

	"assay/internal/ingest"
	"assay/internal/resource"
)

func load(t *testing.T) map[string]*resource.Op {
	t.Helper()
	data, err := os.ReadFile("testdata/styles.yaml")
	if err != nil {
		t.Fatal(err)
	}
	definition, err := ingest.Load(t.Context(), ingest.Upload("styles.yaml", data), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ops := map[string]*resource.Op{}
	for _, op := range resource.New(definition.Catalog, nil).Ops {
		ops[op.Name()] = op
	}
	return ops
}

// Each operation of the fixture has its expected effect as its only tag.
func TestEffects(t *testing.T) {
	for name, op := range load(t) {
		if want := resource.Effect(op.Tags[0]); op.Effect != want {
			t.Errorf("%s is taken for a %s, want a %s", name, op.Effect, want)
		}
	}
}

func TestTraits(t *testing.T) {
	ops := load(t)
	for trait, c := range map[string]struct {
		has  func(*resource.Op) bool
		want []string
	}{
		"names its object": {
			func(op *resource.Op) bool { return op.Names },
			[]string{"POST /policies/{name}", "PUT /teams/{teamId}/members/{username}", "PUT /variables/{key}"},
		},
		"only links":       {func(op *resource.Op) bool { return op.Link }, []string{"PUT /teams/{teamId}/members/{username}"}},
		"ends the session": {func(op *resource.Op) bool { return op.EndsSession }, []string{"GET /logout", "POST /me/password"}},
		"binds everyone":   {func(op *resource.Op) bool { return op.Governs }, []string{"POST /rate-limits"}},
		"is the account's": {func(op *resource.Op) bool { return op.Account }, []string{"PATCH /me", "POST /me/password"}},
	} {
		var got []string
		for name, op := range ops {
			if c.has(op) {
				got = append(got, name)
			}
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", trait, got, c.want)
		}
	}
}

func TestSuppliersComeFirst(t *testing.T) {
	ops := load(t)
	for consumer, supplier := range map[string]string{
		"GET /repos/{owner}/{repo}":       "POST /repos",
		"POST /repos/{owner}/{repo}/pull": "POST /repos",
		"GET /teams/by-name/{name}":       "POST /teams",
		"POST /orders":                    "POST /users",
	} {
		if !slices.Contains(ops[consumer].Needs, ops[supplier]) || ops[consumer].Level <= ops[supplier].Level {
			t.Errorf("%s does not come after %s", consumer, supplier)
		}
	}
}

func TestRoles(t *testing.T) {
	order := load(t)["POST /orders"]
	want := map[string]resource.Role{
		"id": resource.Identity, "buyer_id": resource.Key, "team": resource.Mention, "title": resource.Label,
		"coupon": resource.Label, "limit": resource.Plain, "note": resource.Plain, "labels": resource.Selector, "filter": resource.Selector,
	}
	fields := order.Fields(order.Body.Preferred(), 1)
	if len(fields) != len(want) {
		t.Fatalf("got %d fields, want %d", len(fields), len(want))
	}
	for _, f := range fields {
		if f.Role != want[f.Path] {
			t.Errorf("%s has role %d, want %d", f.Path, f.Role, want[f.Path])
		}
	}
}

func TestNamesFold(t *testing.T) {
	for _, name := range []string{"repo", "repoName", "repository_id", "Repositories", "template_repo"} {
		if nouns := resource.NounsOf(name); !slices.Contains(nouns, "repository") {
			t.Errorf("NounsOf(%q) = %q, which lacks repository", name, nouns)
		}
	}
	if nouns := resource.NounsOf("report"); slices.Contains(nouns, "repository") {
		t.Errorf("a report is taken for a repository: %q", nouns)
	}
}

func TestAShorterPathIsAHomeOnlyIfItHasTheObject(t *testing.T) {
	const paths = `
openapi: 3.0.3
info: {title: Sheets, version: "1"}
paths:
  /meta/projects/{projectId}/tables: {post: {responses: {"201": {description: Made}}}}
  /meta/all/tables/{tableId}: {delete: {responses: {"204": {description: Gone}}}}
  /tables/{tableId}/records: {get: {responses: {"200": {description: Rows}}}}
`
	for more, deletes := range map[string]bool{"": true, `  /tables/{tableId}: {get: {responses: {"200": {description: One}}}}`: false} {
		definition, err := ingest.Load(t.Context(), ingest.Upload("sheets.yaml", []byte(paths+more)), ingest.Options{})
		if err != nil {
			t.Fatal(err)
		}
		ops := resource.New(definition.Catalog, nil).Ops
		if got := slices.Contains(ops[0].Undoers(), ops[1]); got != deletes {
			t.Errorf("with %q, %s undoes %s: %t", more, ops[1].Name(), ops[0].Name(), got)
		}
	}
}
