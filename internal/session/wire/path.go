package wire

import (
	"fmt"
	"strings"

	"assay/internal/catalog"
)

// splitTemplate divides a defined path from the query written into it. A
// fragment, which some definitions add to tell two operations on one path
// apart, is never sent.
func splitTemplate(defined string) (path, query string) {
	defined, _, _ = strings.Cut(defined, "#")
	path, query, _ = strings.Cut(defined, "?")
	return path, query
}

// fill replaces the placeholders of a template.
func fill(template string, op *catalog.Operation, in catalog.Input, write func(*catalog.Param, any) (string, error)) (string, error) {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return out.String() + EscapeTarget(template), nil
		}
		key := catalog.Key{In: catalog.InPath, Name: name}
		value, ok := in.Params[key]
		if !ok {
			if value, ok = in.Params[catalog.Key{In: catalog.InQuery, Name: name}]; !ok {
				return "", fmt.Errorf("path parameter %q has no value, so the request %w", name, ErrUnsendable)
			}
		}
		p := op.Param(key.In, key.Name)
		if p == nil {
			p = undeclared(key)
		}
		text, err := write(p, value)
		if err != nil {
			return "", fmt.Errorf("path parameter %q: %w", name, err)
		}
		out.WriteString(EscapeTarget(before))
		out.WriteString(text)
		template = after
	}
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
	for segment := range strings.SplitSeq(text, "/") {
		if segment == "" || segment == "." || segment == ".." {
			return "", fmt.Errorf("%q %w, as it would name another path", text, ErrUnsendable)
		}
	}
	return text, nil
}

// hasPair reports whether a query has a pair with this name.
func hasPair(query, name string) bool {
	return query != "" && strings.Contains("&"+query, "&"+escape(name)+"=")
}
