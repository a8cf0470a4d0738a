package wire

import (
	"bytes"
	"cmp"
	"mime/multipart"
	"net/textproto"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

const (
	jsonType   = "application/json"
	formType   = "application/x-www-form-urlencoded"
	binaryType = "application/octet-stream"
)

// EncodeBody serialises a body, and returns the Content-Type to send with it.
// The media gives field encodings and XML names, and may be nil.
func EncodeBody(mediaType string, media *catalog.Media, value any) (body []byte, contentType string, err error) {
	if media == nil {
		media = &catalog.Media{}
	}
	if !concrete(mediaType) {
		mediaType = narrow(mediaType, value)
	}
	switch value := value.(type) {
	case catalog.Verbatim:
		return value, mediaType, nil
	case schema.File:
		return value.Data, mediaType, nil
	}
	members, isObject := value.(map[string]any)
	items, isList := value.([]any)
	switch kind := catalog.MediaKindOf(mediaType); {
	case isList && lineDelimited(mediaType):
		body, err = encodeLines(items)
	case kind == catalog.JSON:
		body, err = JSON(value)
	case kind == catalog.Form && isObject:
		body, err = encodeForm(media, members)
	case kind == catalog.Multipart && isObject:
		return encodeMultipart(mediaType, media, members)
	case kind == catalog.XML && (isObject || isList):
		body, err = encodeXML(media.Schema, value)
	default:
		// YAML takes this way too, since JSON is YAML.
		body = []byte(Text(value))
	}
	return body, mediaType, err
}

func concrete(mediaType string) bool { return mediaType != "" && !strings.Contains(mediaType, "*") }

// narrow picks a type within a range such as "*/*" or "image/*".
func narrow(mediaRange string, value any) string {
	file, isFile := value.(schema.File)
	family, _, _ := strings.Cut(mediaRange, "/")
	switch {
	case isFile && concrete(file.ContentType) && (family == "*" || strings.HasPrefix(file.ContentType, family)):
		return file.ContentType
	case family == "text":
		return "text/plain"
	case family == "image":
		return "image/png"
	case family == "multipart":
		return "multipart/form-data"
	case isFile:
		return binaryType
	default:
		return jsonType
	}
}

func lineDelimited(mediaType string) bool {
	return strings.Contains(mediaType, "ndjson") || strings.Contains(mediaType, "jsonl")
}

func encodeLines(items []any) (body []byte, err error) {
	for _, item := range items {
		if body, err = appendJSON(body, item); err != nil {
			return nil, err
		}
		body = append(body, '\n')
	}
	return body, nil
}

func encodeForm(media *catalog.Media, members map[string]any) (body []byte, err error) {
	var pairs []string
	for _, name := range schema.Names(members) {
		encoding, value := media.Fields[name], members[name]
		if _, isObject := value.(map[string]any); isObject && encoding.Style == "" {
			encoding.ContentType = cmp.Or(encoding.ContentType, jsonType)
		}
		if pairs, err = appendPairs(pairs, name, encoding, value, queryEscaper(encoding)); err != nil {
			return nil, err
		}
	}
	return []byte(strings.Join(pairs, "&")), nil
}

// part is one part of a multipart body.
type part struct {
	name, filename, contentType string
	data                        []byte
}

func encodeMultipart(mediaType string, media *catalog.Media, members map[string]any) ([]byte, string, error) {
	var parts []part
	for _, name := range schema.Names(members) {
		more, err := partsOf(name, media.Fields[name], members[name])
		if err != nil {
			return nil, "", err
		}
		parts = append(parts, more...)
	}
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	if err := writer.SetBoundary(boundaryFor(parts)); err != nil {
		return nil, "", err
	}
	for _, p := range parts {
		w, err := writer.CreatePart(p.header())
		if err != nil {
			return nil, "", err
		}
		_, _ = w.Write(p.data) // a buffer takes everything
	}
	err := writer.Close()
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return body.Bytes(), mediaType + "; boundary=" + writer.Boundary(), err
}

func partsOf(name string, encoding catalog.Encoding, value any) ([]part, error) {
	// An encoding may list several types, of which any will do.
	contentType, _, _ := strings.Cut(encoding.ContentType, ",")
	if file, ok := value.(schema.File); ok {
		if contentType == "" || file.ContentType != "" && strings.Contains(encoding.ContentType, file.ContentType) {
			contentType = cmp.Or(file.ContentType, binaryType)
		} else if !concrete(contentType) {
			contentType = narrow(contentType, file)
		}
		return []part{{name, cmp.Or(file.Name, "file"), contentType, file.Data}}, nil
	}
	var parts []part
	items, isList := value.([]any)
	_, isObject := value.(map[string]any)
	switch {
	case isList && (holdsFile(items) || exploded(encoding) && encoding.Style != "deepObject" && !IsJSON(contentType)):
		for _, item := range items {
			more, err := partsOf(name, catalog.Encoding{ContentType: encoding.ContentType}, item)
			if err != nil {
				return nil, err
			}
			parts = append(parts, more...)
		}
	case contentType != "" || isObject && encoding.Style == "":
		data, contentType, err := EncodeBody(contentType, nil, value)
		return []part{{name: name, contentType: contentType, data: data}}, err
	default:
		for _, f := range spread(name, encoding, value, verbatim) {
			parts = append(parts, part{name: f.name, data: []byte(f.text)})
		}
	}
	return parts, nil
}

func holdsFile(items []any) bool {
	for _, item := range items {
		if _, ok := item.(schema.File); ok {
			return true
		}
	}
	return false
}

func (p part) header() textproto.MIMEHeader {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", "%0D", "\n", "%0A").Replace
	disposition := `form-data; name="` + quote(p.name) + `"`
	if p.filename != "" {
		disposition += `; filename="` + quote(p.filename) + `"`
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if p.contentType != "" {
		header.Set("Content-Type", quote(p.contentType))
	}
	return header
}

// boundaryFor returns a boundary that no part holds, the same for the same parts.
func boundaryFor(parts []part) string {
	for n := 0; ; n++ {
		boundary := "assay-boundary-" + strconv.Itoa(n)
		if !slices.ContainsFunc(parts, func(p part) bool { return bytes.Contains(p.data, []byte(boundary)) }) {
			return boundary
		}
	}
}
