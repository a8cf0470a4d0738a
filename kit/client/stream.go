package client

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// A Stream is the messages that [WebSocket.Collect] received, in order.
type Stream []string

// Text joins the messages, for a server that streams plain tokens.
func (s Stream) Text() string { return strings.Join(s, "") }

// Join joins one field of each JSON message, such as "token" or
// "choices[0].delta.content". It passes over messages without the field, such
// as a closing "[DONE]", but it is an error if none has it.
func (s Stream) Join(field string) (string, error) {
	path, found := strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune(".[]", r) }), false
	var text strings.Builder
	for _, message := range s {
		if token := follow(gjson.Parse(message), path); token.Type == gjson.String && gjson.Valid(message) {
			text.WriteString(token.Str)
			found = true
		}
	}
	if !found && len(s) > 0 {
		return "", fmt.Errorf("no message has text at %s: the first has the fields %s", field, gjson.Get(s[0], "@keys").Raw)
	}
	return text.String(), nil
}

// follow takes the last of a repeated key, as most parsers do and gjson does not.
func follow(at gjson.Result, path []string) gjson.Result {
	for _, name := range path {
		var last gjson.Result
		for key, value := range at.ForEach {
			if key.String() == name {
				last = value
			}
		}
		at = last
	}
	return at
}

func (s Stream) size() string {
	if len(s) == 1 {
		return "1 message"
	}
	return fmt.Sprintf("%d messages", len(s))
}
