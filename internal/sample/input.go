package sample

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxBody              = 64 << 10
	minAmount, maxAmount = 0.01, 1_000_000
)

// input reads the fields of a request, and keeps the first refusal.
type input struct {
	// fields is a map because a struct would match names in any case, and
	// take null for an absent field.
	fields  map[string]any
	refusal *answer
}

func readBody(r *http.Request) *input {
	in := &input{}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case len(body) > maxBody:
		in.refuse(http.StatusRequestEntityTooLarge, "the body must be at most %d bytes", maxBody)
	case len(body) > 0 && mediaType != "application/json":
		in.refuse(http.StatusUnsupportedMediaType, "Content-Type must be application/json")
	case err != nil || !utf8.Valid(body) || json.Unmarshal(body, &in.fields) != nil || in.fields == nil:
		in.refuse(http.StatusBadRequest, "the body must be a JSON object")
	}
	return in
}

func (in *input) refuse(status int, format string, args ...any) {
	if in.refusal == nil {
		in.refusal = new(refuse(status, format, args...))
	}
}

// amount reads the required amount.
func (in *input) amount() float64 {
	value, given := in.fields["amount"]
	amount, _ := value.(float64)
	if !given {
		in.refuse(http.StatusBadRequest, "amount is required")
	} else if amount < minAmount || amount > maxAmount {
		in.refuse(http.StatusBadRequest, "amount must be a number from %v to %d", minAmount, maxAmount)
	}
	return amount
}

// choice reads an optional field with a fixed set of values.
func (in *input) choice(name string, choices ...string) string {
	value, given := in.fields[name]
	text, _ := value.(string)
	if given && !slices.Contains(choices, text) {
		in.refuse(http.StatusBadRequest, "%s must be one of %s", name, strings.Join(choices, ", "))
	}
	return text
}

func (in *input) currency() string { return in.choice("currency", "EUR", "GBP", "USD") }

// text reads an optional string, or returns nil.
func (in *input) text(name string, maxLength int) *string {
	value, given := in.fields[name]
	if !given {
		return nil
	}
	text, ok := value.(string)
	if !ok || utf8.RuneCountInString(text) > maxLength {
		in.refuse(http.StatusBadRequest, "%s must be a string of at most %d characters", name, maxLength)
	}
	return &text
}
