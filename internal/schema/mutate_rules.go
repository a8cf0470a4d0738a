package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// breaches returns, for each rule at the site, the mutations that may break it.
func (at site) breaches() [][]Mutation {
	var all [][]Mutation
	for _, b := range at.bounds() {
		if b.outside != nil {
			all = append(all, []Mutation{at.derived(b.keyword, b.beyond, b.outside)})
		}
	}
	s := at.shape
	if s.Enum != nil {
		all = append(all, at.each("enum", "not "+describeEnum(s.Enum), outsideEnum(s.Enum, at.value)...))
	} else {
		all = append(all, at.kindBreaches()...)
	}
	if s.Types != 0 {
		all = append(all, at.each("type", "not of type "+s.Types.String(), wrongTypes(at.value)...))
	}
	if at.path != "" && (s.Types != 0 || s.Enum != nil) {
		all = append(all, at.each("nullable", "though it is not nullable", nil))
	}
	return all
}

func (at site) kindBreaches() [][]Mutation {
	var all [][]Mutation
	s := at.shape
	switch value := at.value.(type) {
	case string:
		if s.Pattern != "" {
			all = append(all, at.each("pattern", "not matching "+s.Pattern, offPattern(s, value)...))
		}
		if off := offFormat(s.Format); off != "" {
			all = append(all, at.each("format", "not of format "+s.Format, off))
		}
	case json.Number:
		if s.MultipleOf != "" {
			half := rational(s.MultipleOf)
			half.Quo(half, big.NewRat(2, 1))
			all = append(all, at.each("multipleOf", "not a multiple of "+string(s.MultipleOf),
				plus(value, big.NewRat(1, 1)), plus(value, big.NewRat(-1, 1)), plus(value, half), plus(value, half.Neg(half))))
		}
		if s.Kind() == Integer && !s.Types.Has(Number) {
			all = append(all, at.each("type", "not a whole number", plus(value, big.NewRat(1, 2)), plus(value, big.NewRat(-1, 2))))
		}
		if _, high := formatRange(s.Format); high != "" && s.Maximum+s.ExclusiveMaximum == "" {
			all = append(all, at.each("format", "too large for "+s.Format, plus(high, big.NewRat(1, 1))))
		}
	case []any:
		if s.UniqueItems && len(value) > 0 {
			all = append(all, []Mutation{at.derived("uniqueItems", "the same one twice", repeatFirst)})
		}
	case map[string]any:
		if rest := cmp.Or(s.AdditionalProperties, s.UnevaluatedProperties); rest != nil && rest.Never {
			path := JoinPath(at.path, "unexpectedProperty")
			all = append(all, []Mutation{{Path: path, Keyword: "additionalProperties", Description: "with the forbidden property " + path, Value: "x"}})
		}
	}
	return all
}

func (at site) edges() []Mutation {
	var all []Mutation
	for _, b := range at.bounds() {
		if b.on != nil {
			all = append(all, at.derived(b.keyword, b.at, b.on))
		}
	}
	return all
}

func (at site) each(keyword, why string, values ...any) []Mutation {
	var all []Mutation
	for _, value := range values {
		shown := describe(value)
		if text, ok := value.(string); ok && strings.HasSuffix(keyword, "Length") {
			shown = counted(len([]rune(text)), "character")
		}
		description := shown + ", " + why
		if at.path != "" {
			description = at.path + " as " + description
		}
		all = append(all, Mutation{Path: at.path, Keyword: keyword, Description: description, Value: value})
	}
	return all
}

func (at site) derived(keyword, why string, derive func(any) any) Mutation {
	m := at.each(keyword, why, derive(at.value))[0]
	m.derive = derive
	return m
}

// bound is a limit, with the ways to a value on it and just outside it. A way
// is nil if there is no such value, or it is too large to build.
type bound struct {
	keyword     string
	at, beyond  string
	on, outside func(current any) any
}

func (at site) bounds() []bound {
	switch s := at.shape; at.value.(type) {
	case string:
		return countBounds("Length", s.MinLength, s.MaxLength, maxLength, resizeText)
	case []any:
		return countBounds("Items", s.MinItems, s.MaxItems, maxItems, s.resizeArray)
	case json.Number:
		return numberBounds(s)
	}
	return nil
}

func countBounds(suffix string, least, most *int, limit int, resize func(any, int) any) []bound {
	to := func(n int) func(any) any {
		if n < 0 || n > limit+1 {
			return nil
		}
		return func(current any) any { return resize(current, n) }
	}
	var bounds []bound
	if least != nil {
		bounds = append(bounds, bound{"min" + suffix, "the minimum", fmt.Sprint("below the minimum of ", *least), to(*least), to(*least - 1)})
	}
	if most != nil && *most <= limit {
		bounds = append(bounds, bound{"max" + suffix, "the maximum", fmt.Sprint("above the maximum of ", *most), to(*most), to(*most + 1)})
	}
	return bounds
}

