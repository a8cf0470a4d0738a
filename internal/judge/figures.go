package judge

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"assay/internal/english"
)

// contradiction finds a figure that the reply gives for a field of the data,
// and that the data neither holds nor adds up to. Small models are worst at
// just this. A figure that is not tied to a field is left to the model.
func contradiction(prompt, reply, context string) string {
	var data any
	if json.Unmarshal([]byte(context), &data) != nil {
		return ""
	}
	f := facts{fields: map[string][]float64{}, labels: map[string]string{}}
	f.gather("", data)
	for _, figure := range figures(prompt) {
		if !slices.Contains(f.names, figure) {
			f.known = append(f.known, figure)
		}
	}
	words := words(reply)
	for i, word := range words {
		values := readings(word)
		if len(values) == 0 {
			continue
		}
		field, mayName := f.claimed(words, i)
		names := mayName && slices.ContainsFunc(values, func(v float64) bool { return slices.Contains(f.names, v) })
		if field != "" && !names && !slices.ContainsFunc(values, f.backs(word)) {
			return fmt.Sprintf("the reply says %s where the data has %s %s", word, field, list(f.fields[field]))
		}
	}
	return ""
}

// patterns cut a text into words. Codes are the dates, times and ids, whose digits count nothing.
type patterns struct{ code, word, year *regexp.Regexp }

var syntax = sync.OnceValue(func() patterns {
	const month = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	return patterns{
		code: regexp.MustCompile(`\b\d\d? ` + month + `\b(?: \d{4})?|\b` + month + ` \d\d?\b(?:,? \d{4})?|` +
			`[\pL\d_]*(?:\pL[_/-]*\d|#\d|\d[-:/]\d)[\pL\d_:/+.-]*`),
		word: regexp.MustCompile(`\d+(?:[.,]\d+)*|\pL+|[\p{Sc}%.;!?]`),
		year: regexp.MustCompile(`\b(?:19|20)\d\d\b`),
	}
})

func words(text string) []string {
	return syntax().word.FindAllString(syntax().code.ReplaceAllString(strings.ToLower(text), ";"), -1)
}

// figures lists the numbers that stand on their own in a text.
func figures(text string) (values []float64) {
	for _, word := range words(text) {
		values = append(values, readings(word)...)
	}
	return values
}

// readings are the values of a number as written, with either mark as the decimal one.
func readings(word string) []float64 {
	if word[0] < '0' || word[0] > '9' {
		return nil
	}
	var values []float64
	for _, text := range []string{strings.ReplaceAll(word, ",", ""), strings.NewReplacer(".", "", ",", ".").Replace(word)} {
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			values = append(values, v)
		}
	}
	return values
}

// facts are the figures of a JSON document.
type facts struct {
	fields map[string][]float64 // the numbers under each name
	labels map[string]string    // a word that marks a figure as a field's
	known  []float64            // every quantity in the data or the question, and the lengths of lists
	names  []float64            // ids and years, which name something and measure nothing
}

func (f *facts) gather(name string, value any) {
	if n, ok := number(value); ok {
		f.add(name, math.Abs(n))
		return
	}
	switch v := value.(type) {
	case string:
		f.names = append(f.names, figures(strings.Join(syntax().year.FindAllString(v, -1), " "))...)
		if !isNaming(name) {
			f.known = append(f.known, figures(v)...)
		}
	case []any:
		f.known = append(f.known, float64(len(v)))
		for _, item := range v {
			f.gather(name, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			f.names = append(f.names, figures(key)...)
			f.gather(key, v[key])
			if _, ok := number(v[key]); ok && v["currency"] != nil && !isNaming(key) {
				f.priced(key, fmt.Sprint(v["currency"]))
			}
		}
	}
}

// number also reads one in quotes, as amounts of money often are.
func number(value any) (n float64, ok bool) {
	if text, quoted := value.(string); quoted {
		return n, text != "null" && json.Unmarshal([]byte(text), &n) == nil
	}
	n, ok = value.(float64)
	return n, ok
}

func (f *facts) add(field string, n float64) {
	f.fields[field] = append(f.fields[field], n)
	if word := lastWord(field); word != "" {
		f.labels[word] = field
	}
	if isNaming(field) {
		f.names = append(f.names, n)
	} else {
		f.known = append(f.known, n)
	}
}

func lastWord(field string) string {
	words := append([]string{""}, english.Words(field)...)
	return strings.TrimSuffix(words[len(words)-1], "s")
}

// isNaming reports whether a field holds an id or a moment.
func isNaming(field string) bool {
	return slices.Contains([]string{"id", "uuid", "code", "ref", "reference", "number", "phone", "zip", "timestamp", "date", "at"}, lastWord(field))
}

// priced notes that an amount of money in the reply speaks of the field.
func (f *facts) priced(field, currency string) {
	for _, unit := range []string{strings.ToLower(currency), "$", "€", "£", "¥", "usd", "eur", "gbp", "dollar", "euro", "pound"} {
		if f.labels[unit] == "" {
			f.labels[unit] = field
		}
	}
}

// backs reports whether a value, as rounded in word, follows from the data:
// as it is, in other units, or as a total, mean, sum, difference or product.
func (f *facts) backs(word string) func(float64) bool {
	margin := 0.5
	if i := strings.LastIndexAny(word, ".,"); i >= 0 && len(word)-i <= 3 {
		margin /= math.Pow10(len(word) - i - 1)
	}
	derived := slices.Clone(f.known)
	var all []float64
	for field, values := range f.fields {
		if isNaming(field) {
			continue
		}
		total := 0.0
		for _, v := range values {
			total += v
		}
		derived = append(derived, total, total/float64(len(values)))
		all = append(all, values...)
	}
	return func(claim float64) bool {
		// With this many figures nearly any claim is some sum of them.
		const countable = 200
		near := func(v float64) bool { return math.Abs(v-claim) <= margin }
		if len(all) > countable || slices.ContainsFunc(derived, func(v float64) bool { return near(v) || v/100 == claim || v/1000 == claim || v < 1 && near(v*100) }) {
			return true
		}
		for i, a := range all {
			if slices.ContainsFunc(all[:i], func(b float64) bool { return near(a+b) || near(math.Abs(a-b)) || near(a*b) }) {
				return true
			}
		}
		return false
	}
}

// claimed is the field that the figure words[i] is given for: "45 EUR", "$45", "the amount is 45".
// MayName is set if an id or a year would make sense there too, as in "the 2026 total".
func (f *facts) claimed(words []string, i int) (field string, mayName bool) {
	label := func(j int) string { return f.labels[strings.TrimSuffix(words[j], "s")] }
	if next := i + 1; next < len(words) && label(next) != "" {
		return label(next), words[next] == lastWord(label(next))
	}
	links := []string{"is", "was", "are", "were", "of", "now", "currently", "at"}
	for j := i - 1; j >= 0; j-- {
		if label(j) != "" || !slices.Contains(links, words[j]) {
			return label(j), isNaming(label(j))
		}
	}
	return "", false
}

func list(values []float64) string {
	var texts []string
	for _, v := range values[:min(len(values), 5)] {
		texts = append(texts, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.Join(texts, ", ")
}
