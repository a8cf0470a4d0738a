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

	"assay/internal/schema"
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
	for _, word := range pieces().FindAllString(prompt+" "+context, -1) {
		f.known = append(f.known, readings(word)...)
	}
	words := pieces().FindAllString(strings.ToLower(reply), -1)
	for i, word := range words {
		values := readings(word)
		if len(values) == 0 || slices.ContainsFunc(values, f.backs(word)) {
			continue
		}
		if field := f.claimed(words, i); field != "" {
			return fmt.Sprintf("the reply says %s where the data has %s %s", word, field, list(f.fields[field]))
		}
	}
	return ""
}

var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+(?:[.,]\d+)*|\pL+|[\p{Sc}%.;!?]`)
})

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
	known  []float64            // every number in the data or the question, and the lengths of lists
}

func (f *facts) gather(name string, value any) {
	switch v := value.(type) {
	case float64:
		f.fields[name] = append(f.fields[name], math.Abs(v))
		if words := schema.Words(name); len(words) > 0 {
			f.labels[strings.TrimSuffix(words[len(words)-1], "s")] = name
		}
	case []any:
		f.known = append(f.known, float64(len(v)))
		for _, item := range v {
			f.gather(name, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			f.gather(key, v[key])
			if _, number := v[key].(float64); number && v["currency"] != nil && !strings.HasSuffix(strings.ToLower(key), "id") {
				f.priced(key, fmt.Sprint(v["currency"]))
			}
		}
	}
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
	for _, values := range f.fields {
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
func (f *facts) claimed(words []string, i int) string {
	label := func(j int) string { return f.labels[strings.TrimSuffix(words[j], "s")] }
	if i+1 < len(words) && label(i+1) != "" {
		return label(i + 1)
	}
	links := []string{"is", "was", "are", "were", "of", "now", "currently", "at"}
	for j := i - 1; j >= 0; j-- {
		if label(j) != "" || !slices.Contains(links, words[j]) {
			return label(j)
		}
	}
	return ""
}

func list(values []float64) string {
	var texts []string
	for _, v := range values[:min(len(values), 5)] {
		texts = append(texts, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.Join(texts, ", ")
}
