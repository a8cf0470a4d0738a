package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// Decode is the inverse of [Encode]: it reads a request as the operation's
// server would, with values typed by their schemas. pathValues are unescaped, as
// a catalog matches them. Nothing that may select an object is dropped: an
// undeclared parameter is kept, and a repeated one becomes a list.
func Decode(op *catalog.Operation, pathValues map[string]string, req *Request) (catalog.Input, error) {
	in := catalog.Input{Params: map[catalog.Key]any{}}
	for name, text := range pathValues {
		key := catalog.Key{In: catalog.InPath, Name: name}
		in.Params[key] = decodePath(cmp.Or(op.Param(key.In, name), undeclared(key)), text)
	}
	_, query, _ := strings.Cut(req.Target, "?")
	if err := decodeQuery(in, op, query); err != nil {
		return in, fmt.Errorf("query: %w", err)
	}
	cookies := parsePairs(strings.Join(req.Header.Values("Cookie"), ";"), ";", url.PathUnescape)
	cookies.claimAll(in, op, catalog.InCookie)
	decodeHeaders(in, op, req.Header)
	if len(req.Body) == 0 {
		return in, nil
	}
	var err error
	if in.MediaType, in.Body, err = decodeBody(op, req.Header.Get("Content-Type"), req.Body); err != nil {
		return in, fmt.Errorf("body as %s: %w", in.MediaType, err)
	}
	return in, nil
}

func decodePath(p *catalog.Param, text string) any {
	encoding, between := p.Encoding, delimiter(p.Style)
	switch p.Style {
	case "label":
		if text = strings.TrimPrefix(text, "."); p.Explode {
			between = "."
		}
	case "matrix":
		encoding.Style = "form"
		pairs := parsePairs(text, ";", unchanged)
		if value, ok := pairs.claim(p.Name, encoding, p.Schema, true); ok && len(pairs.fields) == 0 {
			return value
		}
		return text
	}
	return undelimit(encoding, p.Schema, text, between, verbatim)
}

func decodeQuery(in catalog.Input, op *catalog.Operation, query string) error {
	for _, p := range op.Params {
		if p.In != catalog.InQueryString || query == "" {
			continue
		}
		mediaType := cmp.Or(p.ContentType, formType)
		if catalog.MediaKindOf(mediaType) != catalog.Form {
			query = lenient(url.PathUnescape)(query)
		}
		value, err := decodeContent(mediaType, &catalog.Media{Schema: p.Schema}, []byte(query))
		in.Params[p.Key()] = value
		return err
	}
	pairs := parsePairs(query, "&", url.QueryUnescape)
	if fixed := fixedQuery(op); fixed != "" {
		pairs.remove(parsePairs(fixed, "&", url.QueryUnescape).fields)
	}
	pairs.claimAll(in, op, catalog.InQuery)
	return nil
}

func decodeHeaders(in catalog.Input, op *catalog.Operation, header http.Header) {
	for name, values := range header {
		key := catalog.Key{In: catalog.InHeader, Name: http.CanonicalHeaderKey(name)}
		p := undeclared(key)
		for _, declared := range op.Params {
			if declared.In == catalog.InHeader && strings.EqualFold(declared.Name, name) {
				p = declared
			}
		}
		if p.Schema == nil && (key.Name == "Accept" || key.Name == "Content-Type") || key.Name == "Cookie" {
			continue
		}
		in.Params[p.Key()] = undelimit(p.Encoding, p.Schema, strings.Join(values, ","), delimiter(p.Style), verbatim)
	}
}

// undelimit reads a value that was written as one piece of text.
func undelimit(encoding catalog.Encoding, s *schema.Schema, text, between string, unescape escaper) any {
	kind := s.Kind()
	if encoding.ContentType != "" {
		text = unescape(text)
		if value, err := decodeContent(encoding.ContentType, &catalog.Media{Schema: s}, []byte(text)); err == nil {
			return value
		}
		return text
	}
	if kind != schema.Array && kind != schema.Object {
		return typed(s, unescape(text))
	}
	if between != "," {
		// Other delimiters are themselves escaped on the way.
		text, unescape = unescape(text), verbatim
	}
	var parts []string
	if text != "" {
		parts = strings.Split(text, between)
	}
	if kind == schema.Array {
		items := make([]any, len(parts))
		for i, part := range parts {
			items[i] = unescape(part)
		}
		return typed(s, items)
	}
	members := map[string]any{}
	for i := 0; i < len(parts); i++ {
		name, value, ok := strings.Cut(parts[i], "=")
		if !encoding.Explode {
			if i++; i == len(parts) {
				return unescape(text)
			}
			name, value = parts[i-1], parts[i]
		} else if !ok {
			return unescape(text)
		}
		add(members, unescape(name), unescape(value))
	}
	return typed(s, members)
}

// typed gives text, and the text within lists and objects, its schema's type.
func typed(s *schema.Schema, value any) any {
	items, isList := value.([]any)
	if s.Kind() == schema.Array {
		if !isList {
			items, isList = []any{value}, true
		}
		s = schema.Flatten(s).Items
	}
	if isList {
		for i, item := range items {
			if text, ok := item.(string); ok {
				items[i] = typedText(s, text)
			} else {
				items[i] = typed(s, item)
			}
		}
		return items
	}
	switch value := value.(type) {
	case string:
		return typedText(s, value)
	case map[string]any:
		for name, member := range value {
			value[name] = typed(memberSchema(s, name), member)
		}
	}
	return value
}

func typedText(s *schema.Schema, text string) any {
	switch kind := s.Kind(); {
	case s == nil:
		return text
	case kind == schema.Object || kind == schema.Array:
		if value, err := ParseJSON([]byte(text)); err == nil {
			return value
		}
		return text
	default:
		return schema.Coerce(text, s)
	}
}

func memberSchema(s *schema.Schema, name string) *schema.Schema {
	flat := schema.Flatten(s)
	return cmp.Or(flat.Property(name), flat.AdditionalProperties)
}

// add sets a member, or makes a list of it if it is already there.
func add(members map[string]any, name string, value any) {
	if earlier, repeated := members[name]; !repeated {
		members[name] = value
	} else if items, ok := earlier.([]any); ok {
		members[name] = append(items, value)
	} else {
		members[name] = []any{earlier, value}
	}
}
