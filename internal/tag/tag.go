// Package tag makes the words by which a run knows its own objects. A tag is six
// random letters, and a token is the tag with a count after it.
package tag

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync/atomic"
)

// No word has so many of these letters in a row, nor has a hex string any.
const letters = "gjkmnpqrstvwxz"

const length, countLength = 6, 3

// TokenLength is the usual length of a token.
const TokenLength = length + countLength

// longest bounds the text that a token is looked for in.
const longest = 4096

// Tag is the mark of one run. It is safe for concurrent use.
type Tag struct {
	text, capitals string
	tokens         atomic.Int64
}

// New returns a tag that no other run has.
func New() *Tag {
	text := make([]byte, length)
	_, _ = rand.Read(text) // never fails
	for i, b := range text {
		text[i] = letters[int(b)%len(letters)]
	}
	return Of(string(text))
}

// Of returns the tag with the given six letters.
func Of(text string) *Tag { return &Tag{text: text, capitals: strings.ToUpper(text)} }

// Find returns the tag of the first token, of any run, in a text, or nothing. A token
// must be a whole word: real names such as "pkgmgr" have six of the letters too.
func Find(text string) string {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		// The count gets a fourth letter after 17,575 tokens.
		if n := len(word); (n == TokenLength || n == TokenLength+1) && strings.Trim(word[:length], letters) == "" {
			return word[:length]
		}
	}
	return ""
}

// Text is what every name made by the run holds.
func (t *Tag) Text() string { return t.text }

// Token returns a word that holds the tag and has not been returned before.
func (t *Tag) Token() string {
	token := []byte(t.text)
	for n, i := t.tokens.Add(1), 0; n > 0 || i < countLength; n, i = n/26, i+1 {
		token = append(token, byte('a'+n%26))
	}
	return string(token)
}

// Tagged reports whether a value is text that holds the tag.
func (t *Tag) Tagged(value any) bool { return t.TokenIn(value) != "" }

// TokenIn returns the first token in a value, or nothing.
func (t *Tag) TokenIn(value any) string {
	text, _ := value.(string)
	// A server may capitalise the first letter, or all of them.
	if text = text[:min(len(text), longest)]; !strings.Contains(text, t.text[1:]) && !strings.Contains(text, t.capitals[1:]) {
		return ""
	}
	text = strings.ToLower(text)
	start := strings.Index(text, t.text)
	if start < 0 {
		return ""
	}
	end := start + length
	for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
		end++
	}
	return text[start:end]
}

// TokensIn lists the tokens in a text of any length.
func (t *Tag) TokensIn(text string) (tokens []string) {
	for _, rest := range strings.Split(strings.ToLower(text), t.text)[1:] {
		if count := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz"))]; len(count) >= countLength {
			tokens = append(tokens, t.text+count)
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}
