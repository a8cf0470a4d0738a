package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// TypeOf returns the type of a value: Integer for a whole number, String for a
// [File], and the empty set for what is no value. Go's own numbers count too.
func TypeOf(value any) Type {
	switch value.(type) {
	case nil:
		return Null
	case bool:
		return Boolean
	case string, File:
		return String
	case []any:
		return Array
	case map[string]any:
		return Object
	}
	number, ok := asNumber(value)
	switch {
	case !ok:
		return 0
	case !strings.ContainsAny(string(number), ".eE") || rational(number).IsInt():
		return Integer
	}
	return Number
}

// Clone returns a copy that shares no object or array with value.
func Clone(value any) any {
	switch v := value.(type) {
	case map[string]any:
		members := make(map[string]any, len(v))
		for name, member := range v {
			members[name] = Clone(member)
		}
		return members
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = Clone(item)
		}
		return items
	}
	return value
}

// Equal reports whether two values mean the same, as 1 and 1.0 do.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case nil, bool, string:
		return a == b
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case File:
		b, ok := b.(File)
		return ok && a.Name == b.Name && bytes.Equal(a.Data, b.Data)
	}
	x, isX := asNumber(a)
	y, isY := asNumber(b)
	return isX && isY && compareNumbers(x, y) == 0
}

func contains(values []any, value any) bool {
	return slices.ContainsFunc(values, func(other any) bool { return Equal(other, value) })
}

// Coerce turns text that a user typed into the type that s asks for. Text that
// cannot be read so stays text. A list is JSON or separated by commas.
func Coerce(text string, s *Schema) any {
	s = Flatten(s)
	types := s.Types
	if types == 0 {
		types = s.Kind()
		for _, branch := range s.Branches() {
			types |= branch.Kind()
		}
	}
	if types.Has(String) || types == 0 {
		return text
	}
	if value, ok := parseJSON(text); ok && types.Allows(TypeOf(value)) {
		return value
	}
	if !types.Has(Array) {
		return retype(text, types)
	}
	items := []any{}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		if item = strings.TrimSpace(item); Flatten(s.Items).Kind() == Array {
			items = append(items, item)
		} else {
			items = append(items, Coerce(item, s.Items))
		}
	}
	return items
}

// retype respells a scalar as one of the given types, if it can be.
func retype(value any, types Type) any {
	if !TypeOf(value).Has(String|Number|Integer|Boolean) || types.Allows(TypeOf(value)) {
		return value
	}
	text := strings.TrimSpace(fmt.Sprint(value))
	if types.Has(String) {
		return text
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && types.Allows(Integer) {
		return integer(whole)
	}
	if isNumber(text) && types.Allows(TypeOf(json.Number(text))) {
		return json.Number(text)
	}
	if truth, err := strconv.ParseBool(text); err == nil && types.Has(Boolean) {
		return truth
	}
	return value
}

func parseJSON(text string) (value any, ok bool) {
	if !json.Valid([]byte(text)) {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return value, decoder.Decode(&value) == nil
}
