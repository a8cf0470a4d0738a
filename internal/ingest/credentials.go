package ingest

import (
	"regexp"
	"strings"

	"assay/internal/secret"
)

// withoutCredentials blanks the passwords in a document's URLs and the words that
// are tokens by their look, in a way that keeps JSON and YAML valid.
func withoutCredentials(text string) string {
	const shortestToken = 20
	if userInfo := regexp.MustCompile(`://[^\s/:@"'\\]+:[^\s/@"'\\]+@`); strings.Contains(text, "@") {
		text = userInfo.ReplaceAllLiteralString(text, "://")
	}
	var inWord [256]bool
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-." {
		inWord[c] = true
	}
	var out strings.Builder
	done := 0
	for end := 0; end < len(text); end++ {
		start := end
		for end < len(text) && inWord[text[end]] {
			end++
		}
		if end-start < shortestToken {
			continue
		}
		start += escapeTail(text[:start], text[start])
		if word := text[start:end]; strings.ContainsAny(word, "0123456789") && secret.Looks(word) {
			out.WriteString(text[done:start] + "masked")
			done = end
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// escapeTail is how much of a word belongs to the escape before it, as the "n" of \n does.
func escapeTail(before string, first byte) int {
	switch backslashes := len(before) - len(strings.TrimRight(before, `\`)); {
	case backslashes%2 == 0:
		return 0
	case first == 'u':
		return len("u0000")
	}
	return 1
}
