package kubernetes

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"assay/internal/property"
)

func write(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachWayOfLoggingIn(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `"%s|%d|%s"`, r.Header.Get("Authorization"), len(r.TLS.PeerCertificates), r.Header.Get("Impersonate-User"))
	}))
	server.TLS = &tls.Config{ClientAuth: tls.RequestClientCert}
	server.StartTLS()
	defer server.Close()
	key, _ := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	dir := t.TempDir()
	write(t, dir, "ca.pem", string(cert))
	write(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	write(t, dir, "token", "from-file\n")
	write(t, dir, "login", "#!/bin/sh\nprintf '{\"status\": {\"token\": \"%s-%s\"}}' \"$1\" \"$WHO\"\n")
	// This file comes second, so its user and its current context lose.
	base := write(t, dir, "base", `
current-context: production
contexts: [{name: test, context: {cluster: here, user: me, namespace: shop}}]
clusters: [{name: here, cluster: {server: "`+server.URL+`", certificate-authority: ca.pem}}]
users: [{name: me, user: {token: hidden}}]`)

	users := map[string]string{
		`{token: plain, as: alice}`:                 "Bearer plain|0|alice",
		`{token: plain, exec: {command: ./absent}}`: "Bearer plain|0|",
		`{tokenFile: token}`:                        "Bearer from-file|0|",
		`{client-certificate-data: "` + base64.StdEncoding.EncodeToString(cert) + `", client-key: key.pem}`: "|1|",
		`{auth-provider: {name: oidc}}`: `the user "me" of the kubeconfig: auth-provider is not supported; use its exec plugin`,
	}
	if runtime.GOOS != "windows" {
		users[`{exec: {command: ./login, args: [from], env: [{name: WHO, value: exec}]}}`] = "Bearer from-exec|0|"
	}
	for user, want := range users {
		own := write(t, dir, "own", "\uFEFFcurrent-context: test\r\nusers: [{name: me, user: "+user+"}]")
		t.Setenv("KUBECONFIG", strings.Join([]string{"", filepath.Join(dir, "absent"), write(t, dir, "empty", ""), own, base}, string(filepath.ListSeparator)))
		c, err := connect("", "")
		if err != nil || c.defaultNamespace != "shop" {
			t.Fatal(c, err)
		}
		var got string
		if err := c.send(t.Context(), http.MethodGet, "/", nil, &got); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%.40s: %s, want %s", user, got, want)
		}
	}
	if _, err := connect("", "tset"); err == nil || !strings.Contains(err.Error(), `"test"`) {
		t.Errorf("a mistyped context: %v", err)
	}
}

func TestRefusedCredentialsAreFetchedAgain(t *testing.T) {
	dir := t.TempDir()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer new" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	c, err := connect(write(t, dir, "config", `
contexts: [{name: test, context: {cluster: here, user: me}}]
clusters: [{name: here, cluster: {server: "`+server.URL+`", insecure-skip-tls-verify: true}}]
users: [{name: me, user: {tokenFile: token}}]`), "test")
	if err != nil {
		t.Fatal(err)
	}
	for _, token := range []string{"old", "new"} {
		write(t, dir, "token", token)
		if err := c.send(t.Context(), http.MethodGet, "/", nil, nil); (err == nil) != (token == "new") {
			t.Errorf("with the %s token: %v", token, err)
		}
	}
}

func TestAnUndoKeepsToItsCluster(t *testing.T) {
	d := &driver{config: config{Allow: []string{"test/shop"}, Kubeconfig: write(t, t.TempDir(), "config", `
contexts: [{name: test, context: {cluster: here}}]
clusters: [{name: here, cluster: {server: "https://127.0.0.1:1"}}]`)}}
	for undo, want := range map[string]string{
		`{"context": "test", "server": "https://127.0.0.1:2", "namespace": "shop"}`: "leads to https://127.0.0.1:1 now",
		`{"context": "test", "server": "https://127.0.0.1:1", "namespace": "bank"}`: "not on the allow-list",
	} {
		if err := d.Restore(t.Context(), []byte(undo)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", undo, err)
		}
	}
}

func TestSelectors(t *testing.T) {
	s, err := parseSelector("app = shop, example.test/tier!=db,zone in (a, b),!canary,live")
	if want := "app in (shop),example.test/tier notin (db),zone in (a,b),!canary,live"; err != nil || s.String() != want {
		t.Errorf("%s, %v", s, err)
	}
	for _, text := range []string{"age>3", "a=b c=d", "a in b", "=b"} {
		if s, err := parseSelector(text); err == nil {
			t.Errorf("%q is taken for %s", text, s)
		}
	}
	property.Check(t, func(t *rapid.T) {
		term := rapid.StringMatching(`!?[a-z/.]{1,4}|[a-z]{1,4}(=|==|!=)[a-z]{0,3}|[a-z]{1,4} (in|notin) \([a-z]{1,2}(, ?[a-z]){0,2}\)`)
		first, err := parseSelector(strings.Join(rapid.SliceOfN(term, 1, 4).Draw(t, "terms"), ","))
		again, againErr := parseSelector(first.String())
		if diff := cmp.Diff(first, again); err != nil || againErr != nil || diff != "" {
			t.Fatal(err, againErr, diff)
		}
	})
}
