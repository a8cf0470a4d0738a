package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestSQLite(t *testing.T) {
	runSuite(t, func(t *testing.T) Options { return Options{Home: filepath.Join(t.TempDir(), "odd ?#% näme")} })
}

func TestFilesArePrivateAndHoldNoSecret(t *testing.T) {
	o := Options{Home: t.TempDir()}
	equal(t, o.Empty(), true)
	f := newFixture(t, o)
	f.setSecrets("https://a.example.test", "hunter2-hunter2")
	ok(t, f.SetSetting(f.ctx, "model", []byte("hunter2-hunter2")))
	equal(t, o.Empty(), false)
	for _, name := range []string{databaseFile, databaseFile + "-wal", keyFile} {
		path := filepath.Join(o.Home, name)
		if bytes.Contains(must(os.ReadFile(path))(t), []byte("hunter2")) {
			t.Errorf("%s holds the secret", name)
		}
		if mode := must(os.Stat(path))(t).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", name, mode)
		}
	}
}
