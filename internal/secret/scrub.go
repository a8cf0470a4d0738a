package secret

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// shape is one way in which a secret shows in text.
type shape struct {
	// cues are lower-case fragments, one of which every match holds.
	cues []string
	// needs is further text that every match holds.
	needs string
	// pattern's one group is the secret. It is compiled when a cue first shows.
	pattern func() *regexp.Regexp
	// confirm, if set, has the last word on a match.
	confirm func(value string) bool
	// look marks a secret that can be told with no text around it.
	look bool
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{
			look: true, cues: []string{"private key"},
			pattern: lazy(`(-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:[^"]*?-----END [A-Z0-9 ]*-----|[^"]*[^"\\]))`),
		},
		{look: true, cues: []string{"eyj"}, pattern: lazy(`(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)`)},
		{
			look: true,
			cues: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "sk-", "k_live_", "k_test_", "whsec_", "xox", "akia", "asia", "aiza", "npm_", "hf_", "hvs.", "ya29."},
			pattern: lazy(`\b((?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|whsec_|xox[abprs]-|AIza|npm_|hf_|hvs\.|ya29\.)[\w-]{16,}` +
				`|A[KS]IA[A-Z0-9]{16}\b)`),
			confirm: func(value string) bool { return random(value) || value != strings.ToLower(value) },
		},
		{cues: []string{"://"}, needs: "@", pattern: lazy(`://[^\s/:@"]*:([^\s/@"]+)@`)},
		{
			cues:    []string{"bearer ", "basic ", "token "},
			pattern: lazy(`(?i)\b(?:bearer|basic|token) +(\w[\w.~+/-]{4,}[\w+/]=*)`),
			confirm: unlikeProse,
		},
		{cues: []string{"-u ", "-u=", "--user"}, pattern: lazy(`(?:\s-u|--user)[ =]+["']?[^\s:"'$]+:([^\s"']+)`)},
		{
			cues:    []string{"--token", "--password", "--api-key"},
			pattern: lazy(`--(?:token|password|api-key) +["']?([^\s"'$<-][^\s"']*)`),
			confirm: func(value string) bool { return len(value) >= 6 && strings.ContainsAny(value, "0123456789-_") },
		},
	}
})

// shapeCues tags each cue with the index of its shape.
var shapeCues = sync.OnceValue(func() *cues {
	c := new(cues)
	for i, s := range shapes() {
		c.add(i, s.cues...)
	}
	return c
})

// cued yields, in their order, the shapes that a text may hold.
func cued(text string) iter.Seq[shape] {
	return func(yield func(shape) bool) {
		set := 0
		shapeCues().find(text, func(_, i int) { set |= 1 << i })
		for i, s := range shapes() {
			if set&(1<<i) != 0 && strings.Contains(text, s.needs) && !yield(s) {
				return
			}
		}
	}
}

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
	for s := range cued(text) {
		text, found = s.mask(text, found)
	}
	return maskNamed(text, found)
}

// Looks reports whether a value is a secret by its look alone: a JWT, a private
// key, or a token with a well-known prefix.
func Looks(value string) bool {
	for s := range cued(value) {
		if s.look {
			if _, found := s.mask(value, nil); found != nil {
				return true
			}
		}
	}
	return false
}

func (s shape) mask(text string, found []string) (string, []string) {
	var spans []span
	for _, match := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
		if value := text[match[2]:match[3]]; value != Mask && (s.confirm == nil || s.confirm(value)) {
			spans = append(spans, span{start: match[2], end: match[3]})
		}
	}
	return maskSpans(text, spans, found)
}

// span is where some text is, within other text.
type span struct {
	start, end int
	// quote puts its mask in quotes.
	quote bool
}

// maskSpans masks spans that are in order, and adds what they held to found.
func maskSpans(text string, spans []span, found []string) (string, []string) {
	if len(spans) == 0 {
		return text, found
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		out.WriteString(text[done:s.start])
		if s.quote {
			out.WriteString(`"` + Mask + `"`)
		} else {
			out.WriteString(Mask)
		}
		done, found = s.end, append(found, text[s.start:s.end])
	}
	out.WriteString(text[done:])
	return out.String(), found
}
