package client

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/theory/jsonpath"
)

// A Stream is the messages that [WebSocket.Collect] received, in order.
type Stream []string

// Text joins the messages, for a server that streams plain tokens.
func (s Stream) Text() string { return strings.Join(s, "") }

// Join joins one field of each JSON message, such as "token" or
// "choices[0].delta.content". It passes over messages without the field, such
// as a closing "[DONE]", but it is an error if none has it.
func (s Stream) Join(field string) (string, error) {
	path, err := parsePath(field)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	found := false
	for _, message := range s {
		var value any
		if json.Unmarshal([]byte(message), &value) != nil {
			continue
		}
		for _, node := range path.Select(value) {
			if token, ok := node.(string); ok {
				text.WriteString(token)
				found = true
			}
		}
	}
	if !found && len(s) > 0 {
		return "", fmt.Errorf("no message has text at %s: the first is %.200s", field, s[0])
	}
	return text.String(), nil
}

// parsePath reads a JSONPath, whose leading "$." may be left out.
func parsePath(field string) (*jsonpath.Path, error) {
	query := field
	if strings.HasPrefix(field, "[") {
		query = "$" + field
	} else if !strings.HasPrefix(field, "$") {
		query = "$." + field
	}
	path, err := jsonpath.Parse(query)
	if err != nil {
		return nil, fmt.Errorf("%q is not a path such as items[0].name: %w", field, err)
	}
	return path, nil
}

func (s Stream) size() string {
	if len(s) == 1 {
		return "1 message"
	}
	return fmt.Sprintf("%d messages", len(s))
}
