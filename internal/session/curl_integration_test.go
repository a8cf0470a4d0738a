//go:build integration

package session_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/auth"
)

func TestCurlRepeatsTheRequest(t *testing.T) {
	const token, awkward = "main-token", "it's \"$HOME\" `id` $(id) \\n ! %s é [1] {a,b} @file"
	s := open(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("User-Agent")
		_, _ = fmt.Fprintf(w, "%s %s %q %q", r.Method, r.RequestURI, r.Header, must(io.ReadAll(r.Body)))
	}), session.Config{Users: []auth.User{{Token: token, FixedQuery: []auth.Header{{Name: "key", Value: "query-key"}}}}})
	params := map[catalog.Key]any{
		{In: catalog.InPath, Name: "id"}: awkward, {In: catalog.InQuery, Name: "q[a]"}: awkward, {In: catalog.InCookie, Name: "c"}: awkward,
		{In: catalog.InHeader, Name: "X-Note"}: awkward, {In: catalog.InHeader, Name: "X-Empty"}: "", {In: catalog.InHeader, Name: "X-Plain"}: "it's",
	}
	for mediaType, body := range map[string]any{
		"":                    nil,
		"application/json":    map[string]any{"text": awkward + "\n", "mine": token},
		"text/plain":          "@" + awkward,
		"multipart/form-data": map[string]any{"note": awkward, "file": schema.File{Data: []byte("\x00\xff1\r\n\\c\x1b")}},
	} {
		x := must(s.Call(t.Context(), session.Call{Op: operation("PUT /pets/{id}"), Input: catalog.Input{Params: params, MediaType: mediaType, Body: body}}))
		line := x.Curl()
		want(t, "one line with no secret", strings.ContainsAny(line, "\n\r\x00") || strings.Contains(line, token), false)
		command := exec.CommandContext(t.Context(), "sh", "-c", line)
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "ASSAY_TOKEN=" + token, "ASSAY_SECRET=" + token, "ASSAY_KEY=query-key"}
		// For a PUT with no body, only net/http states a length.
		want(t, line, string(must(command.Output())), strings.Replace(string(x.Body), `"Content-Length":["0"] `, "", 1))
	}
}
