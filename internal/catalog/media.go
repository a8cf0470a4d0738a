package catalog

import "strings"

// MediaKind is a family of media types that are written in the same way.
type MediaKind int

// The kinds of media type.
const (
	Binary MediaKind = iota
	JSON
	Form
	Multipart
	XML
	Text
)

// Essence is a media type in lower case, without its parameters.
func Essence(mediaType string) string {
	essence, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(essence))
}

// MediaKindOf classifies a media type. Wildcards other than "text/*" and
// "application/*+json" are Binary.
func MediaKindOf(mediaType string) MediaKind {
	family, subtype, _ := strings.Cut(Essence(mediaType), "/")
	switch {
	case subtype == "json" || strings.HasSuffix(subtype, "+json") || strings.HasPrefix(subtype, "x-amz-json"):
		return JSON
	case subtype == "x-www-form-urlencoded":
		return Form
	case family == "multipart":
		return Multipart
	case subtype == "xml" || strings.HasSuffix(subtype, "+xml"):
		return XML
	case family == "text":
		return Text
	}
	return Binary
}

// MatchMedia picks the entry that describes a Content-Type: the same type with
// the same parameters, then with any, then the narrowest wildcard. It returns
// nil if none does.
func MatchMedia(content []*Media, contentType string) *Media {
	var best *Media
	bestFit := 0
	for _, media := range content {
		if fit := mediaFit(media.Type, contentType); fit > bestFit {
			best, bestFit = media, fit
		}
	}
	return best
}

func mediaFit(declared, actual string) int {
	essence := Essence(declared)
	before, after, wild := strings.Cut(essence, "*")
	switch {
	case strings.EqualFold(strings.ReplaceAll(declared, " ", ""), strings.ReplaceAll(actual, " ", "")):
		return 6
	case essence == Essence(actual) && !strings.Contains(declared, ";"):
		return 5
	case essence == Essence(actual):
		return 4
	case essence == "*/*":
		return 1
	case !wild || !strings.HasPrefix(Essence(actual), before) || !strings.HasSuffix(Essence(actual), after):
		return 0
	case after != "":
		return 3
	}
	return 2
}

// Preferred returns the media type that is the best to send: JSON, then a form,
// then whatever comes first. It returns nil for a nil or empty Body.
func (b *Body) Preferred() *Media {
	if b == nil || len(b.Content) == 0 {
		return nil
	}
	for _, media := range b.Content {
		if Essence(media.Type) == "application/json" {
			return media
		}
	}
	for _, kind := range []MediaKind{JSON, Form, Multipart} {
		for _, media := range b.Content {
			if MediaKindOf(media.Type) == kind {
				return media
			}
		}
	}
	return b.Content[0]
}
