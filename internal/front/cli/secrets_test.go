package cli_test

import (
	"encoding/base64"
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
		w.Header().Set("X-Trace", base64.StdEncoding.EncodeToString([]byte(r.Header.Get("Authorization"))))
		http.Error(w, "no session for "+seen, http.StatusInternalServerError)
	})
	const issued = "hunter2a94a8fe5ccb19ba61c4c0873"
	mux.HandleFunc("POST /tokens", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Location", "/use/"+issued)
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintf(w, `{"id": 7, "sha1": %q}`, issued)
	})
	mux.HandleFunc("POST /api-keys", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"key": %q}`, issued)
	})
	mux.HandleFunc("DELETE /api-keys/"+issued, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "cannot serve "+r.URL.Path, http.StatusInternalServerError)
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
			// The second is "Bearer hunter2" in base64.
			if text := ts.ReadFile(name); strings.Contains(text, "hunter2") || strings.Contains(text, "QmVhcmVyIGh1bnRlcj") {
				ts.Fatalf("%s holds a credential", name)
			}
		}
	}
	testscript.Run(t, params)
}
