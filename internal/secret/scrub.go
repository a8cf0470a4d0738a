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
	// pattern's last group is the secret. A group before it is the secret's name.
	pattern *regexp.Regexp
	// confirm, if set, has the last word on a match.
	confirm func(name, value string) bool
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
			confirm: func(_, value string) bool { return random(value) || value != strings.ToLower(value) },
		},
	}
})

// labels are the secrets that the text around them gives away.
var labels = sync.OnceValue(func() []shape {
	const name = `([A-Za-z][\w-]*)`
	named := []string{"pass", "pwd", "secret", "token", "key", "auth", "cookie", "credential", "jwt", "otp", "cvv", "cvc", "sess", "sig", "srf"}
	return []shape{
		{cues: []string{"@"}, pattern: regexp.MustCompile(`://[^\s/:@"]*:([^\s/@"]+)@`)},
		{
			cues:    []string{"bearer ", "basic ", "token "},
			pattern: regexp.MustCompile(`(?i)\b(?:bearer|basic|token) +(\w[\w.~+/-]{4,}[\w+/]=*)`),
			confirm: func(_, value string) bool { return unlikeProse(value) },
		},
		{cues: named, pattern: regexp.MustCompile(`"` + name + `"\s*:\s*\[?\s*"((?:[^"\\]|\\.)*)`), confirm: secretField},
		{cues: named, pattern: regexp.MustCompile(`\\"` + name + `\\"\s*:\s*\\"([^"\\]*)`), confirm: secretField},
		{cues: named, pattern: regexp.MustCompile(`<` + name + `>([^<]+)</`), confirm: secretField},
		{cues: []string{"form-data"}, pattern: regexp.MustCompile(`name="` + name + `"\r\n\r\n([^\r]+)`), confirm: secretField},
		{cues: named, pattern: regexp.MustCompile(name + `=["']?([^\s&"'<>;\\$=][^\s&"'<>;\\]*)`), confirm: secretField},
		{
			cues: named,
			pattern: regexp.MustCompile(`(?i)\b((?:api |access |secret )?[\w-]*(?:password|passphrase|secret|token|key))` +
				`(?: *: *| += *| +is:? +| +to +| +)["'` + "`" + `]?([^\s"'` + "`" + `,;\\]*[^\s"'` + "`" + `,;\\.?)])`),
			confirm: func(name, value string) bool {
				return len(value) >= 6 && unlikeProse(value) && !strings.ContainsAny(value[:1], "/{[($<-") &&
					!strings.Contains(value, "://") && secretField(name, value)
			},
		},
		{cues: []string{"-u ", "--user"}, pattern: regexp.MustCompile(`(?:\s-u|--user)[ =]+["']?[^\s:"'$]+:([^\s"']+)`)},
		{
			cues:    []string{"--token", "--password", "--api-key"},
			pattern: regexp.MustCompile(`--(?:token|password|api-key) +["']?([^\s"'$<-][^\s"']*)`),
			confirm: func(_, value string) bool { return len(value) >= 6 && strings.ContainsAny(value, "0123456789-_") },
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
	for _, shapes := range [][]shape{looks(), labels()} {
		for _, s := range shapes {
			if contains(lower, s.cues...) {
				text, found = s.mask(text, found)
			}
		}
	}
	return text, found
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
	var out strings.Builder
	done := 0
	for from := 0; from < len(text); {
		match := s.pattern.FindStringSubmatchIndex(text[from:])
		if match == nil {
			break
		}
		name := text[from+match[2] : from+match[3]]
		start, end := from+match[len(match)-2], from+match[len(match)-1]
		value := text[start:end]
		if value == Mask || s.confirm != nil && !s.confirm(name, value) {
			// A short value may be the name of the next secret: "key token: …".
			from = max(start, from+1, end-64)
			continue
		}
		out.WriteString(text[done:start])
		out.WriteString(Mask)
		done, from, found = end, end, append(found, value)
	}
	if done == 0 {
		return text, found
	}
	return out.String() + text[done:], found
}
