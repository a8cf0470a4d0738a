package wire

import (
	"cmp"
	"fmt"
	"strings"

	"assay/internal/catalog"
)

// fixedQuery is the query that some definitions write into a path.
func fixedQuery(op *catalog.Operation) string {
	defined, _, _ := strings.Cut(op.Path, "#")
	_, query, _ := strings.Cut(defined, "?")
	return query
}

// fill replaces the placeholders of a template.
func fill(template string, op *catalog.Operation, in catalog.Input, write func(*catalog.Param, any) (string, error)) (string, error) {
	var failure error
	filled := catalog.Expand(template, func(name string) string {
		key := catalog.Key{In: catalog.InPath, Name: name}
		value, ok := in.Params[key]
		if !ok {
			value, ok = in.Params[catalog.Key{In: catalog.InQuery, Name: name}]
		}
		text, err := write(cmp.Or(op.Param(key.In, name), undeclared(key)), value)
		if !ok {
			err = fmt.Errorf("with no value, the request %w", ErrUnsendable)
		}
		if err != nil && failure == nil {
			failure = fmt.Errorf("path parameter %q: %w", name, err)
		}
		return text
	})
	return EscapeTarget(filled), failure
}

func fixedQueryValue(_ *catalog.Param, value any) (string, error) {
	return escape(Text(value)), nil
}

// pathValue writes a value so that it cannot reach another route: it is never
// empty or a dot segment, and its slashes are escaped unless they are wanted.
func pathValue(p *catalog.Param, value any) (string, error) {
	escaper := escapeSegment
	if _, ok := value.(Segments); ok || p.AllowReserved {
		escaper = escapeSegments
	}
	value, err := asContent(p.Encoding, value)
	if err != nil {
		return "", err
	}
	var text string
	switch p.Style {
	case "label":
		text = "." + join(value, p.Explode, ".", escaper)
	case "matrix":
		pairs, _ := appendPairs(nil, p.Name, catalog.Encoding{Style: "form", Explode: p.Explode}, value, escapeSegment)
		text = ";" + strings.TrimSuffix(strings.Join(pairs, ";"), "=")
	default:
		text = delimited(p.Encoding, value, escaper)
	}
	if strays(text) {
		return "", fmt.Errorf("%q %w, as it would name another path", text, ErrUnsendable)
	}
	return text, nil
}

// Strays reports whether a value may lead to another path than the one that it is put in.
func Strays(value any) bool { return strays(Text(value)) }

// strays reports whether a server may read a written value as a step to another
// path. Many unescape slashes before they resolve dot segments.
func strays(text string) bool {
	raw := "/" + text + "/"
	plain := strings.ReplaceAll(raw, "%2F", "/")
	return strings.Contains(raw, "//") || strings.Trim(plain, "/;") == "" || strings.Contains(plain, "/./") || strings.Contains(plain, "/../")
}

// hasPair reports whether a query has a pair with this name.
func hasPair(query, name string) bool {
	return query != "" && strings.Contains("&"+query, "&"+escape(name)+"=")
}
