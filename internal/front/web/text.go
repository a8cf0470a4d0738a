package web

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"assay/internal/report"
	"assay/internal/workspace"
	"assay/result"
)

func number(n int) string { return humanize.Comma(int64(n)) }

// figureOf is a number for a field, in which 0 is left blank.
func figureOf(n float64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func count(n int, noun string) string { return english.Plural(n, noun, "") }

// label turns a name such as required_fields into a heading.
func label[T ~string](name T) string { return capital(report.Words(string(name))) }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// sentence capitalises a message, unless it starts with a name such as a file's or a field's.
func sentence(text string) string {
	text = report.Clean(text)
	first, _, _ := strings.Cut(text, " ")
	if strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) }) {
		return text
	}
	return capital(text)
}

// matches reports whether the texts together hold every word of a search.
func matches(search string, texts ...string) bool {
	if search == "" {
		return true
	}
	all := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(all, word) })
}

// keep returns the items that pass, and leaves the list as it is.
func keep[T any](items []T, pass func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !pass(item) })
}

// hostOf shortens an address for a label.
func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Host
	}
	return address
}

func formatName(format string) string {
	if version, ok := strings.CutPrefix(format, "openapi-"); ok {
		return "OpenAPI " + version
	}
	return cmp.Or(map[string]string{"postman": "Postman collection", "har": "HAR recording", "curl": "cURL commands", "graphql": "GraphQL schema", "grpc": "gRPC services"}[format], format, "Written tests")
}

// scope names a run by what it tested.
func scope(run workspace.RunInfo) string {
	if run.Kind != result.Generated {
		return cmp.Or(report.Clean(run.Title), label(run.Kind)+" tests")
	}
	what, s := "All tests", run.Settings
	switch {
	case s.Replay != "":
		what, s.Categories = "Replay", nil
	case s.Writes == "none":
		what = "Read-only tests"
	case len(s.Exclude) > 0:
		what = "All tests but " + count(len(s.Exclude), "exclusion")
	}
	if n := len(s.Categories); n > 2 {
		what = count(n, "category")
	} else if n > 0 {
		what = label(strings.Join(s.Categories, " and "))
	}
	if n := len(s.Only); n > 1 {
		return what + " on " + count(max(n, run.Summary.Operations), "operation")
	} else if n == 1 {
		return what + " on " + report.Clean(s.Only[0])
	}
	return what
}

// standing is a run's outcome or, if it has none, its state.
func standing(run workspace.RunInfo) string { return cmp.Or(string(run.Outcome), string(run.State)) }

// tone is the standing whose colour a run gets.
func tone(run workspace.RunInfo) string {
	return cmp.Or(string(report.Tone(run.Outcome, run.Summary)), string(run.State))
}

// purpose says what a built-in category looks for.
func purpose(category string) string {
	return map[string]string{
		"status_codes":    "A valid request must not crash the server, or get a status that the definition does not list.",
		"schema":          "An answer must have the shape that the definition promises.",
		"required_fields": "A request that leaves out a required field must be refused.",
		"boundary":        "A value just outside its range, length, format or type must be refused.",
		"authentication":  "A protected operation must refuse missing or made-up credentials.",
		"authorization":   "A user must not reach another user's or tenant's objects, or do what their role may not.",
		"workflow":        "What is created must be readable, what is updated stored, and what is deleted gone.",
		"lists":           "Pages, filters and sorting must show each object once, in its place.",
		"concurrency":     "Requests that come at once must not repeat an effect, or lose a write.",
		"security":        "An answer must not leak internals or secrets, or echo markup.",
	}[category]
}

// span is a piece of text that is set in its own way.
type span struct{ text, class, link string }

// cut parts text at the matches of a pattern, and has mark set each of those.
func cut(text string, pattern *regexp.Regexp, mark func(match string) span) (spans []span) {
	done := 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		spans, done = append(spans, span{text: text[done:at[0]]}, mark(text[at[0]:at[1]])), at[1]
	}
	return append(spans, span{text: text[done:]})
}

var (
	toldPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b[A-Z]{3,7} /[^\s,]*[^\s,.:]|\([^()]*, id [0-9a-f]+\)$`)
	})
	jsonPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*":?|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b`)
	})
)

// toldLine sets a line of a tool's text: operations as code, a finding's particulars aside, and a hint as advice.
func toldLine(at place, line string) []span {
	// An indented line is an item, which may quote the API.
	namesSetting := !strings.HasPrefix(line, " ") && (strings.Contains(line, "ASSAY_LLM_") || strings.Contains(line, "`assay projects "))
	if strings.HasPrefix(line, "Hint: ") || namesSetting {
		return advice(at, strings.TrimSpace(line))
	}
	return cut(strings.TrimSpace(line), toldPattern(), func(match string) span {
		if match[0] == '(' {
			return span{text: match, class: "help"}
		}
		return span{text: match, class: "code"}
	})
}

// highlight colours a body that looks like JSON.
func highlight(body string) []span {
	const longest = 64 << 10
	if len(body) > longest || strings.IndexAny(body, "{[") != 0 {
		return []span{{text: body}}
	}
	return cut(body, jsonPattern(), func(match string) span {
		switch match[len(match)-1] {
		case ':':
			return span{text: match, class: "key"}
		case '"':
			return span{text: match, class: "string"}
		default:
			return span{text: match, class: "literal"}
		}
	})
}

func authName(scheme string) string {
	return cmp.Or(map[string]string{"apiKey": "API key", "oauth2": "OAuth 2", "mutualTLS": "Client certificate"}[scheme], capital(scheme), "None declared")
}

func joinLines(lines []string) string { return strings.Join(lines, "\n") }
