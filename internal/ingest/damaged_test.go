package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/ingest"
)

// library keeps its paths last, where a cut breaks no reference.
const library = `openapi: 3.0.3
info: {title: Library, version: "1"}
components:
  schemas:
    Book: {type: object}
    Loan: {type: object}
paths:
  /books:
    get:
      summary: List the books
      responses:
        "200":
          description: The books
          content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}
    post:
      summary: Add a book
      responses:
        "201": {description: Added}
  /loans:
    parameters: [{name: reader, in: query}]
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Loan"}}}}
      responses:
        "201": {description: Lent}
`

func TestACutDefinitionIsNoticed(t *testing.T) {
	for _, whole := range []string{library, strings.TrimSpace(library)} {
		equal(t, "warnings of the whole", loadText(t, whole).Warnings, nil)
	}
	var unnoticed []string
	for end := range len(library) - 1 {
		d, err := ingest.Load(t.Context(), ingest.Upload("api", []byte(library[:end])), ingest.Options{})
		if err == nil && len(d.Operations) < 3 && !strings.Contains(fmt.Sprint(d.Warnings), "cut short") {
			unnoticed = append(unnoticed, library[end-8:end])
		}
	}
	// What is left at the end of these lines is a complete definition.
	equal(t, "cuts that went unnoticed", unnoticed, []string{"e books\n", "e books\n", "ook\"}}}\n", " Added}\n"})
}

func TestABodyThatIsNotJSONIsExplained(t *testing.T) {
	const spaced = "{\"name\":\u00a0\"Rex\"}"
	har, answered := &recording{}, &recording{}
	har.call("POST /pets", spaced, 201, `{"id": 7}`)
	answered.call("GET /pets", "", 200, spaced)
	collection := func(body string) string {
		return fmt.Sprintf(`{"item": [{"request": {"method": "POST", "url": "http://localhost/pets", "header": "Content-Type: application/json",
			"body": {"mode": "raw", "raw": "%s"}}}]}`, strings.ReplaceAll(body, `"`, `\"`))
	}
	for text, want := range map[string]string{
		har.String():                                   "request's body, which is not valid JSON (on its line 1, it has a no-break",
		answered.String():                              "request's answer, which is not valid JSON (on its line 1, it has a no-break",
		collection(spaced):                             "no-break",
		collection(`{"name": "Rex",}`):                 "remove the comma",
		"curl localhost/pets --json '" + spaced + "'":  "no-break",
		"curl localhost/pets --json '{“name”: “Rex”}'": "curly quotes",
	} {
		holds(t, fmt.Sprint(loadText(t, text).Warnings), want)
	}
	equal(t, "warnings of a body in a variable", loadText(t, `curl localhost/pets --json "$BODY"`).Warnings, nil)
}

func TestMaskingKeepsAStoredDefinitionValid(t *testing.T) {
	const jwt = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"
	key := "ghp_" + strings.Repeat("a1", 18)
	d := loadText(t, `{"openapi": "3.0.0", "paths": {"/a": {"get": {"description": "Try\n`+jwt+`, \u0022`+key+`\u0022, \\`+jwt+` or http://ann:pw@localhost"}}}}`)
	equal(t, "description", reload(t, d).Operations[0].Description, "Try\nmasked, \"masked\", \\masked or http://localhost")
}

func TestARecordingThatAnotherToolRewrote(t *testing.T) {
	har := &recording{}
	har.call("GET /pets", "", 200, `{"id": 7}`)
	want, err := loadText(t, har.String()).OpenAPI()
	must(t, err)
	got, err := loadText(t, strings.NewReplacer(`"status":200`, `"status":200.0`, `"authorization"`, `" authorization "`).Replace(har.String())).OpenAPI()
	must(t, err)
	equal(t, "the export", string(got), string(want))
}

func TestOptionsThatDoNothingAreReported(t *testing.T) {
	d := load(t, ingest.Upload("api", []byte(library)), ingest.Options{Origin: "http://localhost"})
	holds(t, fmt.Sprint(d.Warnings), "pass --url")
	_, err := ingest.Load(t.Context(), ingest.Upload("api", []byte(library)), ingest.Options{Refs: []string{"no/such/folder"}})
	holds(t, fmt.Sprint(err), "--refs no/such/folder: there is no such folder")
}
