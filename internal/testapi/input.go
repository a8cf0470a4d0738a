package testapi

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	errorkind "github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// maxBody is the size of the largest request body.
const maxBody = 1 << 20

// readParams checks the declared parameters. Any others are ignored.
func (c *call) readParams() *reply {
	for _, p := range c.op.params {
		var values []string
		switch p.in {
		case "path":
			values = []string{c.request.PathValue(p.name)}
		case "query":
			values = c.request.URL.Query()[p.name]
		default:
			values = c.request.Header.Values(p.name)
		}
		if len(values) == 0 {
			if c.params[p.name] = p.tree["default"]; p.required {
				return invalid(p.name, p.name+" is required")
			}
			continue
		}
		c.params[p.name] = fromText(values, p.tree)
		if refusal := c.enforce(p.rule, p.name, c.params[p.name]); refusal != nil {
			return refusal
		}
	}
	return nil
}

// fromText reads the values of a parameter or form field as its schema's type.
func fromText(values []string, schema object) any {
	switch schema["type"] {
	case "array":
		var items []any
		for _, value := range values {
			items = append(items, value)
		}
		return items
	case "integer", "number", "boolean":
		if value, err := jsonschema.UnmarshalJSON(strings.NewReader(values[0])); err == nil {
			return value
		}
	}
	return values[0]
}

// readBody checks the body, and keeps the properties that a client may set.
func (c *call) readBody() *reply {
	if len(c.op.bodies) == 0 {
		return nil
	}
	c.mediaType, _, _ = mime.ParseMediaType(c.request.Header.Get("Content-Type"))
	body, known := c.op.bodies[c.mediaType]
	if !known {
		return refuse(http.StatusUnsupportedMediaType, "send "+strings.Join(slices.Sorted(maps.Keys(c.op.bodies)), " or "))
	}
	properties := asObject(body.tree["properties"])
	value, err := c.decodeBody(properties)
	if err != nil {
		return refuse(http.StatusBadRequest, "the body cannot be read as "+c.mediaType)
	}
	c.sent = asObject(value)
	for name, property := range properties {
		if given, ok := c.sent[name]; ok && asObject(property)["readOnly"] != true {
			c.body[name] = given
		} else if fallback := asObject(property)["default"]; fallback != nil {
			c.body[name] = fallback
		}
	}
	return c.enforce(body, "", value)
}

func (c *call) decodeBody(properties object) (any, error) {
	r := c.request
	if c.mediaType == mediaJSON {
		return jsonschema.UnmarshalJSON(r.Body)
	}
	if err := r.ParseMultipartForm(maxBody); err != nil && c.mediaType != mediaForm {
		return nil, err
	}
	fields := object{}
	for name, values := range r.PostForm {
		if schema := asObject(properties[name]); schema["format"] != "binary" {
			fields[name] = fromText(values, schema)
		}
	}
	for name := range properties {
		if file, _, err := r.FormFile(name); err == nil {
			content, _ := io.ReadAll(file) // it is in memory
			fields[name] = string(content)
		}
	}
	return fields, nil
}

// enforce refuses a value that breaks a rule, naming the field at fault.
func (c *call) enforce(r rule, name string, value any) *reply {
	var fault *jsonschema.ValidationError
	if !errors.As(r.compiled().Validate(value), &fault) {
		return nil
	}
	for len(fault.Causes) > 0 {
		// Of the branches of a oneOf, blame one whose tag is right.
		fault = fault.Causes[max(0, slices.IndexFunc(fault.Causes, hasRightTag))]
	}
	location := fault.InstanceLocation
	if name != "" {
		location = []string{name}
	}
	if missing, ok := fault.ErrorKind.(*errorkind.Required); ok {
		field := strings.Join(append(location, missing.Missing[0]), ".")
		return invalid(field, field+" is required")
	}
	_, c.mistyped = fault.ErrorKind.(*errorkind.Type)
	field := strings.Join(location, ".")
	return invalid(field, strings.TrimPrefix(field+": "+fault.ErrorKind.LocalizedString(message.NewPrinter(language.English)), ": "))
}

func hasRightTag(fault *jsonschema.ValidationError) bool {
	_, wrong := fault.ErrorKind.(*errorkind.Const)
	return !wrong && !slices.ContainsFunc(fault.Causes, func(cause *jsonschema.ValidationError) bool { return !hasRightTag(cause) })
}

// object is a JSON object.
type object = map[string]any

func asObject(value any) object {
	o, _ := value.(object)
	return o
}

func asList(value any) []any {
	list, _ := value.([]any)
	return list
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

// whole returns a number as an int, capped far from overflow; else 0.
func whole(value any) int {
	if n, ok := value.(json.Number); ok {
		f, _ := n.Float64()
		return int(max(min(f, 1e6), -1e6))
	}
	n, _ := value.(int)
	return n
}

func clone(value any) any {
	switch v := value.(type) {
	case object:
		members := make(object, len(v))
		for name, member := range v {
			members[name] = clone(member)
		}
		return members
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = clone(item)
		}
		return items
	}
	return value
}
