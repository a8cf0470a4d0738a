// Package plugin holds the small interfaces that Assay's clients are built on,
// and the [Registry] that picks an implementation of each by name.
//
// Test code never imports an implementation. It asks package kit for a client,
// and configuration decides what is underneath:
//
//	ASSAY_PLUGIN_WEB_DRIVER=webdriver go test ./...
//
// To add an implementation, describe it with [Define] and pass the result to
// kit.WithPlugins or assay.Main. Package kit/plugintest checks that it behaves
// like the built-in ones.
package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"assay/internal/yamlfile"
)

// ErrNotReady marks an action on an element that did nothing, because the
// element had gone, moved or was covered. Only then is it safe to try again.
var ErrNotReady = errors.New("the element is not ready")

// A Kind names a job, such as "web", that is done by a T. Declare one as a constant:
//
//	const Queue plugin.Kind[Publisher] = "queue"
type Kind[T any] string

// A Plugin is one named implementation of a [Kind], not yet started.
type Plugin struct {
	kind, name string
	keys       []string
	// configure applies settings and returns the function that starts the plugin.
	configure func(Settings) (starter, error)
}

type starter func(context.Context) (any, error)

// Define describes an implementation of kind.
//
// Its settings are the exported fields of the struct C that have a tag such as
// `key:"known_hosts"`: strings, numbers, booleans, durations, lists of strings
// separated by spaces, or anything else as JSON. A field that is not set keeps
// its value in defaults.
//
// The registry calls start on first use. The context limits the start, not
// the life of the result. A result that is an [io.Closer] is closed with the
// registry, and every result must be safe for concurrent use.
func Define[T, C any](kind Kind[T], name string, defaults C, start func(context.Context, C) (T, error)) Plugin {
	p := Plugin{kind: string(kind), name: name}
	for field := range reflect.TypeFor[C]().Fields() {
		if key := field.Tag.Get("key"); key != "" {
			p.keys = append(p.keys, key)
		}
	}
	p.configure = func(settings Settings) (starter, error) {
		config := defaults
		for field, value := range reflect.ValueOf(&config).Elem().Fields() {
			key := field.Tag.Get("key")
			if section, text := settings.lookup(p, key); text != "" {
				if err := set(value, text); err != nil {
					return nil, fmt.Errorf("%s: %w", variable(section, key), err)
				}
			}
		}
		return func(ctx context.Context) (any, error) { return start(ctx, config) }, nil
	}
	return p
}

// Kind is the name of the job that p does.
func (p Plugin) Kind() string { return p.kind }

// Name is what configuration picks p by.
func (p Plugin) Name() string { return p.name }

// Keys lists the settings that p takes.
func (p Plugin) Keys() []string { return slices.Clone(p.keys) }

// set stores a setting in a field of a config.
func set(field reflect.Value, text string) error {
	switch kind := field.Kind(); {
	case field.Type() == reflect.TypeFor[[]string]():
		field.Set(reflect.ValueOf(strings.Fields(text)))
	case kind == reflect.Map, kind == reflect.Slice, kind == reflect.Struct, kind == reflect.Pointer:
		field.SetZero() // so that it does not write into the default
		if err := json.Unmarshal([]byte(text), field.Addr().Interface()); err != nil {
			return fmt.Errorf(`expected JSON, such as {"name": "value"}: %w`, err)
		}
	default:
		return yamlfile.SetText(field, text)
	}
	return nil
}
