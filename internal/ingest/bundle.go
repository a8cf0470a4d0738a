package ingest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"assay/internal/ingest/openapi"
	"assay/internal/ingest/tree"
	"assay/internal/secret"
)

// bundle is all that a catalog is built from again.
type bundle struct {
	Origin string `json:"origin,omitempty"`
	// Files are those of an OpenAPI definition, the main one first. A catalog that
	// was inferred is kept as the OpenAPI definition that it exports.
	Files   []file   `json:"files"`
	Samples *samples `json:"samples,omitempty"`
}

// file is one document, or the reason why it could not be had.
type file struct {
	URI     string `json:"uri"`
	Name    string `json:"name,omitempty"`
	Text    string `json:"text,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// OpenAPI writes the catalog as OpenAPI 3.1 in JSON, without credentials.
func (d *Definition) OpenAPI() ([]byte, error) {
	text, err := openapi.Write(d.Catalog)
	return []byte(withoutCredentials(string(text))), err
}

// Bundle packs the definition and all that it refers to, without the
// credentials found in them, for [Stored]. The same input gives the same bytes.
func (d *Definition) Bundle() ([]byte, error) {
	b := bundle{Origin: d.Origin, Samples: samplesOf(d.Catalog)}
	for _, f := range d.files {
		f.Text = withoutCredentials(f.Text)
		b.Files = append(b.Files, f)
	}
	if len(b.Files) == 0 {
		text, err := d.OpenAPI()
		if err != nil {
			return nil, err
		}
		b.Files = []file{{URI: archiveURI("inferred").String(), Name: d.Source, Text: string(text)}}
	}
	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(compressor).Encode(b); err != nil {
		return nil, err
	}
	err = compressor.Close()
	return packed.Bytes(), err
}

// withoutCredentials blanks the passwords in a document's URLs and the words that
// are tokens by their look, in a way that keeps JSON and YAML valid.
func withoutCredentials(text string) string {
	const shortestToken = 20
	text = regexp.MustCompile(`://[^\s/:@"'\\]+:[^\s/@"'\\]+@`).ReplaceAllLiteralString(text, "://")
	var replacements []string
	endsWord := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		if len(word) >= shortestToken && strings.ContainsAny(word, "0123456789") && secret.Looks(word) {
			replacements = append(replacements, word, "masked")
		}
	}
	if len(replacements) == 0 {
		return text
	}
	return strings.NewReplacer(replacements...).Replace(text)
}

func restore(packed []byte) (*Definition, error) {
	b, err := unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w): load the definition again", err)
	}
	stored := make(map[string]file, len(b.Files))
	for _, f := range b.Files {
		stored[f.URI] = f
	}
	root, err := tree.Parse(b.Files[0].Text)
	if err != nil {
		return nil, err
	}
	d, err := readOpenAPI(b.Files[0], root, func(uri string) file {
		if f, ok := stored[uri]; ok {
			return f
		}
		return file{URI: uri, Problem: "it was not stored with the definition"}
	})
	if err != nil {
		return nil, err
	}
	if d.Origin = b.Origin; b.Samples != nil {
		b.Samples.restore(d.Catalog)
	}
	return d, nil
}

func unpack(packed []byte) (*bundle, error) {
	decompressor, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	var b bundle
	decoder := json.NewDecoder(decompressor)
	decoder.UseNumber()
	if err := decoder.Decode(&b); err != nil {
		return nil, err
	}
	if len(b.Files) == 0 {
		return nil, errors.New("it holds no file")
	}
	return &b, nil
}
