package secret

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// tokenLength is the least that a secret has if only its place gives it away.
const tokenLength = 16

// InPath returns the segments of an address's path that are secrets, as in a
// webhook's. What follows the name of a collection is an id, however random.
func InPath(address string) (secrets []string) {
	path, _, _ := strings.Cut(address, "?")
	if _, rest, ok := strings.Cut(path, "://"); ok {
		_, path, _ = strings.Cut(rest, "/")
	}
	before := ""
	for segment := range strings.SplitSeq(path, "/") {
		isID := strings.HasSuffix(before, "s") && !random(before)
		if len(segment) >= tokenLength && (Looks(segment) || random(segment) && (Credential(before) || !isID && scrambled(segment))) {
			secrets = append(secrets, segment)
		}
		before = segment
	}
	return secrets
}

// MaskPath masks what [InPath] finds.
func MaskPath(address string) string {
	for _, segment := range InPath(address) {
		address = strings.ReplaceAll(address, segment, Mask)
	}
	return address
}

// scrambled reports whether a long text moves between capitals, small letters and
// digits more often than a name in camel case does.
func scrambled(text string) bool {
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := rune(text[i-1]), rune(text[i])
		if alphanumeric(text[i-1]) && alphanumeric(text[i]) && (unicode.IsUpper(a) != unicode.IsUpper(b) || unicode.IsDigit(a) != unicode.IsDigit(b)) {
			changes++
		}
	}
	return len(text) >= 20 && changes*5 >= len(text)*2 && text != strings.ToLower(text) && text != strings.ToUpper(text)
}

// NoteIssued conceals the secrets that a successful create hands out, so that they are
// also masked where nothing names them: in a path, a Location or an error's message.
// What only repeats the request was not handed out.
func (r *Redactor) NoteIssued(address *url.URL, header http.Header, request, answer []byte) {
	const largest = 16 << 10
	if len(answer) > largest {
		return
	}
	_, found := Scrub(string(answer))
	if issues(address.Path) {
		var value any
		if json.Unmarshal(answer, &value) != nil {
			value = string(bytes.TrimSpace(answer))
		}
		found = appendOpaque(found, "", value)
	}
	r.Conceal(slices.DeleteFunc(found, func(text string) bool {
		return len(text) < tokenLength || !unlikeProse(text) || bytes.Contains(request, []byte(text)) || strings.Contains(address.Path, text) ||
			strings.Contains(fmt.Sprint(address.RawQuery, header), text)
	})...)
}

// issues reports whether a path is that of credentials, or of an action on one:
// "/api-keys", "/tokens/7/rotate".
func issues(path string) bool {
	segments := strings.Split(strings.Trim(path, "/"), "/")
	return slices.ContainsFunc(segments[max(0, len(segments)-3):], func(segment string) bool {
		name := strings.TrimSuffix(fold(segment), "s")
		return named(name) || name == "key" || name == "pat"
	})
}

// appendOpaque adds the texts of an answer that could be the credential itself,
// whatever they are called. An id is what a report must name the credential by.
func appendOpaque(found []string, name string, value any) []string {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			found = appendOpaque(found, fold(name), member)
		}
	case []any:
		for _, item := range value {
			found = appendOpaque(found, name, item)
		}
	case string:
		if Credential(name) || !endsIn(name, "id", "ids", "name", "by") && !strings.ContainsAny(value, ":@ ") && (!uuid(value) || name == "" || name == "value") {
			found = append(found, value)
		}
	}
	return found
}
