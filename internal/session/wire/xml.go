package wire

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"assay/internal/schema"
)

// encodeXML writes the simple form of XML: the root is named after the schema,
// a member is an element, and a list repeats its element.
func encodeXML(s *schema.Schema, value any) ([]byte, error) {
	if items, ok := value.([]any); ok {
		value = map[string]any{elementName(schema.Flatten(s).Items, "item"): items}
	}
	out := bytes.NewBufferString(xml.Header)
	err := writeElement(out, elementName(s, "root"), value)
	return out.Bytes(), err
}

func elementName(s *schema.Schema, fallback string) string {
	if s == nil || !validElement(s.Name) {
		return fallback
	}
	return s.Name
}

func validElement(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune("-.:", r)) {
			return false
		}
	}
	return name != ""
}

func writeElement(out *bytes.Buffer, name string, value any) error {
	if !validElement(name) {
		return fmt.Errorf("%q %w as the name of an XML element", name, ErrUnsendable)
	}
	var err error
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			err = cmp.Or(err, writeElement(out, name, item))
		}
		return err
	case map[string]any:
		out.WriteString("<" + name + ">")
		for _, member := range schema.Names(value) {
			err = cmp.Or(err, writeElement(out, member, value[member]))
		}
	default:
		out.WriteString("<" + name + ">")
		err = xml.EscapeText(out, []byte(Text(value)))
	}
	out.WriteString("</" + name + ">")
	return err
}

// decodeXML reads what encodeXML writes. Attributes count as members.
func decodeXML(s *schema.Schema, data []byte) (any, error) {
	document, err := readElement(xml.NewDecoder(bytes.NewReader(data)), nil, 0)
	roots, _ := document.(map[string]any)
	if err != nil || len(roots) != 1 {
		return nil, cmp.Or(err, errors.New("an XML document has one root element"))
	}
	root := roots[schema.Names(roots)[0]]
	if members, _ := root.(map[string]any); len(members) == 1 && s.Kind() == schema.Array {
		root = members[schema.Names(members)[0]]
	}
	if root == "" && s.Kind() == schema.Object {
		root = map[string]any{}
	}
	return typed(s, root), nil
}

func readElement(decoder *xml.Decoder, attributes []xml.Attr, depth int) (any, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("elements nest deeper than %d", maxDepth)
	}
	members := map[string]any{}
	for _, attribute := range attributes {
		add(members, attribute.Name.Local, attribute.Value)
	}
	var text []byte
	for {
		token, err := decoder.Token()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			child, err := readElement(decoder, token.Attr, depth+1)
			if err != nil {
				return nil, err
			}
			add(members, token.Name.Local, child)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement, nil:
			if len(members) == 0 {
				return string(text), nil
			}
			return members, nil
		}
	}
}
