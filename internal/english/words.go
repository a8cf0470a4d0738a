package english

import (
	"strings"
	"unicode"
)

// Words splits a name in camel, snake, kebab or any other case into lower-case
// words: "HTTPServerIDs" gives http, server and ids. Digits stay with the word
// before them.
func Words(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !strings.ContainsFunc(part, unicode.IsUpper) {
			words = append(words, part)
			continue
		}
		runes, start := []rune(part), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || startsWord(runes, i) {
				words = append(words, strings.ToLower(string(runes[start:i])))
				start = i
			}
		}
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	// Within capitals, the last one begins a word, unless an acronym only takes
	// a plural or a version: "IDs", "IPv4".
	rest := runes[i+1:]
	if len(rest) == 0 || !unicode.IsLower(rest[0]) {
		return false
	}
	plural := rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
	version := rest[0] == 'v' && len(rest) > 1 && unicode.IsDigit(rest[1])
	return !plural && !version
}

// Fold gives names that differ only in case and separators one spelling.
func Fold(name string) string {
	folded := make([]byte, 0, 64)
	for i := range len(name) {
		switch c := name[i]; c {
		case '_', '-', '.', ' ', '[', ']', '$', '@':
		default:
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			folded = append(folded, c)
		}
	}
	if string(folded) == name {
		return name
	}
	return string(folded)
}
