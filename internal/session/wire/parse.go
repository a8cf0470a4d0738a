package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// ParseJSON reads one JSON value, with its numbers as json.Number. Its strings
// share no memory with data.
func ParseJSON(data []byte) (any, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := p.value()
	if err == nil && len(bytes.TrimSpace(data[p.InputOffset():])) > 0 {
		err = errors.New("more follows the first value")
	}
	if err != nil {
		return nil, fmt.Errorf("not JSON: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return value, nil
}

var parsers = sync.Pool{New: func() any { return &parser{names: map[string]string{}} }}

// parser builds values from tokens. The decoder limits their depth.
type parser struct {
	jsontext.Decoder
	// names holds the names of members by their spelling, as answers repeat them.
	names map[string]string
	// members stacks those of the open objects, so that each map is made at its size.
	members []member
}

type member struct {
	name  string
	value any
}

func (p *parser) value() (any, error) {
	token, err := p.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return p.object()
	case '[':
		return p.list()
	case '"':
		return token.String(), nil
	case '0':
		return json.Number(token.String()), nil
	case 't', 'f':
		return token.Bool(), nil
	default:
		return nil, nil
	}
}

func (p *parser) object() (any, error) {
	start := len(p.members)
	defer func() { p.members = slices.Delete(p.members, start, len(p.members)) }()
	for p.PeekKind() != '}' {
		name, err := p.name()
		if err != nil {
			return nil, err
		}
		value, err := p.value()
		if err != nil {
			return nil, err
		}
		p.members = append(p.members, member{name, value})
	}
	object := make(map[string]any, len(p.members)-start)
	for _, m := range p.members[start:] {
		object[m.name] = m.value
	}
	_, err := p.ReadToken()
	return object, err
}

func (p *parser) name() (string, error) {
	const mostKept = 2000
	spelt, err := p.ReadValue()
	name, known := p.names[string(spelt)]
	if err == nil && !known {
		text, _ := jsontext.AppendUnquote(nil, spelt) // invalid UTF-8 is replaced, which will do
		if name = string(text); len(p.names) < mostKept {
			p.names[string(spelt)] = name
		}
	}
	return name, err
}

func (p *parser) list() (any, error) {
	items := []any{}
	for p.PeekKind() != ']' {
		item, err := p.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := p.ReadToken()
	return items, err
}
