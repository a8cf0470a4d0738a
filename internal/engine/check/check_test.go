package check_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"assay/internal/engine/check"
	"assay/internal/ingest"
)

const definition = `
openapi: 3.0.3
info: {title: Keys, version: "1"}
paths:
  /key:
    get:
      responses:
        "200":
          description: A key.
          headers:
            X-Count: {required: true, schema: {type: integer}}
          content:
            application/json:
              schema:
                type: object
                required: [id, password]
                properties:
                  id: {type: string}
                  note: {type: string, nullable: true, format: no-such-format}
                  password: {type: string, writeOnly: true}
                  apiKey: {type: string, maxLength: 3}
        default:
          description: An error.
          content:
            application/json:
              schema: {type: object, required: [message]}
`

func TestConform(t *testing.T) {
	loaded, err := ingest.Load(context.Background(), ingest.Upload("openapi.yaml", []byte(definition)), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const json = "application/json"
	for _, c := range []struct {
		name                     string
		status                   int
		contentType, count, body string
		want                     string
	}{
		{"legal null, absent writeOnly, extra property", 200, json, "1", `{"id": "a", "note": null, "more": 1}`, ""},
		{"unknown format", 200, json + "; charset=utf-8", "1", `{"id": "a", "note": "?"}`, ""},
		{"another dialect of JSON", 404, "application/problem+json", "", `{"message": "no"}`, ""},
		{"default is not for a success", 201, json, "", `{}`, ""},
		{"default is for an error", 404, json, "", `{}`, "missing_property"},
		{"wrong type", 200, json, "1", `{"id": 1}`, "wrong_type"},
		{"illegal null", 200, json, "1", `{"id": null}`, "unexpected_null"},
		{"missing header", 200, json, "", `{"id": "a"}`, "wrong_header"},
		{"mistyped header", 200, json, "many", `{"id": "a"}`, "wrong_header"},
		{"page", 200, "text/html", "1", `<p>`, "wrong_content_type"},
		{"cut short", 200, json, "1", `{"id":`, "unreadable_body"},
		{"empty", 200, json, "1", ``, "unreadable_body"},
		{"secret value", 200, json, "1", `{"id": "a", "apiKey": "hunter2"}`, "wrong_value"},
	} {
		header := http.Header{"Content-Type": {c.contentType}}
		if c.count != "" {
			header.Set("X-Count", c.count)
		}
		var kinds []string
		for _, p := range check.Conform(loaded.Operations[0], c.status, header, []byte(c.body)) {
			if kinds = append(kinds, p.Kind()); strings.Contains(p.Message+p.Actual, "hunter2") {
				t.Errorf("%s: %+v shows a secret", c.name, p)
			}
		}
		if got := strings.Join(kinds, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func folderWith(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAFileIsACategory(t *testing.T) {
	dir := folderWith(t, "quick.yml", "\ufeffexpect: response.ms < 5\r\n")
	if names, err := check.Categories(dir); err != nil || len(names) != 9 || !slices.Contains(names, "quick") {
		t.Errorf("got %q, %v", names, err)
	}
	if _, err := check.New(check.Options{RulesDir: dir, Categories: []string{"quik"}}); err == nil || !strings.Contains(err.Error(), "quick") {
		t.Errorf("a mistyped category got %v", err)
	}
	if names, err := check.Categories(filepath.Join(dir, "absent")); err != nil || len(names) != 8 {
		t.Errorf("without a folder got %q, %v", names, err)
	}
}

func TestABadRuleSaysWhereAndWhy(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", "severity: low\nexpect: response.stats == 200\n", "a.yaml:2:18"},
		{"a.yaml", "expect: |\n  response.ms < 5 &&\n  nothing\n", "a.yaml:3:3"},
		{"a.yaml", "expect: response.stats == 200\n", `"status"`},
		{"a.yaml", "expect: respnse.status == 200\n", `"response"`},
		{"a.yaml", "expect: response.status\n", "bool"},
		{"a.yaml", "expect: !response.ms\n", "quotes"},
		{"a.yaml", "expct: true\n", "expect"},
		{"a.yaml", "severity: low\n", "needs expect"},
		{"a.yaml", "", "expect"},
		{"a.yaml", "severity: hgih\nexpect: true\n", "high"},
		{"a.yaml", "request: {as: nobody}\nexpect: true\n", "a.yaml:1"},
		{"schema.yaml", "expect: true\n", "rename"},
		{"a,b.yaml", "expect: true\n", "letters"},
	} {
		if _, err := check.Categories(folderWith(t, c.name, c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an error with %q", c.text, err, c.want)
		}
	}
}
