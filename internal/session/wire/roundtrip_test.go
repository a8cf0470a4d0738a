package wire_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/property"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// draw makes a schema and a value of it, nested up to a depth, with text from a generator.
func draw(t *rapid.T, text *rapid.Generator[string], depth int) (*schema.Schema, any) {
	switch kind := rapid.IntRange(0, 2+2*min(depth, 1)).Draw(t, "kind"); kind {
	case 0:
		return &schema.Schema{Types: schema.String}, text.Draw(t, "text")
	case 1:
		return &schema.Schema{Types: schema.Integer}, json.Number(strconv.FormatInt(rapid.Int64().Draw(t, "integer"), 10))
	case 2:
		return &schema.Schema{Types: schema.Boolean}, rapid.Bool().Draw(t, "boolean")
	case 3:
		return &schema.Schema{Types: schema.Array, Items: &schema.Schema{Types: schema.String}}, rapid.SliceOfN(text.AsAny(), 1, 3).Draw(t, "items")
	default:
		return drawObject(t, text, depth-1)
	}
}

func drawObject(t *rapid.T, text *rapid.Generator[string], depth int) (*schema.Schema, object) {
	s, value := &schema.Schema{Types: schema.Object}, object{}
	for _, name := range []string{"a", "b", "d"}[:rapid.IntRange(1, 3).Draw(t, "members")] {
		property := schema.Property{Name: name}
		property.Schema, value[name] = draw(t, text, depth)
		s.Properties = append(s.Properties, property)
	}
	return s, value
}

func roundTrip(t *rapid.T, op *catalog.Operation, in catalog.Input) {
	req, err := wire.Encode(op, in)
	if err != nil {
		t.Fatal(err)
	}
	if address, err := url.Parse(req.Target); err != nil || address.RequestURI() != req.Target {
		t.Fatalf("%q would not be sent as it is: %v", req.Target, err)
	}
	if again, _ := wire.Encode(op, in); !cmp.Equal(req, again) {
		t.Fatalf("two encodings differ: %s", cmp.Diff(req, again))
	}
	matched, pathValues := (&catalog.Catalog{Operations: []*catalog.Operation{op}}).Match(op.Method, req.Target)
	if matched != op {
		t.Fatalf("%q left its route", req.Target)
	}
	back, err := wire.Decode(op, pathValues, req)
	if diff := cmp.Diff(in, back); err != nil || diff != "" {
		t.Fatalf("%s %v %q: %v\n%s", req.Target, req.Header, req.Body, err, diff)
	}
}

func TestParametersRoundTrip(t *testing.T) {
	// Where a style cannot escape its own delimiter, the text has none.
	anything, word := rapid.StringN(1, 8, -1), rapid.StringMatching(`[a-z][a-zé/%&?#+"]{0,5}`)
	for _, test := range []struct {
		in     catalog.Place
		styles string
		text   *rapid.Generator[string]
		depth  int
	}{
		{catalog.InPath, "simple label matrix", word, 1},
		{catalog.InQuery, "form", anything, 1},
		{catalog.InQuery, "spaceDelimited pipeDelimited tabDelimited", word, 1},
		{catalog.InQuery, "deepObject application/json", anything, 3},
		{catalog.InQueryString, "application/json", anything, 3},
		{catalog.InHeader, "simple application/json", word, 1},
		{catalog.InCookie, "form application/json", anything, 1},
	} {
		for style := range strings.FieldsSeq(test.styles) {
			t.Run(string(test.in)+" "+style, rapid.MakeCheck(func(t *rapid.T) {
				encoding := catalog.Encoding{Style: style, Explode: rapid.Bool().Draw(t, "explode")}
				if strings.Contains(style, "/") {
					encoding = catalog.Encoding{ContentType: style}
				}
				s, value := draw(t, test.text, test.depth)
				op, in := withParam(test.in, encoding, s, value)
				roundTrip(t, op, in)
			}))
		}
	}
}

func TestBodiesRoundTrip(t *testing.T) {
	for mediaType, text := range map[string]*rapid.Generator[string]{
		"application/vnd.pet+json": rapid.String(), "application/x-www-form-urlencoded": rapid.String(), "multipart/form-data": rapid.String(),
		"application/xml": rapid.StringMatching(`[ -~é\n]{0,8}`),
	} {
		t.Run(mediaType, rapid.MakeCheck(func(t *rapid.T) {
			s, value := drawObject(t, text, 2)
			if mediaType == "multipart/form-data" {
				value["file"] = schema.File{Name: "a b.bin", ContentType: "image/png", Data: rapid.SliceOfN(rapid.Byte(), 1, 64).Draw(t, "data")}
			}
			op := &catalog.Operation{Method: "POST", Path: "/", Body: &catalog.Body{Content: []*catalog.Media{{Type: mediaType, Schema: s}}}}
			roundTrip(t, op, catalog.Input{Params: map[catalog.Key]any{}, MediaType: mediaType, Body: value})
		}))
	}
}

func TestParseJSONAgreesWithTheStandardLibrary(t *testing.T) {
	piece := rapid.SampledFrom([]string{"{", "}", "[", "]", ",", ":", `"a"`, `"a":`, `"\u00e9\n"`, "1e400", "-0.50", "null", "true", " "})
	property.Check(t, func(t *rapid.T) {
		data := []byte(strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "pieces"), ""))
		got, err := wire.ParseJSON(data)
		if (err == nil) != json.Valid(data) {
			t.Fatalf("%s: %v", data, err)
		}
		var expected any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err == nil && (decoder.Decode(&expected) != nil || !cmp.Equal(got, expected)) {
			t.Fatalf("%s gave %#v", data, got)
		}
	})
}
