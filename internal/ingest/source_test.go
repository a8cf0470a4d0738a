package ingest_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/ingest"
)

const petSchema = "type: object\nrequired: [name]\n"

// referring is a definition whose only body is at ref.
func referring(ref string) string {
	return fmt.Sprintf("openapi: 3.0.0\nservers: [{url: ./v1}]\npaths:\n  /pets:\n    post: {requestBody: {content: {application/json: {schema: {$ref: %q}}}}}\n", ref)
}

func followed(d *ingest.Definition) bool {
	return d.Operations[0].Flaw == "" && len(d.Operations[0].RequiredFields()) == 1
}

func TestFileReferences(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"project/spec/parts/a pet.yaml": petSchema, "project/common/pet.yaml": petSchema,
		"project/pet.yaml": petSchema, "project/.hidden/pet.yaml": petSchema, "elsewhere/pet.yaml": petSchema,
		"project/common/keys.json": `{"type": "service_account", "required": ["key"]}`,
	})
	must(t, os.Symlink(filepath.Join(dir, "elsewhere"), filepath.Join(dir, "project/spec/link")))
	main := filepath.Join(dir, "project/spec/api.yaml")
	for ref, want := range map[string]bool{
		"parts/a%20pet.yaml":               true,
		"../common/pet.yaml":               true,
		"../common/keys.json":              false,
		"../pet.yaml":                      false,
		"../.hidden/pet.yaml":              false,
		"../../elsewhere/pet.yaml":         false,
		"%2e%2e/%2e%2e/elsewhere/pet.yaml": false,
		"link/pet.yaml":                    false,
		filepath.ToSlash(filepath.Join(dir, "elsewhere/pet.yaml")): false,
	} {
		must(t, os.WriteFile(main, []byte(referring(ref)), 0o600))
		d := load(t, ingest.File(main), ingest.Options{})
		equal(t, ref+" is followed", followed(d), want)
		if !want {
			holds(t, d.Warnings[0], "--refs ")
			equal(t, ref+" is followed with --refs", followed(load(t, ingest.File(main), ingest.Options{Refs: []string{dir}})), true)
		}
	}
}

func TestPipedDefinitionReadsNoFileUnasked(t *testing.T) {
	t.Chdir(writeFiles(t, map[string]string{"pet.yaml": petSchema}))
	piped := func() ingest.Source { return ingest.Locate("-", strings.NewReader(referring("pet.yaml"))) }
	equal(t, "by default", followed(load(t, piped(), ingest.Options{})), false)
	equal(t, "with --refs", followed(load(t, piped(), ingest.Options{Refs: []string{"."}})), true)
}

// site serves files, and counts its requests.
func site(t *testing.T, files map[string]string) (address string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else if text, ok := files[r.URL.Path]; ok {
			fmt.Fprint(w, text)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestURLReferencesStayOnTheOrigin(t *testing.T) {
	local := filepath.Join(writeFiles(t, map[string]string{"pet.yaml": petSchema}), "pet.yaml")
	other, strays := site(t, map[string]string{"/pet.yaml": petSchema})
	own, _ := site(t, map[string]string{
		"/pet.yaml": petSchema, "/docs/near": referring("../pet.yaml"), "/far": referring(other + "/pet.yaml"),
		"/bounce": referring("/?to=" + other + "/pet.yaml"), "/local": referring("file://" + filepath.ToSlash(local)),
	})
	d := load(t, ingest.URL(own+"/docs/near?token=hush"), ingest.Options{})
	equal(t, "followed", followed(d), true)
	equal(t, "addresses", []string{d.Source, d.Origin, d.Servers[0]}, []string{own + "/docs/near", own, own + "/docs/v1"})
	equal(t, "the stored origin", reload(t, d).Origin, own)
	for _, path := range []string{"/far", "/bounce", "/local"} {
		equal(t, path+" is followed", followed(load(t, ingest.URL(own+path), ingest.Options{})), false)
	}
	equal(t, "requests to the other site", strays.Load(), 0)
	equal(t, "followed with --refs", followed(load(t, ingest.URL(own+"/far"), ingest.Options{Refs: []string{other}})), true)

	_, err := ingest.Load(t.Context(), ingest.URL(own+"/private?token=hush"), ingest.Options{})
	holds(t, fmt.Sprint(err), "/private: the server answered 401 Unauthorized: pass credentials")
	equal(t, "a refusal makes it unavailable", errors.Is(err, ingest.ErrUnavailable), true)
	missing := httptest.NewServer(http.NotFoundHandler())
	_, err = ingest.Load(t.Context(), ingest.URL(missing.URL), ingest.Options{})
	equal(t, "a wrong address makes it unavailable", errors.Is(err, ingest.ErrUnavailable), false)
	missing.Close()
	_, err = ingest.Load(t.Context(), ingest.URL(missing.URL), ingest.Options{})
	equal(t, "a server that is down is unavailable", errors.Is(err, ingest.ErrUnavailable), true)
}

func TestUploadReachesNothing(t *testing.T) {
	dir := writeFiles(t, map[string]string{"pet.yaml": petSchema})
	t.Chdir(dir)
	address, requests := site(t, map[string]string{"/pet.yaml": petSchema})
	options, local := ingest.Options{Refs: []string{dir, address}}, filepath.ToSlash(filepath.Join(dir, "pet.yaml"))
	for _, ref := range []string{"pet.yaml", local, "file://" + local, address + "/pet.yaml"} {
		text := referring(ref)
		for _, data := range [][]byte{[]byte(text), zipOf(t, map[string]string{"api.yaml": text})} {
			equal(t, ref+" is followed", followed(load(t, ingest.Upload("api", data), options)), false)
		}
	}
	equal(t, "requests", requests.Load(), 0)
	command := load(t, ingest.Upload("api", []byte("curl example.test -d @"+local)), options)
	equal(t, "what a command sends", sent(t, command), []string{"POST /"})
}

func TestZipAndBundleAreSelfContained(t *testing.T) {
	files := map[string]string{"shop/spec/api.yaml": referring("../common/pet.yaml"), "shop/common/pet.yaml": petSchema, "shop/README": "Hello"}
	zipped := load(t, ingest.Upload("shop.zip", zipOf(t, files)), ingest.Options{})
	equal(t, "followed in a zip", followed(zipped) && followed(reload(t, zipped)), true)

	dir := writeFiles(t, files)
	d := load(t, ingest.File(filepath.Join(dir, "shop/spec/api.yaml")), ingest.Options{})
	must(t, os.RemoveAll(dir))
	equal(t, "followed once the files are gone", followed(reload(t, d)), true)

	files["shop/spec/old.yaml"] = files["shop/spec/api.yaml"]
	_, err := ingest.Load(t.Context(), ingest.Upload("shop.zip", zipOf(t, files)), ingest.Options{})
	holds(t, fmt.Sprint(err), "several definitions (shop/spec/api.yaml, shop/spec/old.yaml)")
}
