package yamlfile

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

// Unmarshaler is a type that reads its own form, with errors that have a place.
type Unmarshaler interface {
	UnmarshalFile(f *File, n *yaml.Node) error
}

// Decode stores a node in the value that into points to.
//
// Struct fields are named by their yaml tags, and any other key is an error.
// A field of type yaml.Node or *yaml.Node keeps the node. A lone value is
// accepted for a list. Text is taken as written, so 007 stays "007". What the
// node does not mention is left as it was, and maps gain entries, so decoding
// twice lays one node over another.
func (f *File) Decode(n *yaml.Node, into any) error {
	return f.decode(n, reflect.ValueOf(into).Elem())
}

func (f *File) decode(n *yaml.Node, v reflect.Value) error {
	if n == nil {
		return nil
	}
	switch into := v.Addr().Interface().(type) {
	case *yaml.Node:
		*into = *n
		return nil
	case **yaml.Node:
		*into = n
		return nil
	case Unmarshaler:
		return into.UnmarshalFile(f, n)
	case encoding.TextUnmarshaler:
		return f.decodeScalar(n, v)
	}
	if IsNull(n) {
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return f.decode(n, v.Elem())
	case reflect.Struct:
		return f.decodeStruct(n, v)
	case reflect.Map:
		return f.decodeMap(n, v)
	case reflect.Slice:
		return f.decodeList(n, v)
	case reflect.Interface:
		if err := n.Decode(v.Addr().Interface()); err != nil {
			return f.syntaxError(err)
		}
		return nil
	default:
		return f.decodeScalar(n, v)
	}
}

// Fields returns a struct's fields by the keys that name them, with those of
// inline structs.
func Fields(v reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for field, value := range v.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case strings.Contains(options, "inline"):
			maps.Copy(fields, Fields(value))
		case name == "-" || !field.IsExported():
		case name == "":
			fields[strings.ToLower(field.Name)] = value
		default:
			fields[name] = value
		}
	}
	return fields
}

func (f *File) decodeStruct(n *yaml.Node, v reflect.Value) error {
	fields := Fields(v)
	pairs, err := f.Pairs(n, slices.Collect(maps.Keys(fields))...)
	if err != nil {
		return err
	}
	for _, pair := range pairs {
		field, known := fields[pair.Key.Value]
		if !known {
			return f.Errorf(pair.Key, "unknown key %q; this takes none", pair.Key.Value)
		}
		if err := f.decode(pair.Value, field); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) decodeMap(n *yaml.Node, v reflect.Value) error {
	pairs, err := f.Pairs(n)
	if err != nil {
		return err
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for _, pair := range pairs {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := SetText(key, pair.Key.Value); err != nil {
			return f.Errorf(pair.Key, "%v", err)
		}
		if earlier := v.MapIndex(key); earlier.IsValid() {
			value.Set(earlier)
		}
		if err := f.decode(pair.Value, value); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func (f *File) decodeList(n *yaml.Node, v reflect.Value) error {
	items := Items(n)
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := f.decode(item, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) decodeScalar(n *yaml.Node, v reflect.Value) error {
	if IsNull(n) {
		return nil
	}
	if n.Kind != yaml.ScalarNode {
		return f.Errorf(n, "expected a single value, found %s; if it is text, put quotes around it", Describe(n))
	}
	if err := SetText(v, n.Value); err != nil {
		return f.Errorf(n, "%v", err)
	}
	return nil
}

// SetText stores text in an addressable string, number, boolean, duration or
// [encoding.TextUnmarshaler]. Its error says what was expected.
func SetText(v reflect.Value, text string) error {
	var err error
	expected, trimmed := "", strings.TrimSpace(text)
	switch into := v.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return into.UnmarshalText([]byte(text))
	case *time.Duration:
		expected = "a duration with its unit, such as 500ms, 60s or 2m"
		if *into, err = time.ParseDuration(trimmed); *into < 0 {
			err = strconv.ErrRange
		}
	default:
		if v.Kind() == reflect.String {
			v.SetString(text)
			return nil
		}
		expected, err = setNumberOrBool(v, trimmed)
	}
	if err != nil {
		return fmt.Errorf("expected %s, found %.60q", expected, text)
	}
	return nil
}

func setNumberOrBool(v reflect.Value, text string) (expected string, err error) {
	switch {
	case v.CanInt():
		number, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(number)
		return "a whole number", err
	case v.CanUint():
		number, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(number)
		return "a whole number, 0 or more", err
	case v.CanFloat():
		number, err := strconv.ParseFloat(text, v.Type().Bits())
		if math.IsNaN(number) || math.IsInf(number, 0) {
			err = strconv.ErrRange
		}
		v.SetFloat(number)
		return "a number such as 2 or 0.5", err
	case v.Kind() == reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on", "0", "1"}, strings.ToLower(text))
		if i < 0 {
			return "true or false", strconv.ErrSyntax
		}
		v.SetBool(i%2 == 1)
		return "", nil
	default:
		return "a " + v.Type().String(), errors.ErrUnsupported
	}
}
