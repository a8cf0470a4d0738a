package sample_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/sample"
)

const token = "let-me-in"

func send(api http.Handler, request, body, bearer string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Authorization", "Bearer "+bearer)
	w := httptest.NewRecorder()
	api.ServeHTTP(w, r)
	return w
}

// definition judges values with a validator that is not Assay's own.
type definition struct {
	root     any
	compiler *jsonschema.Compiler
}

func readDefinition(t *testing.T) definition {
	t.Helper()
	root, err := jsonschema.UnmarshalJSON(bytes.NewReader(sample.Definition(token)))
	d := definition{root, jsonschema.NewCompiler()}
	d.compiler.AssertFormat()
	if err != nil || d.compiler.AddResource("urn:api", root) != nil {
		t.Fatal(err)
	}
	return d
}

func (d definition) at(keys ...string) map[string]any {
	node, _ := d.root.(map[string]any)
	for _, key := range keys {
		node, _ = node[key].(map[string]any)
	}
	return node
}

func (d definition) validate(pointer, text string) error {
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return err
	}
	return d.compiler.MustCompile("urn:api" + pointer).Validate(value)
}

// departure says how an answer is off the definition of its operation.
func (d definition) departure(operation string, w *httptest.ResponseRecorder) error {
	method, path, _ := strings.Cut(operation, " ")
	method, status := strings.ToLower(method), strconv.Itoa(w.Code)
	response := d.at("paths", path, method, "responses", status)
	pointer, shared := response["$ref"].(string)
	switch {
	case response == nil:
		return fmt.Errorf("%s is not documented", status)
	case w.Code == http.StatusNoContent:
		return nil
	case !shared:
		pointer = "#/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + method + "/responses/" + status
	}
	return d.validate(pointer+"/content/application~1json/schema", w.Body.String())
}

func TestAnswersFollowTheDefinitionButForOneBug(t *testing.T) {
	const payments, payment, refunds = "/payments", "/payments/{paymentId}", "/payments/{paymentId}/refunds"
	api, d := sample.New(token), readDefinition(t)
	for _, step := range []struct {
		operation, query, body string
		status                 int
		holds                  string
	}{
		{"GET " + payments, "", "", 200, "[]"},
		{"POST " + payments, "", `{"amount": 0.3, "id": "mine", "status": "refunded"}`, 201, `"id":"1001"`},
		{"GET " + payments, "?limit=1&currency=EUR", "", 200, `"status":"captured"`},
		{"GET " + payments, "?currency=USD", "", 200, "[]"},
		{"GET " + payments, "?currency=", "", 400, "currency"},
		{"GET " + payments, "?limit=0", "", 400, "limit"},
		{"GET " + payments, "?limit=101", "", 400, "limit"},
		{"GET " + payments, "?limit=1&limit=x", "", 400, "limit"},
		{"POST " + payments, "", `{"amount": 1} {}`, 400, "JSON object"},
		{"POST " + payments, "", "null", 400, "JSON object"},
		{"POST " + payments, "", strings.Repeat(" ", 70_000), 413, "at most"},
		{"GET " + refunds, "", "", 200, "[]"},
		{"POST " + refunds, "", `{"amount": 0.1, "reason": "fraud"}`, 201, `"paymentId":"1001"`},
		{"POST " + refunds, "", `{"amount": 0.21}`, 409, "at most 0.20"},
		{"POST " + refunds, "", `{"amount": 0.2, "reason": null}`, 400, "reason"},
		{"POST " + refunds, "", `{"amount": 0.2}`, 201, `"amount":0.2`},
		{"GET " + refunds, "", "", 200, "fraud"},
		{"GET " + payments, "", "", 200, `"status":"refunded"`},
		{"GET " + payment, "", "", 200, `"paymentId":1001,`},
		{"DELETE " + payment, "", "", 204, ""},
		{"GET " + payment, "", "", 404, "no such payment"},
		{"GET " + refunds, "", "", 404, "no such payment"},
		{"DELETE " + payment, "", "", 404, "no such payment"},
	} {
		request := strings.Replace(step.operation, "{paymentId}", "1001", 1) + step.query
		if w := send(api, request, step.body, "wrong"); w.Code != http.StatusUnauthorized || d.departure(step.operation, w) != nil {
			t.Errorf("%s with a wrong token: %d %s", request, w.Code, w.Body)
		}
		w := send(api, request, step.body, token)
		if w.Code != step.status || !strings.Contains(w.Body.String(), step.holds) {
			t.Errorf("%s %.40s: %d %s", request, step.body, w.Code, w.Body)
		}
		buggy := step.operation == "GET "+payment && w.Code == http.StatusOK
		if err := d.departure(step.operation, w); (err != nil) != buggy {
			t.Errorf("%s: departure: %v", request, err)
		}
	}
}

func TestOnlyAMissingCurrencyIsWronglyAccepted(t *testing.T) {
	api, d := sample.New(""), readDefinition(t)
	odd := []any{nil, "", "12", true, []any{}, map[string]any{}, 0, -1}
	values := map[string][]any{
		"amount":      {0.01, 12, 1e6, 0.009, 1e6 + 0.01},
		"currency":    {"EUR", "GBP", "USD", "eur"},
		"description": {strings.Repeat("é", 140), strings.Repeat("e", 141)},
		"Amount":      {5},
	}
	property.Check(t, func(t *rapid.T) {
		fields := map[string]any{}
		for _, name := range []string{"amount", "currency", "description", "Amount"} {
			if pool := rapid.SampledFrom([][]any{values[name], values[name], values[name], odd, nil}).Draw(t, name); pool != nil {
				fields[name] = rapid.SampledFrom(pool).Draw(t, name)
			}
		}
		body, _ := json.Marshal(fields)
		w := send(api, "POST /payments", string(body), "")
		if _, given := fields["currency"]; !given {
			fields["currency"] = "EUR"
		}
		completed, _ := json.Marshal(fields)
		valid := d.validate("#/components/schemas/NewPayment", string(completed)) == nil
		if err := d.departure("POST /payments", w); err != nil || valid != (w.Code == http.StatusCreated) {
			t.Fatalf("%s: %d %s: %v", body, w.Code, w.Body, err)
		}
	})
}

func TestHealthAndDefinitionNeedNoToken(t *testing.T) {
	for _, token := range []string{"", token} {
		server, err := sample.Start("127.0.0.1:0", token)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { server.Close() })
		for _, path := range []string{"/health", "/openapi.json"} {
			answer, err := http.Get(server.URL + path)
			if err != nil || answer.StatusCode != http.StatusOK {
				t.Fatal(path, answer, err)
			}
			answer.Body.Close()
		}
		if declared := bytes.Contains(sample.Definition(token), []byte("bearerAuth")); declared != (token != "") {
			t.Errorf("with token %q, the scheme is declared: %v", token, declared)
		}
	}
}

func TestOldPaymentsMakeRoomUnlessInUse(t *testing.T) {
	api := sample.New("")
	for range 100_005 {
		send(api, "POST /payments", `{"amount":1}`, "")
		send(api, "GET /payments/1001/refunds", "", "")
	}
	var got []int
	for _, id := range []string{"1001", "1002", "1006", "1007"} {
		got = append(got, send(api, "GET /payments/"+id, "", "").Code)
	}
	if !slices.Equal(got, []int{200, 404, 404, 200}) {
		t.Errorf("got %v", got)
	}
}
