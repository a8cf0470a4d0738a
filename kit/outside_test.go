//go:build integration

package kit_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// The module in testdata/outside is copied away from the checkout, and built there.
func TestAModuleOutsideAddsItsOwnPlugin(t *testing.T) {
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/outside")); err != nil {
		t.Fatal(err)
	}
	run := func(program string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "ASSAY_HOME="+filepath.Join(dir, "home"))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %s: %v\n%s", program, args, err, out)
		}
		return string(out)
	}
	run("go", "mod", "edit", "-replace", "assay="+checkout)
	run("go", "work", "init", ".", checkout) // in a workspace, the checkout's packages need no second build

	out := run("go", "test", "-v", "-vet=off", ".")
	for _, test := range []string{"TestSigns", "TestConformance"} {
		if !strings.Contains(out, "--- PASS: "+test) {
			t.Errorf("%s did not pass:\n%s", test, out)
		}
	}

	var signature atomic.Value
	api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { signature.Store(r.Header.Get("Signed-By")) }))
	defer api.Close()
	write(t, filepath.Join(dir, "assay.yaml"), "plugins: {rest: {driver: signed, name: own-binary}}\n")
	write(t, filepath.Join(dir, "up.yaml"), "name: up\nsteps:\n  - {http: {get: /}, expect: {status: 200}}\n")
	run("go", "run", "./cmd/assay", "test", "up.yaml", "--url", api.URL)
	equal(t, signature.Load(), any("own-binary"))
}
