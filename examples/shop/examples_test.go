package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/internal/front/cli"
)

// runExample runs the suite in a folder as its reader would, and sees that it leaves no payment behind.
func runExample(t *testing.T, folder string, environ ...string) {
	t.Setenv("ASSAY_HOME", t.TempDir())
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	handler := shop()
	server := httptest.NewServer(handler)
	defer server.Close()

	var out strings.Builder
	args := []string{"test", "../" + folder, "--url", server.URL, "--definition", server.URL + "/openapi.json", "--screenshots", t.TempDir()}
	if status := cli.Execute(t.Context(), args, cli.Streams{Out: &out, Err: &out}); status != 0 {
		t.Errorf("exit status %d:\n%s", status, &out)
	}
	left := httptest.NewRecorder()
	if handler.ServeHTTP(left, httptest.NewRequest(http.MethodGet, "/payments", nil)); strings.TrimSpace(left.Body.String()) != "[]" {
		t.Errorf("left behind: %s", left.Body)
	}
}

func TestREST(t *testing.T)      { runExample(t, "rest") }
func TestFastHTTP(t *testing.T)  { runExample(t, "rest", "ASSAY_PLUGIN_REST_DRIVER=fasthttp") }
func TestGherkin(t *testing.T)   { runExample(t, "gherkin") }
func TestWebSocket(t *testing.T) { runExample(t, "websocket") }
func TestLoad(t *testing.T)      { runExample(t, "load") }
func TestChaos(t *testing.T)     { runExample(t, "chaos") }
