package infer

import (
	"strings"
	"unicode"

	"assay/internal/english"
)

// Among reports whether a word is in a list of words that white space parts.
func Among(word, list string) bool {
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
	return false
}

func lastWord(name string) string {
	words := english.Words(name)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// isCollection reports whether a path segment names many objects, as "users" does.
func isCollection(segment string) bool {
	word := lastWord(segment)
	return english.Singular(word) != word && !Among(word, `apis settings preferences options stats news series services tools utils
		docs actions always windows ops analytics statistics metrics aws cms dns ios sms`) && !looksLikeID(segment)
}

// isRouteWord reports whether a segment is a word that APIs use for a view or an
// action, and people seldom for the name of an object.
func isRouteWord(segment string) bool {
	words := english.Words(segment)
	return len(words) == 0 || IsVersion(segment) || len(words) <= 2 && words[0] != "my" && Among(words[0], `bulk batch by find search`) ||
		Among(strings.ToLower(segment), `api rest me self my mine current all list count new create add update edit delete
		remove query filter lookup export import upload download login logout signin signup register auth oauth oauth2 token
		verify validate check status health info summary latest recent active profile settings config data meta public private
		internal stream sync migrate refresh reset raw git`)
}

// IsVersion reports whether a text is such as "v2", "v1beta1" or "1.28".
func IsVersion(text string) bool {
	rest, marked := strings.CutPrefix(strings.ToLower(text), "v")
	if rest == "" || !isDigits(rest[:1]) || !marked && strings.Count(rest, ".") != 1 {
		return false
	}
	stage := strings.Trim(rest, "0123456789.")
	return stage == "" || stage == "alpha" || stage == "beta"
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// looksLikeID reports whether a text is by its look no word of a route: a number,
// a date, an address, a hash, or a random or numbered code. "oauth2" is a word.
func looksLikeID(text string) bool {
	digits, changes := 0, 0
	previous := false
	for i, r := range text {
		digit := unicode.IsDigit(r)
		if digit {
			digits++
		}
		if i > 0 && digit != previous {
			changes++
		}
		previous = digit
	}
	tail := text[strings.LastIndexAny(text, "-_")+1:]
	switch {
	case strings.Contains(text, " "), strings.Index(text, "@") > 0:
		return true
	case digits == 0, text[0] == 'v' && IsVersion(text):
		return false
	}
	return isDigits(tail) || digits >= 4 || changes >= 3 || strings.Trim(text, "0123456789.") == "" ||
		len(text) >= 7 && strings.Trim(strings.ToLower(text), "0123456789abcdef") == "" ||
		len(tail) >= 10 && tail != strings.ToLower(tail) && tail != text
}

// isDistinctive reports whether two occurrences of a value are unlikely to be chance.
func isDistinctive(value string) bool {
	const shortest = 6
	isMoment := len(value) >= len("2006-01-02") && isDigits(value[:4]) && value[4] == '-' && value[7] == '-'
	return len(value) >= shortest && !isMoment && !strings.Contains(value, " ") && looksLikeID(value)
}

// identifies reports whether a field's last word says that it names an object.
func identifies(word string) bool {
	return Among(word, "id ids uuid guid key slug name login username handle code number iid index sha ref")
}

func camel(words ...string) string {
	var name strings.Builder
	for _, word := range words {
		if name.Len() > 0 && word != "" {
			runes := []rune(word)
			word = string(unicode.ToUpper(runes[0])) + string(runes[1:])
		}
		name.WriteString(word)
	}
	return name.String()
}
