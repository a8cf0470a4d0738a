package kit_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"assay/kit"
	"assay/plugin"
)

// mirror answers with what it was sent.
func mirror() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/echo/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %s %s", r.Method, r.RequestURI, r.Header.Get("Content-Type"), body)
	})
	mux.HandleFunc("/upload", func(w http.ResponseWriter, r *http.Request) {
		if file, header, err := r.FormFile("scan"); err == nil {
			data, _ := io.ReadAll(file)
			fmt.Fprintf(w, "%s %s %q %s", header.Filename, header.Header.Get("Content-Type"), data, r.Form["tag"])
		}
	})
	mux.HandleFunc("/latin1", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=iso-8859-1")
		fmt.Fprint(w, "caf\xe9")
	})
	mux.HandleFunc("/login", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "visit", Value: "1"})
		http.Redirect(w, r, "/me", http.StatusSeeOther)
	})
	mux.HandleFunc("/me", func(w http.ResponseWriter, r *http.Request) {
		me := r.Header.Get("Authorization") + "|" + r.Header.Get("Cookie")
		if r.Header.Get("Upgrade") == "" {
			fmt.Fprint(w, me)
		} else if conn, err := websocket.Accept(w, r, nil); err == nil {
			_ = conn.Write(r.Context(), websocket.MessageText, []byte(me))
			_ = conn.CloseNow()
		}
	})
	return mux
}

const token = "s3cret-t0ken-value"

func TestREST(t *testing.T) {
	k := kit.New(t, kit.WithHandler(mirror()), kit.WithToken(token), kit.WithOtherUser("Authorization", "Bearer second"))
	t.Logf("driver %T", kit.Use(k, plugin.REST))
	api := k.REST()

	equal(t, api.Put("/echo/", kit.JSON(map[string]int{"n": 1})).Text(), `PUT /echo/ application/json {"n":1}`)
	equal(t, api.Patch("/echo/", kit.JSON(nil), kit.Header("Content-Type", "a/b")).Text(), `PATCH /echo/ a/b null`)
	equal(t, api.Do("REPORT", "/echo/", kit.Body("text/xml", []byte("<a/>"))).Text(), "REPORT /echo/ text/xml <a/>")
	equal(t, api.Get("/echo/{id}?a=1", kit.Param("id", "x/y ?#"), kit.Query("b", "&=")).Text(), "GET /echo/x%2Fy%20%3F%23?a=1&b=%26%3D  ")
	equal(t, api.Post("/echo/", kit.Field("a", "1&2"), kit.Field("a", "é")).Text(), "POST /echo/ application/x-www-form-urlencoded a=1%262&a=%C3%A9")
	equal(t, api.Post("/upload", kit.File("scan", "a.png", []byte{0, 1}), kit.Field("tag", "x"), kit.Field("tag", "y")).Text(), `a.png image/png "\x00\x01" [x y]`)

	api.Get("/login").Expect(302, 303)
	equal(t, api.Get("/me").Text(), "Bearer "+token+"|visit=1")
	equal(t, api.WebSocket("/me").Receive(), "Bearer "+token+"|visit=1")
	equal(t, api.WebSocketStatus("/me"), 101)
	equal(t, api.WebSocketStatus("/absent"), 404)
	equal(t, api.Get("/latin1").Text(), "café")
	equal(t, api.As("other").Get("/me").Text(), "Bearer second|")
	equal(t, api.As("anonymous").Get("/me").Text(), "|")
	equal(t, k.REST().Get("/me").Text(), "Bearer "+token+"|")
	equal(t, k.REST().Post("/login", kit.Follow()).Text(), "Bearer "+token+"|visit=1")

	elsewhere := httptest.NewServer(mirror())
	defer elsewhere.Close()
	equal(t, k.REST().Get(elsewhere.URL+"/me").Text(), "|")
}

// switches shows that one test passes on each driver, with nothing changed but the environment.
func switches(t *testing.T, test, variable string, drivers ...string) {
	for _, driver := range drivers {
		t.Run(driver, func(t *testing.T) {
			if output, passed := rerun(t, test, variable+"="+driver); !passed || !strings.Contains(output, "driver *"+driver+".") {
				t.Error(output)
			}
		})
	}
}

func TestRESTOnEachDriver(t *testing.T) {
	switches(t, "TestREST", "ASSAY_PLUGIN_REST_DRIVER", "nethttp", "fasthttp")
}

