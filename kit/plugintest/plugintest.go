// Package plugintest holds one conformance suite for each kind of plugin. The
// built-in drivers pass them, and a driver that passes can stand in for those:
//
//	func TestConformance(t *testing.T) {
//		plugintest.REST(t, plugintest.Registry(t, nil, mydriver.Plugin()))
//	}
//
// The suites serve what they need on loopback.
package plugintest

import (
	"reflect"
	"strings"
	"testing"

	"assay/plugin"
)

// Registry returns a registry that is closed when the test ends.
func Registry(t testing.TB, settings plugin.Settings, plugins ...plugin.Plugin) *plugin.Registry {
	t.Helper()
	registry, err := plugin.NewRegistry(settings, plugins...)
	ok(t, err)
	t.Cleanup(func() { ok(t, registry.Close()) })
	return registry
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

// yields checks the result of a call: yields(page.Title(ctx))(t, "Shop").
func yields[T any](got T, err error) func(t testing.TB, want T) {
	return func(t testing.TB, want T) {
		t.Helper()
		ok(t, err)
		equal(t, "result", got, want)
	}
}

func fails(t testing.TB, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) {
		t.Errorf("error = %v, want one that mentions %q", err, mention)
	}
}
