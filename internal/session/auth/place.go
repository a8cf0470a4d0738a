package auth

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/secret"
)

const authorization = "Authorization"

// placement is a token as one scheme takes it.
type placement struct {
	Part
	scheme *catalog.Scheme
	// rank orders the placements: lower is likelier to be what the user means.
	rank int
}

// place puts a token in every place that the schemes offer for it, or in the
// Authorization header if they offer none.
func place(token string, schemes []*catalog.Scheme) []placement {
	typed, token := secret.SplitScheme("", token)
	var placed []placement
	for _, scheme := range schemes {
		if p, ok := placeIn(scheme, typed, token); ok {
			placed = append(placed, p)
		}
	}
	if len(placed) == 0 {
		p, _ := placeIn(&catalog.Scheme{Kind: catalog.Bearer}, typed, token)
		return []placement{p}
	}
	slices.SortStableFunc(placed, func(a, b placement) int { return a.rank - b.rank })
	return placed
}

// placeIn writes a token for a scheme. A word that the user typed before the
// token is kept in the Authorization header, and dropped elsewhere.
func placeIn(scheme *catalog.Scheme, typed, token string) (placement, bool) {
	p := placement{scheme: scheme, Part: Part{Key: catalog.Key{In: catalog.InHeader, Name: authorization}, Prefix: typed, Secret: token}}
	switch scheme.Kind {
	case catalog.Basic:
		if typed == "" && strings.Contains(token, ":") {
			p.Prefix, p.Secret = "Basic ", base64.StdEncoding.EncodeToString([]byte(token))
		}
		return p, strings.EqualFold(p.Prefix, "Basic ")
	case catalog.Bearer, catalog.OAuth2:
		if p.rank = 1; typed == "" {
			p.Prefix = "Bearer "
		}
		return p, true
	case catalog.APIKey:
		return placeKey(p), scheme.Param != ""
	default:
		return p, false
	}
}

func placeKey(p placement) placement {
	scheme := p.scheme
	if scheme.In == catalog.InHeader && strings.EqualFold(scheme.Param, authorization) {
		if p.rank = 2; p.Prefix == "" && !strings.Contains(p.Secret, " ") {
			p.Prefix = describedPrefix(scheme, p.Secret)
		}
		return p
	}
	p.Key, p.Prefix = catalog.Key{In: scheme.In, Name: scheme.Param}, ""
	p.rank = 3 + slices.Index([]catalog.Place{catalog.InHeader, catalog.InQuery, catalog.InCookie}, scheme.In)
	if scheme.In == catalog.InHeader {
		p.Name = http.CanonicalHeaderKey(p.Name)
	}
	// Some schemes carry a user name or an application's id, beside the key.
	if !secret.Credential(scheme.Param) {
		p.rank += 3
	}
	return p
}

// describedPrefix finds the word that goes before an API key in the
// Authorization header. OpenAPI 2 has no bearer scheme, so definitions declare
// a key and name the word in prose: `prefix it with "Token"`, `Bearer <key>`.
func describedPrefix(scheme *catalog.Scheme, token string) string {
	const word = `(Bearer|Token|JWT|Api-?Key|Key)`
	for _, pattern := range []string{word + ` [<{\[$]`, `Authorization: +` + word + ` `, "[\"'`]" + word + " ?[\"'`]"} {
		if match := regexp.MustCompile(`(?i)` + pattern).FindStringSubmatch(scheme.Description); match != nil {
			return match[1] + " "
		}
	}
	if about := strings.ToLower(scheme.Name + scheme.Description); strings.Contains(about, "bearer") || strings.HasPrefix(token, "eyJ") {
		return "Bearer "
	}
	return ""
}

// Preferred is the scheme that a plain token is sent by, where an operation accepts several.
func Preferred(schemes []*catalog.Scheme) *catalog.Scheme { return place("token", schemes)[0].scheme }
