package plugin_test

import (
	"context"
	"fmt"
	"log"

	"assay/plugin"
)

// A kind of your own, with one implementation that takes a setting.
func ExampleDefine() {
	const Greeter plugin.Kind[func(name string) string] = "greeter"
	type config struct {
		Word string `key:"word"`
	}
	plain := plugin.Define(Greeter, "plain", config{Word: "Hello"}, func(_ context.Context, c config) (func(string) string, error) {
		return func(name string) string { return c.Word + ", " + name }, nil
	})

	// The settings are what ASSAY_PLUGIN_GREETER_WORD=Hei gives.
	registry, err := plugin.NewRegistry(plugin.Settings{"greeter": {"word": "Hei"}}, plain)
	if err != nil {
		log.Fatal(err)
	}
	defer registry.Close()
	greet, err := plugin.Get(context.Background(), registry, Greeter)
	fmt.Println(greet("world"), err)

	_, err = plugin.NewRegistry(plugin.Settings{"greeter": {"wrod": "Hei"}}, plain)
	fmt.Println(err)
	// Output:
	// Hei, world <nil>
	// ASSAY_PLUGIN_GREETER_WROD: plugin greeter has no key "wrod": did you mean "word"?
}
