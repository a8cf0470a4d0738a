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
	"errors"
	"fmt"
	"reflect"

	"github.com/go-viper/mapstructure/v2"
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
	configure func(settings map[string]string) (starter, error)
}

type starter func(context.Context) (any, error)

// Define describes an implementation of kind.
//
// Its settings are the fields of the struct C that have a tag such as
// `key:"known_hosts"`: strings, numbers, booleans, durations, and lists of
// strings separated by spaces. A field that is not set keeps its value in defaults.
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
	p.configure = func(settings map[string]string) (starter, error) {
		config := defaults
		for _, key := range p.keys {
			if err := decode(&config, key, settings[key]); err != nil {
				return nil, fmt.Errorf("%s: %w", variable(p.kind, key), err)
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
func (p Plugin) Keys() []string { return append([]string(nil), p.keys...) }

// decode sets the field of config that is tagged with key. An empty value is no setting.
func decode(config any, key, value string) error {
	if value == "" {
		return nil
	}
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result:               config,
		TagName:              "key",
		IgnoreUntaggedFields: true,
		WeaklyTypedInput:     true,
		ZeroFields:           true, // a list replaces the default, and does not write into it
		DecodeHook: mapstructure.ComposeDecodeHookFunc(
			mapstructure.StringToTimeDurationHookFunc(),
			mapstructure.StringToSliceHookFunc(" "),
		),
	})
	if err != nil {
		return err
	}
	if decoder.Decode(map[string]string{key: value}) != nil {
		return fmt.Errorf("%q is not %s", value, wanted(reflect.TypeOf(config).Elem(), key))
	}
	return nil
}

// wanted says in words what the setting key of a config type takes.
func wanted(config reflect.Type, key string) string {
	for field := range config.Fields() {
		switch {
		case field.Tag.Get("key") != key:
		case field.Type.String() == "time.Duration":
			return "a duration such as 30s"
		case field.Type.Kind() == reflect.Bool:
			return "true or false"
		default:
			return "a valid " + field.Type.String()
		}
	}
	return "valid"
}
