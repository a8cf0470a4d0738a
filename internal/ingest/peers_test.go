//go:build integration

package ingest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"assay/internal/catalog"
	"assay/internal/ingest"
	"assay/internal/session/wire"
)

func TestSendsWhatCurlSends(t *testing.T) {
	e, dir := startEcho(t)
	theirs := e.run(t, dir, "", "bash", "commands.sh")
	d := load(t, ingest.File(filepath.Join(dir, "commands.sh")), ingest.Options{Refs: []string{dir}})
	if diff := cmp.Diff(theirs, e.replay(t, d.Catalog)); diff != "" {
		t.Errorf("-curl +assay:\n%s", diff)
	}
}

func TestSendsWhatNewmanSends(t *testing.T) {
	e, dir := startEcho(t)
	// Now and then Newman prints its summary and does not exit.
	theirs := e.run(t, dir, "average response time", "newman", "run", "collection.json", "-e", "environment.json")
	d := load(t, ingest.File(filepath.Join(dir, "collection.json")), ingest.Options{
		Refs: []string{dir}, Env: []ingest.Source{ingest.File(filepath.Join(dir, "environment.json"))},
	})
	if diff := cmp.Diff(theirs, e.replay(t, d.Catalog)); diff != "" {
		t.Errorf("-newman +assay:\n%s", diff)
	}
}

// echo notes what each request means: the order of fields and the choice of
// escapes, which no server sees after parsing, are left out.
type echo struct {
	*httptest.Server
	mu   sync.Mutex
	seen []string
}

// startEcho also copies the fixtures to a folder, pointed at the server.
func startEcho(t *testing.T) (*echo, string) {
	e, dir := &echo{}, t.TempDir()
	e.Server = httptest.NewServer(e)
	t.Cleanup(e.Close)
	t.Cleanup(e.CloseClientConnections) // Close waits for a request whose body never ends
	for _, name := range []string{"commands.sh", "collection.json", "environment.json", "note.txt"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, name), bytes.ReplaceAll(data, []byte("http://api.example.test"), []byte(e.URL)), 0o600))
	}
	return e, dir
}

func (e *echo) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	segments := strings.Split(r.URL.EscapedPath(), "/")
	for i := range segments {
		segments[i], _ = url.PathUnescape(segments[i])
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.seen = append(e.seen, fmt.Sprintf("%s %q ?%q [%s] %s", r.Method, segments[1:], r.URL.Query(), mediaType, meaning(mediaType, params["boundary"], body)))
}

func meaning(mediaType, boundary string, body []byte) string {
	switch catalog.MediaKindOf(mediaType) {
	case catalog.JSON:
		var value any
		decoder := json.NewDecoder(bytes.NewReader(body))
		if decoder.UseNumber(); decoder.Decode(&value) == nil {
			body, _ = json.Marshal(value)
		}
	case catalog.Form:
		if form, err := url.ParseQuery(string(body)); err == nil {
			return fmt.Sprintf("%q", form)
		}
	case catalog.Multipart:
		parts := url.Values{}
		for reader := multipart.NewReader(bytes.NewReader(body), boundary); ; {
			part, err := reader.NextPart()
			if err != nil {
				return fmt.Sprintf("%q", parts)
			}
			data, _ := io.ReadAll(part)
			parts.Add(part.FormName(), part.FileName()+"|"+part.Header.Get("Content-Type")+"|"+string(data))
		}
	}
	return string(body)
}

func (e *echo) take() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	seen := slices.Compact(slices.Sorted(slices.Values(e.seen)))
	e.seen = nil
	return seen
}

// transcript keeps a peer's output, and ends the peer once that holds its last words.
type transcript struct {
	text, lastWords string
	end             func()
}

func (o *transcript) Write(p []byte) (int, error) {
	if o.text += string(p); o.complete() {
		o.end()
	}
	return len(p), nil
}

func (o *transcript) complete() bool {
	return o.lastWords != "" && strings.Contains(o.text, o.lastWords)
}

// run returns what a peer sends until it exits or, if they are set, prints its last words.
func (e *echo) run(t *testing.T, dir, lastWords string, command ...string) []string {
	// A peer that hangs must fail the test with its output, even if a child of it holds the pipe.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.WaitDelay = time.Second
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "no_proxy=*", "NO_PROXY=*")
	output := &transcript{lastWords: lastWords, end: cancel}
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Run(); err != nil && !output.complete() {
		t.Fatalf("%s: %v\n%s", command[0], err, output.text)
	}
	return e.take()
}

// replay sends every recorded input, with the credentials that belong in its query.
func (e *echo) replay(t *testing.T, c *catalog.Catalog) []string {
	for _, op := range c.Operations {
		for _, in := range op.Recorded {
			for _, found := range c.Credentials {
				if slices.ContainsFunc(slices.Concat(op.Security...), func(s *catalog.Scheme) bool { return s.In == catalog.InQuery && s.Param == found.Name }) {
					in.Params[catalog.Key{In: found.In, Name: found.Name}] = found.Value
				}
			}
			encoded, err := wire.Encode(op, in)
			if err != nil {
				t.Errorf("%s: %v", op.Name(), err)
				continue
			}
			request, err := http.NewRequestWithContext(t.Context(), encoded.Method, e.URL+c.BasePath()+encoded.Target, bytes.NewReader(encoded.Body))
			must(t, err)
			request.Header = encoded.Header
			response, err := e.Client().Do(request)
			must(t, err)
			must(t, response.Body.Close())
		}
	}
	return e.take()
}
