package teach_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/config"
	"assay/internal/engine/teach"
	"assay/internal/ingest"
	"assay/internal/secret"
	"assay/result"
)

const definition = `
openapi: 3.0.3
info: {title: Shop, version: "1"}
components:
  securitySchemes:
    shop: {type: apiKey, in: header, name: X-Shop}
    app: {type: apiKey, in: query, name: appid}
paths:
  /orders:
    post:
      parameters: [{name: copies, in: query, schema: {type: integer}}]
      requestBody: {content: {application/json: {schema: {type: object}}, text/plain: {}}}
      responses: {201: {description: Made, links: {scan: {operationId: scan}}}}
  /orders/{id}/scans:
    post:
      operationId: scan
      requestBody: {content: {multipart/form-data: {schema: {type: object}}}}
      responses: {201: {description: Made}}
  /ping:
    post: {responses: {200: {description: OK}}}
`

func shop(t *testing.T) *catalog.Catalog {
	d, err := ingest.Load(t.Context(), ingest.Upload("shop.yaml", []byte(definition)), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d.Catalog
}

func order(l result.Lesson) config.Request {
	l.Operation = "POST /orders"
	return config.Request{Lesson: l}
}

func TestTheEarlierRequestComesFirstAndTheCatalogStays(t *testing.T) {
	c := shop(t)
	taught, err := teach.Apply(t.Context(), c, config.Requests{{Curl: `curl x/orders --json '"first"'`}, order(result.Lesson{Body: `"second"`})})
	if err != nil {
		t.Fatal(err)
	}
	op := taught.Operations[0]
	if op.Taught != 2 || len(op.Recorded) != 2 || op.Recorded[0].Body != "first" || op.Responses[0].Links[0].To != taught.Operations[1] {
		t.Errorf("got %+v", op)
	}
	if op = c.Operations[0]; op.Taught != 0 || op.Recorded != nil || op.Responses[0].Links[0].To != c.Operations[1] {
		t.Errorf("the original is now %+v", op)
	}
}

func TestWhatAProjectKeeps(t *testing.T) {
	for _, tc := range []struct {
		given config.Request
		want  result.Lesson
	}{
		{
			order(result.Lesson{Params: `{"copies": "2", "x": "y"}`, Headers: `{"x-rack": "9", "X-Api-Key": "abc"}`, Body: `{"n": 12345678901234567890, "pin": "[masked]"}`}),
			result.Lesson{Operation: "POST /orders", Params: `{"copies":2,"x":"y"}`, Headers: `{"X-Rack":"9"}`, Body: `{"n":12345678901234567890}`},
		},
		{order(result.Lesson{Params: `{"appid": "k1"}`, Headers: `{"x-shop": "k2"}`}), result.Lesson{Operation: "POST /orders"}},
		{config.Request{Curl: "curl -X POST x/orders?appid=k1 -H 'X-Shop: k2'"}, result.Lesson{Operation: "POST /orders"}},
		{order(result.Lesson{Body: "two", Headers: `{"content-type": "text/plain"}`}), result.Lesson{Operation: "POST /orders", Body: "two", MediaType: "text/plain"}},
		{order(result.Lesson{Body: "two, please", MediaType: "text/plain"}), result.Lesson{Operation: "POST /orders", Body: "two, please", MediaType: "text/plain"}},
		{
			config.Request{Curl: "curl -u ann:passw0rd x/orders/7/scans -F page=1 -F file=@scans/front.png"},
			result.Lesson{Operation: "POST /orders/{id}/scans", Body: `{"file":"@front.png","page":"1"}`},
		},
	} {
		if got, _, err := teach.Public(t.Context(), shop(t), tc.given, new(secret.Redactor)); err != nil || got != tc.want {
			t.Errorf("got %+v and %v, want %+v", got, err, tc.want)
		}
	}
}

func TestRequestsThatDoNotFit(t *testing.T) {
	for want, request := range map[string]config.Request{
		"name the operation":                         {},
		`did you mean "POST /orders"`:                {Lesson: result.Lesson{Operation: "POST /order"}},
		"gives POST /ping no body":                   {Lesson: result.Lesson{Operation: "POST /ping", Body: "{}"}},
		"not valid JSON":                             order(result.Lesson{Body: "{a: 1}"}),
		"params must be an object":                   order(result.Lesson{Params: "a=1"}),
		"header X-Http-Method-Override may take the": order(result.Lesson{Headers: `{"x-http-method-override": "DELETE"}`}),
		"query _method may take the":                 {Curl: "curl -X POST x/orders?_method=DELETE"},
		"takes no application/x-www-form-urlencoded": {Curl: `curl x/orders -d '{"a": 1}'`},
		"cannot be read as application/json":         {Curl: `curl x/orders --json '{"a": '`},
		"GET http://x/orders teaches nothing":        {Curl: "curl x/orders"},
		"teach one at a time":                        {Curl: "curl -X POST x/orders\ncurl -X POST x/ping"},
		"goes to POST /ping, not to POST /orders":    {Lesson: result.Lesson{Operation: "POST /orders"}, Curl: "curl -X POST x/ping"},
		"is no cURL command":                         {Curl: "just some words"},
		"is the whole request":                       {Lesson: result.Lesson{Body: "{}"}, Curl: "curl -X POST x/orders"},
	} {
		if _, _, err := teach.Public(t.Context(), shop(t), request, new(secret.Redactor)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARunRefusesWhatThePolicyCannotJudge(t *testing.T) {
	for command, want := range map[string]string{
		"curl -X POST x/orders -H 'X-HTTP-Method-Override: DELETE'": "may take the request",
		"curl -X POST x/orders?x-http-method-override=DELETE":       "may take the request",
		"curl x/orders/7/scans -F _method=DELETE":                   "may take the request",
		`curl x/orders --json '{"id": 7,'`:                          "cannot be read as application/json",
	} {
		if _, err := teach.Apply(t.Context(), shop(t), config.Requests{{Curl: command}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestASecretAmongTheValuesIsMasked(t *testing.T) {
	taught, err := teach.Apply(t.Context(), shop(t), config.Requests{order(result.Lesson{Body: `{"password": "hunter2-hunter2"}`})})
	if err != nil {
		t.Fatal(err)
	}
	redactor := new(secret.Redactor)
	taught.Hide(redactor)
	if got := redactor.Text("hunter2-hunter2 is weak"); got != secret.Mask+" is weak" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAFileOfCommandsReadsTheFilesThatItNames(t *testing.T) {
	folder := t.TempDir()
	body, script := filepath.Join(folder, "body.json"), filepath.Join(folder, "order.sh")
	command := "curl x/orders --json '@" + filepath.ToSlash(body) + "'"
	for name, text := range map[string]string{body: `"from the file"`, script: command + "\ncurl -X POST x/odrers"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	taught, err := teach.Apply(t.Context(), shop(t), config.Requests{{File: script}}, folder)
	if err != nil {
		t.Fatal(err)
	}
	if got := taught.Operations[0].Recorded[0].Body; got != "from the file" || !strings.Contains(strings.Join(taught.Warnings, " "), "left out is POST http://x/odrers") {
		t.Errorf("got %v and %q", got, taught.Warnings)
	}
	lesson, left, err := teach.Public(t.Context(), shop(t), config.Request{Curl: command}, new(secret.Redactor))
	if err != nil || lesson.Body != "" || !strings.Contains(strings.Join(left.Warnings, " "), "body.json") {
		t.Errorf("got %+v, %+v and %v", lesson, left, err)
	}
}
