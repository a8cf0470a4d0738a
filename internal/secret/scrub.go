package secret

import (
	"regexp"
	"strings"
	"sync"
)

// shape is one way in which a secret shows in text.
type shape struct {
	// cues are lower-case fragments, one of which every match holds. Most text
	// has none, and is spared the pattern.
	cues []string
	// pattern's one group is the secret.
	pattern *regexp.Regexp
	// confirm, if set, has the last word on a match.
	confirm func(value string) bool
}

// looks are the secrets that can be told with no name beside them.
var looks = sync.OnceValue(func() []shape {
	return []shape{
		{
			cues:    []string{"private key"},
			pattern: regexp.MustCompile(`(-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----[^"]*?(?:-----END [A-Z0-9 ]*-----|$))`),
		},
		{cues: []string{"eyj"}, pattern: regexp.MustCompile(`(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)`)},
		{
			cues: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "sk-", "k_live_", "k_test_", "whsec_", "xox", "akia", "asia", "aiza", "npm_", "hf_", "hvs.", "ya29."},
			pattern: regexp.MustCompile(`\b((?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|whsec_|xox[abprs]-|AIza|npm_|hf_|hvs\.|ya29\.)[\w-]{16,}` +
				`|A[KS]IA[A-Z0-9]{16}\b)`),
			confirm: func(value string) bool { return random(value) || value != strings.ToLower(value) },
		},
	}
})

// settings are the secrets that the text around them gives away.
var settings = sync.OnceValue(func() []shape {
	return []shape{
		{cues: []string{"@"}, pattern: regexp.MustCompile(`://[^\s/:@"]*:([^\s/@"]+)@`)},
		{
			cues:    []string{"bearer ", "basic ", "token "},
			pattern: regexp.MustCompile(`(?i)\b(?:bearer|basic|token) +(\w[\w.~+/-]{4,}[\w+/]=*)`),
			confirm: unlikeProse,
		},
		{cues: []string{"-u ", "--user"}, pattern: regexp.MustCompile(`(?:\s-u|--user)[ =]+["']?[^\s:"'$]+:([^\s"']+)`)},
		{
			cues:    []string{"--token", "--password", "--api-key"},
			pattern: regexp.MustCompile(`--(?:token|password|api-key) +["']?([^\s"'$<-][^\s"']*)`),
			confirm: func(value string) bool { return len(value) >= 6 && strings.ContainsAny(value, "0123456789-_") },
		},
	}
})

// unlikeProse reports whether a word has digits or padding among its letters,
// or many changes of case, as no word of a sentence does.
func unlikeProse(word string) bool {
	if contains(strings.ToLower(word), "oauth", "base64", "sha256") {
		return false
	}
	capitals := 0
	for _, r := range word {
		if 'A' <= r && r <= 'Z' {
			capitals++
		}
	}
	return random(word) || strings.HasSuffix(word, "=") || capitals >= 4 && word != strings.ToUpper(word)
}

// Scrub masks what is named or looks like a secret in free text, such as a chat
// message, and returns the secrets in found. Ids, UUIDs and commit hashes stay.
func Scrub(text string) (masked string, found []string) {
	lower := strings.ToLower(text)
	for _, shapes := range [][]shape{looks(), settings()} {
		for _, s := range shapes {
			if contains(lower, s.cues...) {
				text, found = s.mask(text, found)
			}
		}
	}
	return maskNamed(text, found)
}

// Looks reports whether a value is a secret by its look alone: a JWT, a private
// key, or a token with a well-known prefix.
func Looks(value string) bool {
	lower := strings.ToLower(value)
	for _, s := range looks() {
		if contains(lower, s.cues...) {
			if _, found := s.mask(value, nil); found != nil {
				return true
			}
		}
	}
	return false
}

func (s shape) mask(text string, found []string) (string, []string) {
	var spans []span
	for _, match := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		if value := text[match[2]:match[3]]; value != Mask && (s.confirm == nil || s.confirm(value)) {
			spans = append(spans, span{match[2], match[3]})
		}
	}
	return maskSpans(text, spans, found)
}

// span is where some text is, within other text.
type span struct{ start, end int }

// maskSpans masks spans that are in order, and adds what they held to found.
func maskSpans(text string, spans []span, found []string) (string, []string) {
	if len(spans) == 0 {
		return text, found
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		out.WriteString(text[done:s.start])
		out.WriteString(Mask)
		done, found = s.end, append(found, text[s.start:s.end])
	}
	return out.String() + text[done:], found
}
