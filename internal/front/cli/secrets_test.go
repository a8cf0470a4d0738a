package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestSecrets runs testdata/secrets against $API, which repeats every credential that it gets.
func TestSecrets(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("password") != "hunter2-password" {
			http.Error(w, "wrong password "+r.FormValue("password"), http.StatusUnauthorized)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: "hunter2-cookie"})
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"access_token": "hunter2-issued", "token_type": "bearer"}`)
	})
	mux.HandleFunc("/crash", func(w http.ResponseWriter, r *http.Request) {
		seen := r.Header.Get("Authorization") + r.Header.Get("Cookie") + r.Header.Get("X-Api-Key")
		w.Header().Set("X-Seen", seen)
		http.Error(w, "no session for "+seen, http.StatusInternalServerError)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	params := scriptParams("testdata/secrets")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("API", server.URL)
		return setup(env)
	}
	// "clean FILE..." fails if the last command's output, the files or the store hold a credential.
	params.Cmds["clean"] = func(ts *testscript.TestScript, _ bool, args []string) {
		stored, err := filepath.Glob(filepath.Join(ts.Getenv("ASSAY_HOME"), "assay.db*"))
		if ts.Check(err); len(stored) == 0 {
			ts.Fatalf("nothing is stored")
		}
		for _, name := range slices.Concat([]string{"stdout", "stderr"}, args, stored) {
			if strings.Contains(ts.ReadFile(name), "hunter2") {
				ts.Fatalf("%s holds a credential", name)
			}
		}
	}
	testscript.Run(t, params)
}
