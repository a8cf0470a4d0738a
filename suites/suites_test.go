//go:build integration

// Package suites_test runs each folder beside it against real Assay processes.
package suites_test

import (
	"crypto/rand"
	"flag"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"assay"
	"assay/internal/driver/program"
	"assay/internal/front/cli"
)

var reports = flag.String("reports", "", "keep each suite's JUnit and HTML report, and any screenshots, in this `folder`")

// TestMain puts this binary on PATH as assay, so the servers are the code under test.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"assay": func() { os.Exit(assay.Main(os.Args[1:])) }})
}

func TestSuites(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "testdata" {
			t.Run(entry.Name(), func(t *testing.T) { runSuite(t, entry.Name()) })
		}
	}
}

func runSuite(t *testing.T, name string) {
	server := startServers(t)
	definition := server + "/openapi.json"
	folder := *reports
	if folder == "" {
		folder = t.TempDir()
	}
	args := []string{"test", name, "--definition", definition, "--screenshots", folder}
	if name == "generated" {
		addProject(t, server)
		args = []string{"run", definition, "--config", "generated/assay.yaml"}
	}
	report := filepath.Join(folder, name)
	args = append(args, "--report", "junit="+report+".xml", "--report", "html="+report+".html")

	t.Setenv("ASSAY_HOME", t.TempDir())
	out := t.Output()
	if status := cli.Execute(t.Context(), args, cli.Streams{Out: out, Err: out}); status != 0 {
		t.Errorf("assay %s: exit status %d", args[0], status)
	}
}

// addProject gives generated tests a project to work on, since they cannot make up a definition to upload.
func addProject(t *testing.T, server string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server+"/sample", nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+os.Getenv("ASSAY_ACCESS_TOKEN"))
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		t.Fatalf("POST /sample: %s", answer.Status)
	}
}

// startServers starts what assay.yaml describes, sets its variables, and returns the address of the server under test.
func startServers(t *testing.T) string {
	// The suites must not reach the developer's own database or model.
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "ASSAY_") && !strings.HasPrefix(name, "ASSAY_PLUGIN_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("ASSAY_LLM_PROVIDER", "none")

	sampleToken := rand.Text()
	t.Setenv("SAMPLE_TOKEN", sampleToken)
	t.Setenv("SAMPLE_URL", start(t, "sample", "--token", sampleToken))
	t.Setenv("OPEN_SERVER_URL", start(t, "serve"))
	t.Setenv("ASSAY_ACCESS_TOKEN", rand.Text())
	server := start(t, "serve")
	t.Setenv("SERVER_URL", server)
	t.Setenv("PROXY_ADDRESS", freeAddress(t))
	return server
}

// start runs a command that serves, with a data folder of its own, and returns its URL.
func start(t *testing.T, args ...string) string {
	t.Setenv("ASSAY_HOME", t.TempDir())
	server, err := program.Start(t.Context(), "assay", func(port string) []string { return append(args, "--listen", "127.0.0.1:"+port) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return "http://" + server.Address
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
