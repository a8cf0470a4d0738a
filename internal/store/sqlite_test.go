package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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

func TestANewerSchemaIsRefused(t *testing.T) {
	f := newFixture(t, Options{Home: t.TempDir()})
	ok(t, exec(f.ctx, f.write, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`))
	if _, err := Open(f.ctx, f.options); err == nil || !strings.Contains(err.Error(), "upgrade Assay") {
		t.Fatalf("got %v", err)
	}
}
