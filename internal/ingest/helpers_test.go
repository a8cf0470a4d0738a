package ingest_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"assay/internal/catalog"
	"assay/internal/ingest"
	"assay/internal/session/wire"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, source ingest.Source, options ingest.Options) *ingest.Definition {
	t.Helper()
	d, err := ingest.Load(t.Context(), source, options)
	must(t, err)
	return d
}

func loadText(t testing.TB, text string) *ingest.Definition {
	t.Helper()
	return load(t, ingest.Upload("api", []byte(text)), ingest.Options{})
}

func reload(t testing.TB, d *ingest.Definition) *ingest.Definition {
	t.Helper()
	bundle, err := d.Bundle()
	must(t, err)
	return load(t, ingest.Stored(bundle), ingest.Options{})
}

func find(t testing.TB, d *ingest.Definition, name string) *catalog.Operation {
	t.Helper()
	op, err := d.Find(name)
	must(t, err)
	return op
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func holds(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

func names(d *ingest.Definition) []string {
	var names []string
	for _, op := range d.Operations {
		names = append(names, op.Name())
	}
	return names
}

// sent writes each recorded input as "METHOD target body".
func sent(t testing.TB, d *ingest.Definition) []string {
	t.Helper()
	var requests []string
	for _, op := range d.Operations {
		for _, in := range op.Recorded {
			r, err := wire.Encode(op, in)
			must(t, err)
			requests = append(requests, strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Method, r.Target, r.Body)))
		}
	}
	return requests
}

// links maps "consumer target" to "producer expression", for the first producer.
func links(d *ingest.Definition) map[string]string {
	links := map[string]string{}
	for _, op := range d.Operations {
		for _, response := range op.Responses {
			for _, link := range response.Links {
				for target, expression := range link.Values {
					if key := link.To.Name() + " " + target; links[key] == "" {
						links[key] = op.Name() + " " + expression
					}
				}
			}
		}
	}
	return links
}

func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func zipOf(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range files {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write([]byte(content))
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}
