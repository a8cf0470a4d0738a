package ingest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"regexp"
)

// bundle is all that a catalog is built from.
type bundle struct {
	Origin string `json:"origin,omitempty"`
	// Files are those of an OpenAPI definition, the main one first.
	Files []file `json:"files,omitempty"`
}

// file is one document, or the reason why it could not be had.
type file struct {
	URI     string `json:"uri"`
	Name    string `json:"name,omitempty"`
	Text    string `json:"text,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// Bundle packs the definition and all that it refers to, without the
// credentials found in them, for [Stored]. The same input gives the same bytes.
func (d *Definition) Bundle() ([]byte, error) {
	clean := bundle{Origin: d.bundle.Origin}
	userinfo := regexp.MustCompile(`://[^\s/:@"'\\]+:[^\s/@"'\\]+@`)
	for _, f := range d.bundle.Files {
		f.Text = userinfo.ReplaceAllLiteralString(f.Text, "://")
		clean.Files = append(clean.Files, f)
	}
	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(compressor).Encode(clean); err != nil {
		return nil, err
	}
	err = compressor.Close()
	return packed.Bytes(), err
}

func unpack(packed []byte) (*bundle, error) {
	var b bundle
	decompressor, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		err = json.NewDecoder(decompressor).Decode(&b)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w): load the definition again", err)
	}
	return &b, nil
}