func TestFailuresSayWhyAndKeepSecrets(t *testing.T) {
	for want, use := range map[string]func(*kit.REST){
		"/me: status 200, want 201 or 204": func(api *kit.REST) { api.Get("/me").Expect(201, 204) },
		"does not decode into a *int":      func(api *kit.REST) { api.Get("/me").Decode(new(int)) },
		"one body":                         func(api *kit.REST) { api.Post("/echo/", kit.JSON(1), kit.Field("a", "b")) },
		"there is no {id}":                 func(api *kit.REST) { api.Get("/echo/", kit.Param("id", 1)) },
		"no value for {id}":                func(api *kit.REST) { api.Get("/echo/{id}") },
		"another path":                     func(api *kit.REST) { api.Delete("/echo/{id}", kit.Param("id", "")) },
		"alice":                            func(api *kit.REST) { api.As("alice").Get("/me") },
		"404":                              func(api *kit.REST) { api.WebSocket("/absent") },
		"the WebSocket broke":              func(api *kit.REST) { api.WebSocket("/me").Collect(kit.Until{}) },
	} {
		log := failure(t, want, func(t testing.TB) { use(kit.New(t, kit.WithHandler(mirror()), kit.WithToken(token)).REST()) })
		if strings.Contains(log, token) {
			t.Errorf("the log shows the token:\n%s", log)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestSettingsComeFromTheModulesRoot(t *testing.T) {
	server := httptest.NewTLSServer(mirror())
	defer server.Close()
	root := t.TempDir()
	write(t, filepath.Join(root, "ca.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	write(t, filepath.Join(root, "assay.yaml"), "url: "+server.URL+"\nca_cert: ca.pem\nplugins: {rest: {driver: fasthttp}}\n")
	write(t, filepath.Join(root, ".env"), "ASSAY_TOKEN=from-dotenv\n")
	write(t, filepath.Join(root, "api", "api_test.go"), "")
	t.Chdir(filepath.Join(root, "api"))

	k := kit.New(t, kit.WithSetting("rest", "driver", "nethttp"))
	equal(t, fmt.Sprintf("%T", kit.Use(k, plugin.REST)), "*fasthttp.driver")
	equal(t, k.REST().Get("/me").Text(), "Bearer from-dotenv|")
	equal(t, k.WebSocket("/me").Receive(), "Bearer from-dotenv|")
	equal(t, kit.New(t, kit.WithToken("from-code")).REST().Get("/me").Text(), "Bearer from-code|")

	t.Setenv("ASSAY_PLUGIN_WEB_DRIVER", "webdrivr")
	failure(t, `did you mean "webdriver"?`, func(t testing.TB) { kit.New(t) })
}

func TestMissingProgramsAndSettingsNameTheFix(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	gone := httptest.NewServer(nil)
	gone.Close()
	for want, use := range map[string]func(testing.TB){
		"ASSAY_PLUGIN_WEB_BINARY": func(t testing.TB) { kit.New(t, kit.WithSetting("web", "binary", absent)).Browser() },
		"DRIVER=webdriver":        func(t testing.TB) { kit.New(t, kit.WithSetting("web", "browser", "firefox")).Browser() },
		"ASSAY_PLUGIN_WEB_URL": func(t testing.TB) {
			kit.New(t, kit.WithSetting("web", "driver", "webdriver"), kit.WithSetting("web", "program", absent)).Browser()
		},
		"ASSAY_PLUGIN_MOBILE_URL": func(t testing.TB) { kit.New(t, kit.WithSetting("mobile", "url", gone.URL)).Mobile(nil) },
		"ASSAY_PLUGIN_CLI_HOST":   func(t testing.TB) { kit.New(t).Shell() },
		"kit.WithURL":             func(t testing.TB) { kit.New(t).REST().Get("/me") },
	} {
		failure(t, want, use)
	}
}

func TestOptionsForTrustAndUsers(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("X-Tenant"), r.Header.Get("X-Api-Key"))
	}))
	defer server.Close()
	users := filepath.Join(t.TempDir(), "auth.yaml")
	const file = "auth: [{name: ann, fixedHeaders: [{name: X-Api-Key, value: ann-key}]}, {name: bo, fixedHeaders: [{name: X-Api-Key, value: bo-key}]}]"
	if err := os.WriteFile(users, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	api := kit.New(t, kit.WithURL(server.URL), kit.WithTLS(&tls.Config{RootCAs: roots}), kit.WithAuthFile(users), kit.WithHeader("x-tenant", "north")).REST()
	equal(t, api.Get("/").Text(), "northann-key")
	equal(t, api.As("bo").Get("/").Text(), "northbo-key")
}
