package openapi

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// markInferred keeps the guesses in an exported definition from becoming promises.
// A schema that the user has since moved to the components is their own.
func markInferred(op *catalog.Operation) {
	op.Inferred = true
	params := op.Params
	var content []*catalog.Media
	if op.Body != nil {
		content = op.Body.Content
	}
	for _, response := range op.Responses {
		params, content = slices.Concat(params, response.Headers), slices.Concat(content, response.Content)
	}
	for _, p := range params {
		markSchema(p.Schema)
	}
	for _, media := range content {
		markSchema(media.Schema)
	}
}

func markSchema(s *schema.Schema) {
	if s == nil || s.Inferred || s.Name != "" {
		return
	}
	s.Inferred = true
	markSchema(s.Items)
	markSchema(s.AdditionalProperties)
	for _, property := range s.Properties {
		markSchema(property.Schema)
	}
}
