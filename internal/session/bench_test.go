package session_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/session"
	"assay/internal/session/auth"
)

// BenchmarkCall sets a call beside the same exchange written with the standard library alone.
func BenchmarkCall(b *testing.B) {
	const item = `{"id":9007199254740993,"name":"Rex","tags":["a","b"],"owner":{"login":"ann","admin":false},"url":"https://example.test/pets/1"}`
	body := map[string]any{"name": "Rex", "age": json.Number("3"), "tags": []any{"a", "b"}}
	for _, items := range []int{1, 200} {
		answer := "[" + strings.Repeat(item+",", items-1) + item + "]"
		base := serve(b, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(answer)))
			_, _ = io.WriteString(w, answer)
		})
		b.Run(strconv.Itoa(items)+"/session", func(b *testing.B) {
			s := open(b, base, session.Config{Users: []auth.User{{Token: "main-token"}}})
			c := session.Call{Op: operation("POST /pets"), Input: catalog.Input{MediaType: "application/json", Body: body}}
			for b.Loop() {
				if _, ok := must(s.Call(b.Context(), c)).JSON(); !ok {
					b.Fatal("no JSON")
				}
			}
		})
		b.Run(strconv.Itoa(items)+"/stdlib", func(b *testing.B) {
			for b.Loop() {
				req := must(http.NewRequestWithContext(b.Context(), http.MethodPost, base+"/pets", bytes.NewReader(must(json.Marshal(body)))))
				req.Header.Set("Authorization", "Bearer main-token")
				req.Header.Set("Content-Type", "application/json")
				resp, err := http.DefaultClient.Do(req)
				if err != nil {
					b.Fatal(err)
				}
				decoder := json.NewDecoder(bytes.NewReader(must(io.ReadAll(resp.Body))))
				decoder.UseNumber()
				if err := errors.Join(decoder.Decode(new(any)), resp.Body.Close()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
