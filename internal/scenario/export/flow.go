package export

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"assay/internal/english"
	"assay/internal/scenario/ref"
)

// source is a value in an answer, which a later request may have taken from there.
type source struct {
	step   *step
	value  string
	number bool
	// field is its path in the body. It is nil for the last segment of the Location header.
	field ref.Path
}

// harvest notes the values in a step's answer. What was kept of it may be only its start.
func (e *exporter) harvest(s *step) {
	answer := s.exchange.Response
	if answer == nil || answer.Status/100 != 2 {
		return
	}
	var walk func(at ref.Path, r gjson.Result)
	walk = func(at ref.Path, r gjson.Result) {
		switch {
		case r.Type == gjson.String && r.Str != "":
			e.sources = append(e.sources, source{step: s, value: r.Str, field: at})
		case r.Type == gjson.Number:
			e.sources = append(e.sources, source{step: s, value: r.Raw, field: at, number: true})
		case r.Type == gjson.JSON:
			i := 0
			r.ForEach(func(key, item gjson.Result) bool {
				name := key.Str
				if r.IsArray() {
					name = strconv.Itoa(i)
				}
				i++
				walk(append(slices.Clip(at), name), item)
				return true
			})
		}
	}
	walk(ref.Path{}, gjson.Parse(answer.Body))
	if location, err := url.Parse(answer.Header.Get("Location")); err == nil && location.Path != "" {
		e.sources = append(e.sources, source{step: s, value: path.Base(location.Path)})
	}
}

func (s *source) reference() string { return "${" + s.expression() + "}" }

func (s *source) expression() string {
	if s.field == nil {
		return s.step.id() + ".headers.Location | regex '([^/]+)/?$'"
	}
	return slices.Concat(ref.Path{s.step.id(), "json"}, s.field).String()
}

// typed is reference for a place that had a number, or else text.
func (s *source) typed(number bool) string {
	switch {
	case number == s.number:
		return s.reference()
	case number:
		return "${" + s.expression() + " | number}"
	default:
		return "${" + s.expression() + " | text}"
	}
}

func (s *source) name() string {
	if len(s.field) == 0 {
		return "id"
	}
	return s.field[len(s.field)-1]
}

// identifies reports whether a field or parameter is named like one that picks out an object.
func identifies(name string) bool {
	words := english.Words(name)
	return len(words) > 0 && slices.Contains([]string{"id", "ids", "uuid", "uid", "key", "number", "index", "slug"}, words[len(words)-1])
}

// origin finds the answer that a value came from. Parent is the path before it,
// if it is in a path. Elsewhere, a short value may be the same by chance, so it
// counts only between names of identities; and what a request made up itself is not from an answer.
func (e *exporter) origin(value, name, parent string) *source {
	const distinctive = 8
	var best *source
	var bestScore int
	for i := range e.sources {
		s := &e.sources[i]
		if s.value != value {
			continue
		}
		echoed := strings.Contains(s.step.exchange.Request.Body, value)
		if parent == "" && (!identifies(name) || !identifies(s.name())) && (len(value) < distinctive || echoed) {
			continue
		}
		if score := e.fit(s, name, parent); best == nil || score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}

// fit ranks the sources that have the same value, such as a parent and a child that both have the id 1.
func (e *exporter) fit(s *source, name, parent string) int {
	sent, _, _ := strings.Cut(e.relative(s.step.exchange.Request.URL), "?")
	words, noun := english.Words(name), nounOf(s.step.exchange.Operation)
	score := -len(s.field)
	for weight, holds := range map[int]bool{
		1000: parent != "" && strings.TrimSuffix(sent, "/") == parent,
		400:  len(words) > 0 && len(words[0]) > 2 && strings.HasPrefix(noun, strings.TrimSuffix(words[0], "y")),
		200:  slices.Equal(english.Words(s.name()), words),
		100:  identifies(s.name()),
		50:   s.field != nil,
	} {
		if holds {
			score += weight
		}
	}
	return score
}
