package catalog

import (
	"net/url"
	"slices"
	"strings"
)

// Segment is the part of a path between two slashes.
type Segment struct {
	// Text is as defined: "repos", "{owner}" or "{sha}.{format}".
	Text string
	// Params names its placeholders. A literal segment has none.
	Params []string
}

// Route is the path that requests go to. Some definitions tell operations on
// one path apart with a "#fragment" or "?query", which is no part of it.
func (o *Operation) Route() string {
	if end := strings.IndexAny(o.Path, "#?"); end >= 0 {
		return o.Path[:end]
	}
	return o.Path
}

// Segments splits the route at its slashes, leaving out empty segments.
func (o *Operation) Segments() []Segment {
	var segments []Segment
	for text := range strings.SplitSeq(o.Route(), "/") {
		if text != "" {
			segments = append(segments, Segment{text, Placeholders(text)})
		}
	}
	return segments
}

// Placeholders lists the names that a template holds in braces, in order.
func Placeholders(template string) []string {
	var names []string
	for {
		_, name, rest, ok := cutPlaceholder(template)
		if !ok {
			return names
		}
		names, template = append(names, name), rest
	}
}

// Expand replaces each placeholder of a template with what fill gives for it.
func Expand(template string, fill func(name string) string) string {
	before, name, rest, ok := cutPlaceholder(template)
	if !ok {
		return template
	}
	return before + fill(name) + Expand(rest, fill)
}

// Shape is a template without the names of its placeholders, so that
// "/pets/{id}" and "/pets/{petId}" have the same.
func Shape(template string) string {
	return Expand(template, func(string) string { return "{}" })
}

func cutPlaceholder(template string) (before, name, after string, ok bool) {
	before, rest, opened := strings.Cut(template, "{")
	name, after, closed := strings.Cut(rest, "}")
	return before, name, after, opened && closed
}

// Match finds the operation that a request goes to, and the unescaped values of
// its path parameters. The path is as sent, without the base path. A literal
// segment beats a placeholder, from the left. The operation is nil if none fits.
func (c *Catalog) Match(method, path string) (*Operation, map[string]string) {
	if end := strings.IndexAny(path, "#?"); end >= 0 {
		path = path[:end]
	}
	var best *Operation
	var bestValues, bestRank []string
	for _, op := range c.Operations {
		if !strings.EqualFold(op.Method, method) {
			continue
		}
		values, ok := matchRoute(op.Route(), path)
		if !ok {
			continue
		}
		if rank := specificity(op, path); best == nil || slices.Compare(rank, bestRank) > 0 {
			best, bestValues, bestRank = op, values, rank
		}
	}
	if best == nil {
		return nil, nil
	}
	params := make(map[string]string, len(bestValues))
	for i, name := range Placeholders(best.Route()) {
		params[name] = Unescape(bestValues[i])
	}
	return best, params
}

// specificity orders the operations that fit a path: greater is better.
func specificity(op *Operation, path string) []string {
	var rank []string
	for _, segment := range op.Segments() {
		switch {
		case len(segment.Params) == 0:
			rank = append(rank, "literal")
		case Shape(segment.Text) != "{}":
			rank = append(rank, "in part")
		default:
			rank = append(rank, "")
		}
	}
	if strings.HasSuffix(op.Route(), "/") == strings.HasSuffix(path, "/") {
		rank = append(rank, "ends alike")
	}
	return rank
}

// matchRoute returns the values of the placeholders, if the path fits the route.
func matchRoute(route, path string) (values []string, ok bool) {
	route, path = strings.Trim(route, "/"), strings.Trim(path, "/")
	for more := true; more; {
		var template, text string
		var moreText bool
		template, route, more = strings.Cut(route, "/")
		text, path, moreText = strings.Cut(path, "/")
		if more != moreText {
			return nil, false
		}
		if values, ok = matchSegment(template, text, values); !ok {
			return nil, false
		}
	}
	return values, true
}

// matchSegment gives each placeholder the shortest value that lets the next
// literal follow, and the last one all that is left.
func matchSegment(template, text string, values []string) ([]string, bool) {
	before, _, rest, found := cutPlaceholder(template)
	if !found {
		return values, template == text || Unescape(template) == Unescape(text)
	}
	text, ok := strings.CutPrefix(text, before)
	if !ok || text == "" {
		return nil, false
	}
	next, _, _, more := cutPlaceholder(rest)
	if !more {
		value, ok := strings.CutSuffix(text, rest)
		return append(values, value), ok && value != ""
	}
	end := strings.Index(text[1:], next) + 1
	if end == 0 {
		return nil, false
	}
	return matchSegment(rest, text[end:], append(values, text[:end]))
}

// Unescape decodes percent escapes, and leaves text that is not validly escaped.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
