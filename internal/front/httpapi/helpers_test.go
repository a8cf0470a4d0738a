package httpapi_test

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/internal/config"
	"assay/internal/front/httpapi"
	"assay/internal/workspace"
	"assay/internal/workspace/workspacetest"
)

// site is a running server.
type site struct {
	*httpapi.Server
	t   *testing.T
	url string
	ws  *workspace.Workspace
}

func newSite(t *testing.T, token string) *site {
	t.Parallel()
	s := &site{t: t, ws: workspacetest.New(t, config.Config{})}
	s.Server = httpapi.New(s.ws, httpapi.Options{Token: token})
	server := httptest.NewServer(s.Handler())
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// reply is an answer that has been read.
type reply struct {
	t      *testing.T
	header http.Header
	text   string
}

// expect sends "METHOD /path" with a body and header lines, and checks the answer's status.
func (s *site) expect(status int, route, body string, headers ...string) reply {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		s.t.Fatalf("%s: got %d (%v), want %d\n%s", route, response.StatusCode, err, status, text)
	}
	return reply{s.t, response.Header, string(text)}
}

func (s *site) upload(status int, field, content string) reply {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile(field, "openapi.json")
	_, _ = io.WriteString(part, content)
	form.Close()
	return s.expect(status, "POST /upload", body.String(), "Content-Type: "+form.FormDataContentType())
}

func (r reply) field(name string) string {
	r.t.Helper()
	var fields map[string]any
	_ = json.Unmarshal([]byte(r.text), &fields)
	value, ok := fields[name].(string)
	if !ok {
		r.t.Fatalf("no %s in %s", name, r.text)
	}
	return value
}

func (r reply) has(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.text, part) {
			r.t.Fatalf("no %s in %s", part, r.text)
		}
	}
	return r
}

func (r reply) lacks(part string) {
	r.t.Helper()
	if strings.Contains(r.text, part) {
		r.t.Fatalf("%s is in %s", part, r.text)
	}
}
