package report

import (
	"io"
	"slices"

	"assay/internal/catalog"
	"assay/internal/secret"
)

type inspected struct {
	Format     string               `json:"format"`
	Title      string               `json:"title"`
	Version    string               `json:"version,omitempty"`
	BaseURL    string               `json:"base_url"`
	Servers    []string             `json:"servers"`
	Schemes    []inspectedScheme    `json:"security_schemes"`
	Found      []string             `json:"credentials_found,omitempty"`
	Operations []inspectedOperation `json:"operations"`
	Requests   []catalog.Request    `json:"requests,omitempty"`
	Warnings   []string             `json:"warnings"`
}

type inspectedScheme struct {
	Name      string             `json:"name"`
	Kind      catalog.SchemeKind `json:"kind"`
	In        catalog.Place      `json:"in,omitempty"`
	Parameter string             `json:"parameter,omitempty"`
}

type inspectedOperation struct {
	Operation      string           `json:"operation"`
	ID             string           `json:"id,omitempty"`
	Summary        string           `json:"summary,omitempty"`
	Tags           []string         `json:"tags,omitempty"`
	Source         string           `json:"source"`
	RequiredFields []string         `json:"required_fields"`
	Parameters     []inspectedParam `json:"parameters,omitempty"`
	BodyTypes      []string         `json:"body_types,omitempty"`
	Statuses       []string         `json:"statuses,omitempty"`
	Feeds          []string         `json:"feeds,omitempty"`
	Protected      bool             `json:"protected"`
	Recorded       int              `json:"recorded,omitempty"`
	Deprecated     bool             `json:"deprecated,omitempty"`
	Inferred       bool             `json:"inferred,omitempty"`
	Flaw           string           `json:"flaw,omitempty"`
}

type inspectedParam struct {
	Name     string        `json:"name"`
	In       catalog.Place `json:"in"`
	Required bool          `json:"required"`
}

// CatalogJSON writes what was understood of a definition. It holds no recorded value.
func CatalogJSON(w io.Writer, c *catalog.Catalog) error {
	out := inspected{
		Format: c.Format, Title: c.Title, Version: c.Version, Servers: listOf(pluck(c.Servers, secret.MaskPath)), Warnings: listOf(c.Warnings),
		Found: pluck(c.Credentials, catalog.Credential.String), Requests: c.Requests,
		Schemes: []inspectedScheme{}, Operations: []inspectedOperation{},
	}
	if len(c.Servers) > 0 {
		out.BaseURL = out.Servers[0]
	}
	for _, scheme := range c.Schemes {
		out.Schemes = append(out.Schemes, inspectedScheme{scheme.Name, scheme.Kind, scheme.In, scheme.Param})
	}
	for _, op := range c.Operations {
		out.Operations = append(out.Operations, inspectOperation(op))
	}
	return WriteJSON(w, out)
}

func inspectOperation(op *catalog.Operation) inspectedOperation {
	out := inspectedOperation{
		Operation: op.Name(), ID: op.ID, Summary: op.Summary, Tags: op.Tags, Source: op.Source,
		RequiredFields: listOf(op.RequiredFields()), Protected: op.NeedsCredentials(), Recorded: len(op.Recorded),
		Deprecated: op.Deprecated, Inferred: op.Inferred, Flaw: op.Flaw,
	}
	for _, p := range op.Params {
		out.Parameters = append(out.Parameters, inspectedParam{p.Name, p.In, p.Required})
	}
	if op.Body != nil {
		out.BodyTypes = pluck(op.Body.Content, func(media *catalog.Media) string { return media.Type })
	}
	for _, response := range op.Responses {
		out.Statuses = append(out.Statuses, response.Status)
		for _, link := range response.Links {
			if !slices.Contains(out.Feeds, link.To.Name()) {
				out.Feeds = append(out.Feeds, link.To.Name())
			}
		}
	}
	return out
}
