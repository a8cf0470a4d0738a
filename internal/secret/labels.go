package secret

import (
	"regexp"
	"strings"
	"sync"
)

// label is one way to write a value after its name.
type label struct {
	// before is the text that must come right before the name.
	before string
	// after matches from the name's end, and its one group is the value.
	after *regexp.Regexp
	// prose marks a way that a sentence has too, where the value must stand out.
	prose bool
	// number marks a number in JSON, whose mask needs quotes.
	number bool
}

// labels covers JSON, JSON within a string, XML, multipart, forms and sentences.
var labels = sync.OnceValue(func() []label {
	const quotes = "\"'`"
	element := regexp.MustCompile(`^(?:\s[^<>]*)?>([^<]+)</`)
	return []label{
		{after: regexp.MustCompile(`^"\s*:\s*\[?\s*"((?:[^"\\]|\\.)*)`)},
		{number: true, after: regexp.MustCompile(`^"\s*:\s*(\d{3,})\s*[,}]`)},
		{after: regexp.MustCompile(`^\\"\s*:\s*\\"([^"\\]*)`)},
		{before: "<", after: element},
		{before: ":", after: element},
		{before: `name="`, after: regexp.MustCompile(`^"\r\n\r\n([^\r]+)`)},
		{after: regexp.MustCompile(`^=["']?([^\s&"'<>;\\$=][^\s&"'<>;\\]*)`)},
		{prose: true, after: regexp.MustCompile(
			`^(?:'? *: *| += *| +is:? +| +to +| +)[` + quotes + `]?([^\s` + quotes + `,;\\]*[^\s` + quotes + `,;\\.?)])`)},
	}
})

// maskNamed masks the values that follow a secret's name.
func maskNamed(text string, found []string) (string, []string) {
	var spans []span
	done := 0
	for _, name := range suspectWords(text) {
		if name.start < done {
			continue
		}
		if value, ok := valueAfter(text, name); ok {
			spans, done = append(spans, value), value.end
		}
	}
	return maskSpans(text, spans, found)
}

// nameCues are parts of every name that [Credential] accepts, but for "sid".
var nameCues = sync.OnceValue(func() *cues {
	c := new(cues)
	c.add(0, "pass", "pwd", "secret", "token", "key", "auth", "cookie", "credential", "jwt", "otp", "cvv", "cvc", "sess", "sig", "srf", "assertion",
		"pin", "code", "mnemonic", "phrase", "answer", "connection")
	return c
})

// suspectWords finds, in order, the words that hold part of a secret's name.
func suspectWords(text string) (words []span) {
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && (alphanumeric(text[i]) || text[i] == '_' || text[i] == '-')
	}
	var word span
	nameCues().find(text, func(at, _ int) {
		if at < word.end {
			return
		}
		for word.start = at; inWord(word.start - 1); {
			word.start--
		}
		for word.end = at; inWord(word.end); {
			word.end++
		}
		words = append(words, word)
	})
	return words
}

func valueAfter(text string, word span) (span, bool) {
	before, name := text[:word.start], text[word.start:word.end]
	if !Credential(name) {
		return span{}, false
	}
	// A sentence writes "API key" as two words.
	if first := strings.ToLower(before[max(0, len(before)-len("access ")):]); endsIn(first, "api ", "access ", "secret ") {
		name = first + name
	}
	for _, l := range labels() {
		if !strings.HasSuffix(before, l.before) {
			continue
		}
		match := l.after.FindStringSubmatchIndex(text[word.end:])
		if match == nil {
			continue
		}
		at := span{start: word.end + match[2], end: word.end + match[3], quote: l.number}
		value := text[at.start:at.end]
		if isVerb(name, text[word.end:at.start], value) {
			break
		}
		return at, secretField(name, value) && (!l.prose || standsOut(value))
	}
	return span{}, false
}

// isVerb reports whether "pass" tells the reader what to pass, such as a file or
// a function, where it might be short for "password".
func isVerb(name, between, value string) bool {
	return strings.EqualFold(name, "pass") && !strings.ContainsAny(between, ":=>\n") && !strings.Contains(between, "is") &&
		(!random(value) || strings.ContainsAny(value, "./=("))
}

// standsOut reports whether a word of a sentence may be a secret, and is no
// path, address, flag or placeholder.
func standsOut(word string) bool {
	return len(word) >= 6 && unlikeProse(word) && !strings.ContainsAny(word[:1], "/{[($<-") && !strings.Contains(word, "://")
}
