// Package testprog starts, for one test, the real programs that the drivers
// talk to. Each function fails the test if its program is missing, stops the
// program when the test ends, and returns the plugin settings that reach it.
package testprog

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"assay/internal/driver/chromium"
	"assay/internal/driver/program"
	"assay/plugin"
)

// Chromedriver starts chromedriver, and picks the webdriver plugin.
func Chromedriver(t testing.TB) plugin.Settings {
	t.Helper()
	address := start(t, "chromedriver", func(port string) []string { return []string{"--port=" + port} })
	return plugin.Settings{"web": {"driver": "webdriver", "url": "http://" + address}}
}

// Appium starts an Appium server. The settings' capabilities open Chromium in
// the place of a phone's browser.
func Appium(t testing.TB) plugin.Settings {
	t.Helper()
	address := start(t, "appium", func(port string) []string {
		return []string{"server", "--address", "127.0.0.1", "--port", port, "--log-level", "error"}
	})
	capabilities := must(json.Marshal(map[string]any{
		"platformName":               "linux",
		"browserName":                "chrome",
		"appium:automationName":      "Chromium",
		"appium:executable":          must(exec.LookPath("chromedriver"))(t),
		"appium:autodownloadEnabled": false,
		"appium:disableBuildCheck":   true,
		"goog:chromeOptions": map[string]any{
			"args": append(chromium.Flags(true), "--disable-features="+chromium.IdleFeatures),
		},
	}))(t)
	return plugin.Settings{"mobile": {"url": "http://" + address, "capabilities": string(capabilities)}}
}

// SSHD starts OpenSSH's server, which lets the current user in with a new key.
// As on a real host, it has more types of key than the known hosts file lists.
func SSHD(t testing.TB) plugin.Settings {
	t.Helper()
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	writeKey := func(name string, key any) (string, ssh.PublicKey) {
		block := must(ssh.MarshalPrivateKey(key, ""))(t)
		return write(name, pem.EncodeToMemory(block)), must(ssh.NewSignerFromKey(key))(t).PublicKey()
	}
	edwards := func() any {
		seed := make([]byte, ed25519.SeedSize)
		must(rand.Read(seed))(t)
		return ed25519.NewKeyFromSeed(seed)
	}
	userFile, userKey := writeKey("user", edwards())
	unlistedFile, _ := writeKey("host_ed25519", edwards())
	hostFile, hostKey := writeKey("host_ecdsa", must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t))
	config := write("sshd_config", []byte("ListenAddress 127.0.0.1\nPidFile none\nStrictModes no\nUsePAM no\n"+
		"PasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\n"+
		"SetEnv HOME="+dir+"\n"+ // so that the user's own shell profile is not read
		"AuthorizedKeysFile "+write("authorized_keys", ssh.MarshalAuthorizedKey(userKey))+"\n"))

	address := start(t, "/usr/sbin/sshd", func(port string) []string {
		return []string{"-D", "-e", "-f", config, "-p", port, "-h", unlistedFile, "-h", hostFile}
	})
	knownHosts := write("known_hosts", []byte(knownhosts.Line([]string{address}, hostKey)+"\n"))
	return plugin.Settings{"cli": {"host": address, "key": userFile, "known_hosts": knownHosts}}
}

func start(t testing.TB, name string, args func(port string) []string) (address string) {
	t.Helper()
	server, err := program.Start(t.Context(), name, args)
	if err != nil {
		t.Fatalf("%v (.ci/programs installs it)", err)
	}
	t.Cleanup(server.Stop)
	return server.Address
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// Environ returns settings as NAME=value pairs, for another process.
func Environ(settings plugin.Settings) (environ []string) {
	for section, values := range settings {
		for key, value := range values {
			environ = append(environ, strings.ToUpper("ASSAY_PLUGIN_"+section+"_"+key)+"="+value)
		}
	}
	return environ
}
