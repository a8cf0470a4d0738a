package openapi

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// This file holds what OpenAPI 2 says in another way than OpenAPI 3.

const (
	urlencodedForm = "application/x-www-form-urlencoded"
	multipartForm  = "multipart/form-data"
)

// swaggerBody makes a body of the "body" or "formData" parameters.
func (r *reader) swaggerBody(declared []place, consumes []string) *catalog.Body {
	var fields []place
	for _, at := range declared {
		switch strings.ToLower(at.text("in")) {
		case "formdata":
			fields = append(fields, at)
		case "body":
			if len(consumes) == 0 {
				consumes = []string{"application/json"}
			}
			s, examples := r.schema(at.get("schema")), r.examples(at)
			body := &catalog.Body{Required: at.flag("required")}
			for _, mediaType := range consumes {
				body.Content = append(body.Content, &catalog.Media{Type: mediaType, Schema: s, Examples: slices.Clone(examples)})
			}
			body.Content = sendable(body.Content)
			return body
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return r.swaggerForm(fields, consumes)
}

func (r *reader) swaggerForm(fields []place, consumes []string) *catalog.Body {
	form := &schema.Schema{Types: schema.Object, Source: fields[0].source()}
	encodings := map[string]catalog.Encoding{}
	hasFile := false
	for _, at := range fields {
		name := at.text("name")
		form.Properties = append(form.Properties, schema.Property{Name: name, Schema: r.schema(at.get("schema").or(at))})
		if at.flag("required") {
			form.Required = append(form.Required, name)
		}
		if at.text("type") == "array" && at.get("items").text("type") != "file" {
			encodings[name] = swaggerEncoding(at, catalog.InQuery)
		}
		hasFile = hasFile || at.text("type") == "file" || at.get("items").text("type") == "file"
	}
	body := &catalog.Body{Required: len(form.Required) > 0}
	for _, mediaType := range formTypes(consumes, hasFile) {
		body.Content = append(body.Content, &catalog.Media{Type: mediaType, Schema: form, Fields: encodings})
	}
	return body
}

// formTypes keeps the media types that can carry a form, or else supplies one.
func formTypes(consumes []string, hasFile bool) []string {
	types := slices.DeleteFunc(slices.Clone(consumes), func(mediaType string) bool {
		kind := catalog.MediaKindOf(mediaType)
		return kind != catalog.Multipart && (kind != catalog.Form || hasFile)
	})
	switch {
	case len(types) > 0:
		return types
	case hasFile:
		return []string{multipartForm}
	}
	return []string{urlencodedForm}
}

func swaggerEncoding(at place, in catalog.Place) catalog.Encoding {
	e := catalog.DefaultEncoding(in)
	if at.text("type") != "array" {
		return e
	}
	e.Explode = false
	switch at.text("collectionFormat") {
	case "multi":
		e.Explode = in == catalog.InQuery
	case "ssv":
		e.Style = "spaceDelimited"
	case "tsv":
		e.Style = "tabDelimited"
	case "pipes":
		e.Style = "pipeDelimited"
	}
	return e
}

// swaggerContent describes the body of an answer. A definition that lists no
// media type promises none, so any other than JSON passes unchecked.
func (r *reader) swaggerContent(response place, produces []string) []*catalog.Media {
	if !response.has("schema") {
		return nil
	}
	s := r.schema(response.get("schema"))
	describe := func(mediaType string) *catalog.Media {
		media := &catalog.Media{Type: mediaType, Schema: s}
		if example := response.get("examples").get(mediaType).Value(); example != nil {
			media.Examples = []any{example}
			parseTextExamples(media)
		}
		return media
	}
	if len(produces) == 0 {
		return []*catalog.Media{describe("application/json"), {Type: "*/*"}}
	}
	content := make([]*catalog.Media, len(produces))
	for i, mediaType := range produces {
		content[i] = describe(mediaType)
	}
	return content
}

// swaggerServers joins "schemes", "host" and "basePath".
func (r *reader) swaggerServers() []string {
	host, basePath := strings.TrimRight(r.root.text("host"), "/"), "/"+strings.Trim(r.root.text("basePath"), "/")
	if host == "" {
		return []string{r.absolute(basePath)}
	}
	if strings.Contains(host, "://") {
		return []string{r.absolute(host + basePath)}
	}
	var servers []string
	for _, scheme := range r.root.get("schemes").texts() {
		if scheme == "http" || scheme == "https" {
			servers = append(servers, r.absolute(scheme+"://"+host+basePath))
		}
	}
	if len(servers) == 0 {
		return []string{r.absolute("//" + host + basePath)}
	}
	return servers
}
