package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/secret"
	"assay/internal/session/auth"
	"assay/internal/session/wire"
	"assay/result"
)

const (
	// keptBody is how much of a body a record keeps.
	keptBody = 4 << 10
	// keptMembers is how many members of an object its shape keeps.
	keptMembers = 60
)

// Record returns the exchange masked and cut to size. With shapeOnly, it keeps
// the names and types in the answer's body and none of its values, as an answer
// about existing objects may hold other people's data.
func (x *Exchange) Record(shapeOnly bool) result.Exchange {
	redactor := x.redactor()
	record := result.Exchange{User: x.As.String(), Started: x.Started, Duration: x.Duration}
	if x.Op != nil {
		record.Operation = x.Op.Name()
	}
	address, header := x.assemble(func(_ int, p auth.Part) string { return p.Prefix + secret.Mask + p.Suffix })
	record.Request = result.Request{
		Method: x.Request.Method,
		URL:    redactor.URL(strings.ReplaceAll(address.String(), url.QueryEscape(secret.Mask), secret.Mask)),
		Header: redactor.Header(header),
	}
	record.Request.Body, _ = excerpt(redactor, x.Request.Body)
	if x.Err != nil {
		record.Error = redactor.Text(x.Err.Error())
	}
	if x.Status == 0 {
		return record
	}
	body := x.Body
	if shapeOnly = shapeOnly && len(body) > 0; shapeOnly {
		body = x.shape()
	}
	text, cut := excerpt(redactor, body)
	if shapeOnly && len(body) <= keptBody {
		text = redactor.Learned(string(body))
	}
	record.Response = &result.Response{Status: x.Status, Header: redactor.Header(x.Header), Body: text, Truncated: cut || shapeOnly || x.Truncated}
	return record
}

func (x *Exchange) redactor() *secret.Redactor {
	if x.session == nil {
		return nil
	}
	return x.session.config.Redactor
}

// excerpt masks the start of a body. It masks more than it keeps, so that the
// cut leaves no half of a secret.
func excerpt(redactor *secret.Redactor, body []byte) (text string, cut bool) {
	start := body[:min(len(body), 2*keptBody)]
	if bytes.IndexByte(start[:min(len(start), 64)], 0) >= 0 {
		return fmt.Sprintf("[%d bytes of binary data]", len(body)), true
	}
	text = redactor.Text(string(start))
	end := len(text)
	if len(start) < len(body) {
		end /= 2
	}
	end = min(end, keptBody)
	for end > 0 && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	return strings.ToValidUTF8(text[:end], "\uFFFD"), end < len(text)
}

func (x *Exchange) shape() []byte {
	value, ok := x.JSON()
	if !ok {
		return fmt.Appendf(nil, "[%d bytes, not kept]", len(x.Body))
	}
	shape, _ := wire.JSON(shapeOf(value)) // it holds only text
	return shape
}

// shapeOf puts the name of its type in the place of each value, and keeps one
// item of a list.
func shapeOf(value any) any {
	switch value := value.(type) {
	case map[string]any:
		shape := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(value))[:min(len(value), keptMembers)] {
			shown := name
			if len(name) > 40 || strings.ContainsAny(name[min(1, len(name)):], "@ ") {
				shown = "<name>" // a key of a map, which is data too
			}
			shape[shown] = shapeOf(value[name])
		}
		return shape
	case []any:
		if len(value) == 0 {
			return value
		}
		return []any{shapeOf(value[0])}
	case string:
		return "<string>"
	case json.Number:
		return "<number>"
	case bool:
		return "<boolean>"
	default:
		return nil
	}
}
