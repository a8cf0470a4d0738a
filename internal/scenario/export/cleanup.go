package export

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/scenario/ref"
	"assay/internal/schema"
)

// cleanUp deletes what a step creates, as its Location or its id names it. A step
// that is to succeed once the fault is fixed has only the definition to go by.
func (e *exporter) cleanUp(s *step, definition *catalog.Catalog, toSucceed bool) {
	if s.exchange.Request.Method != http.MethodPost {
		return
	}
	var path string
	switch answer := s.exchange.Response; {
	case answer != nil && answer.Status/100 == 2:
		path = e.created(s, definition)
	case toSucceed && definition != nil:
		path = e.promised(s, definition)
	}
	if path == "" {
		return
	}
	s.Cleanup = []*step{{HTTP: flow(map[string]any{"delete": path, "schema": false})}}
	if s.As != "anonymous" && s.As != "forged" {
		s.Cleanup[0].As = s.As
	}
}

// created returns the path of the object that a step's answer names, if it can be deleted.
func (e *exporter) created(s *step, definition *catalog.Catalog) string {
	answer := s.exchange.Response
	can := func(path string) bool {
		if definition == nil {
			return answer.Status == http.StatusCreated
		}
		op, _ := definition.Match(http.MethodDelete, path)
		return op != nil
	}
	if location := answer.Header.Get("Location"); location != "" && answer.Status == http.StatusCreated && can(e.relative(location)) {
		return "${" + s.id() + ".headers.Location}"
	}
	for _, field := range idFields(s) {
		i := slices.IndexFunc(e.sources, func(from source) bool { return from.step == s && slices.Equal(from.field, field) })
		if i >= 0 && can(member(e.relative(s.exchange.Request.URL), e.sources[i].value)) {
			return member(s.path, e.sources[i].reference())
		}
	}
	return ""
}

// promised is created for a step that has yet to succeed.
func (e *exporter) promised(s *step, definition *catalog.Catalog) string {
	op, err := definition.Find(s.exchange.Operation)
	remove, _ := definition.Match(http.MethodDelete, member(e.relative(s.exchange.Request.URL), "0"))
	if err != nil || remove == nil || op.Response(http.StatusCreated) == nil {
		return ""
	}
	for _, media := range op.Response(http.StatusCreated).Content {
		for _, field := range idFields(s) {
			if declares(media.Schema, field) {
				return member(s.path, (&source{step: s, field: field}).reference())
			}
		}
	}
	return ""
}

func declares(s *schema.Schema, field ref.Path) bool {
	if s == nil || len(field) == 0 {
		return s != nil
	}
	return declares(schema.Flatten(s).Property(field[0]), field[1:])
}

// idFields lists where an answer may give the id of the object itself. Any
// other id, such as that of its owner, must never reach a delete.
func idFields(s *step) []ref.Path {
	noun := english.Singular(nounOf(s.exchange.Operation))
	return []ref.Path{{"id"}, {noun + "Id"}, {noun + "_id"}, {"data", "id"}, {"result", "id"}, {noun, "id"}}
}

// member returns the path of one object of the collection at an address.
func member(address, id string) string {
	collection, _, _ := strings.Cut(address, "?")
	return strings.TrimSuffix(collection, "/") + "/" + id
}
