// Package catalog is the canonical model of an API. Every input format is read
// into it, and nothing changes it afterwards.
package catalog

// Catalog describes one API.
type Catalog struct {
	// Format is "openapi-2.0" to "openapi-3.2", "postman", "har" or "curl".
	Format         string
	Title, Version string
	// Source is the file or URL that the definition was read from.
	Source string
	// Servers are base URLs with their variables filled in, preferred first.
	// One may be only a path.
	Servers    []string
	Operations []*Operation
	Schemes    []*Scheme
	// Warnings say what was flawed or left out, and where.
	Warnings []string
}

// SchemeKind is a way to present credentials.
type SchemeKind string

// The kinds of security scheme.
const (
	APIKey    SchemeKind = "apiKey"
	Basic     SchemeKind = "basic"
	Bearer    SchemeKind = "bearer"
	OAuth2    SchemeKind = "oauth2" // OpenID Connect too
	MutualTLS SchemeKind = "mutualTLS"
)

// Scheme is a named security scheme.
type Scheme struct {
	Name        string
	Kind        SchemeKind
	Description string
	// In and Param say where an API key goes.
	In    Place
	Param string
	// TokenURL and Scopes describe an OAuth2 flow that needs no browser.
	TokenURL string
	Scopes   []string
}