func numberBounds(s *Schema) []bound {
	line := numberLineOf(s, s.Kind() == Integer)
	var bounds []bound
	add := func(end *big.Rat, sign int64, closed, open json.Number, name, side string) {
		if end == nil {
			return
		}
		keyword, beyond := name, fmt.Sprintf("%s the %s of %s", side, name, closed)
		outside := plus(decimal(end), new(big.Rat).Mul(line.step, big.NewRat(sign, 1)))
		if open != "" && (closed == "" || int64(compareNumbers(open, closed)) != sign) {
			keyword, beyond = "exclusiveM"+name[1:], fmt.Sprintf("outside the exclusive %s of %s", name, open)
		}
		b := bound{keyword: keyword, at: "the " + name, beyond: beyond, on: func(any) any { return decimal(end) }}
		// A server that reads a float64 cannot tell the two apart.
		rounded, _ := outside.Float64()
		if onEnd, _ := end.Float64(); rounded != onEnd || s.Kind() == Integer {
			b.outside = func(any) any { return outside }
		}
		bounds = append(bounds, b)
	}
	add(line.low, -1, s.Minimum, s.ExclusiveMinimum, "minimum", "below")
	add(line.high, 1, s.Maximum, s.ExclusiveMaximum, "maximum", "above")
	return bounds
}

func plus(n json.Number, more *big.Rat) json.Number {
	sum := rational(n)
	return decimal(sum.Add(sum, more))
}

// resizeText cuts or pads a string to n characters. It keeps the string's kind
// where it can, and never makes a real host of a reserved one.
func resizeText(current any, n int) any {
	text, _ := current.(string)
	runes := []rune(text)
	missing := n - len(runes)
	switch {
	case missing < 0 && (strings.Contains(text, reservedDomain) || strings.HasPrefix(text, "192.0.2.")):
		return letters(text, n)
	case missing < 0 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789") == "" && text[0] >= 'a':
		return letters(text, min(n, 16)) + text[min(n, 16):n] // stays as unique as it can
	case missing <= 0:
		return string(runes[:n])
	case strings.Contains(text, "://"):
		return text + "/" + strings.Repeat("x", missing-1)
	case strings.Contains(text, reservedDomain) || text == "":
		return strings.Repeat("x", missing) + text
	}
	return text + strings.Repeat(string(runes[len(runes)-1]), missing)
}

// resizeArray cuts an array to n items, or pads it with variants of the first.
func (s *Schema) resizeArray(current any, n int) any {
	items, _ := current.([]any)
	resized := slices.Clone(items[:min(n, len(items))])
	for i := len(items); i < n; i++ {
		switch enum := Flatten(s.Items).Enum; {
		case s.UniqueItems && slices.ContainsFunc(enum, func(v any) bool { return !contains(resized, v) }):
			resized = append(resized, enum[slices.IndexFunc(enum, func(v any) bool { return !contains(resized, v) })])
		case len(items) == 0:
			resized = append(resized, Generator{Unique: func() string { return "item" + strconv.Itoa(i) }}.Generate("", s.Items))
		case s.UniqueItems:
			resized = append(resized, varied(items[0], i))
		default:
			resized = append(resized, Clone(items[0]))
		}
	}
	return resized
}

// varied returns a value like the given one, and different for each n.
func varied(value any, n int) any {
	switch v := value.(type) {
	case json.Number:
		return plus(v, big.NewRat(int64(n), 1))
	case string:
		if strings.Contains(v, reservedDomain) && !strings.Contains(v, "://") {
			return letters(strconv.Itoa(n), 4) + v
		}
		if strings.Contains(v, "://") {
			v += "/"
		}
		return v + strconv.Itoa(n)
	}
	var last string
	Walk(value, func(path, _ string, part any) {
		if _, ok := part.(string); ok {
			last = path
		}
	})
	if part, _ := Get(value, last); last != "" {
		return Set(value, last, varied(part, n))
	}
	return value
}

func repeatFirst(current any) any {
	items, _ := current.([]any)
	if len(items) == 0 {
		return current
	}
	return slices.Concat(items[:1], items[:max(1, len(items)-1)])
}

func outsideEnum(enum []any, current any) []any {
	switch current := current.(type) {
	case bool:
		return []any{!current}
	case json.Number:
		highest := current
		for _, value := range enum {
			if n, ok := value.(json.Number); ok && compareNumbers(n, highest) > 0 {
				highest = n
			}
		}
		return []any{plus(highest, big.NewRat(1, 1))}
	}
	return []any{"unlisted", "ZZZ", "zz"}
}

// wrongTypes returns values that no lenient parser takes for one like current,
// wherever there is such a value.
func wrongTypes(current any) []any {
	if _, isText := current.(string); isText {
		return []any{json.Number("12345"), map[string]any{"unexpected": true}}
	}
	if _, isFile := current.(File); isFile {
		return nil
	}
	if _, isList := current.([]any); isList {
		return []any{json.Number("12345"), "text", map[string]any{"unexpected": true}} // a server may take text for a list of its letters
	}
	return []any{"text", map[string]any{"unexpected": true}}
}

func offPattern(s *Schema, current string) []any {
	var off []any
	runes := []rune(current)
	keep := string(runes[:max(0, len(runes)-1)])
	for _, text := range []string{keep + "!", "!" + current, strings.Repeat("!", len(runes)), strings.Repeat("a", len(runes)), "a b", "0", ""} {
		if !s.compiledPattern().allows(text) {
			off = append(off, text)
		}
	}
	return off
}

// offFormat returns a string that is plainly not of a format that is asserted.
func offFormat(format string) string {
	for _, text := range []string{"not-a-" + format, "not a " + format + "!"} {
		if !fitsFormat(format, text) {
			return text
		}
	}
	return ""
}
