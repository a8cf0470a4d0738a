package catalog

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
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

// Braced writes the parameters of a path as OpenAPI does, where it has them as a
// router or a manual would: "/:id", "/<id>", "/<int:id>", "/[id]" or "/{id:[0-9]+}".
func Braced(path string) string {
	if !strings.ContainsAny(path, ":<[") {
		return path
	}
	return otherPlaceholder().ReplaceAllString(path, "$1{$2$3$4$5}")
}

var otherPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	const name = `([A-Za-z_][\w-]*)`
	return regexp.MustCompile(`(/)(?::` + name + `|\[` + name + `\])|<(?:\w+:)?` + name + `>|\{` + name + `: *[\[\\.(](?:[^{}]|\{[\d,]+\})*\}`)
})

// Unescape decodes percent escapes, and leaves text that is not validly escaped.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
