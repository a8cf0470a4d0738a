package scenario

import (
	"fmt"
	"reflect"
	"time"

	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/internal/yamlfile"
	"assay/plugin"
)

// faultShape is one fault. The keys of a built-in one are the tagged fields of its type.
func faultShape() tree.Shape {
	var faults []tree.Key
	for _, fault := range plugin.Faults() {
		var keys []tree.Key
		for field := range reflect.TypeOf(fault).Fields() {
			key := tree.Key{Name: field.Tag.Get("key"), Doc: field.Tag.Get("doc"), Shape: tree.Text(), Required: field.Tag.Get("required") != ""}
			if field.Type == reflect.TypeFor[time.Duration]() {
				key.Shape = tree.Duration()
			} else if key.Name == "count" {
				key.Shape = tree.Count()
			}
			keys = append(keys, key)
		}
		injector, name := fault.Kind()
		faults = append(faults, tree.Key{Name: name, Doc: "A fault of the " + injector + " plugin.", Shape: tree.Object(keys...)})
	}
	return tree.Object(append(faults, tree.Key{Name: "custom", Doc: "A fault of a plugin of your own.", Shape: tree.Object(
		tree.Key{Name: "plugin", Doc: "The plugin's name.", Shape: tree.Text(), Required: true},
		tree.Key{Name: "name", Doc: "The fault's name.", Shape: tree.Text(), Required: true},
		tree.Key{Name: "with", Doc: "Its settings.", Shape: tree.MapOf(tree.Shape{})},
	)})...)
}

// fillFault returns the fault that a template is written under the name of.
func fillFault(t *ref.Template, scope ref.Scope) (plugin.Fault, error) {
	values, err := t.Map(scope)
	if err != nil {
		return nil, err
	}
	for _, like := range plugin.Faults() {
		if _, name := like.Kind(); name == t.Node.Name() {
			return faultWith(like, values)
		}
	}
	with, _ := values["with"].(map[string]any)
	return plugin.Custom{Injector: ref.Text(values["plugin"]), Name: ref.Text(values["name"]), With: with}, nil
}

func faultWith(like plugin.Fault, values map[string]any) (plugin.Fault, error) {
	fault := reflect.New(reflect.TypeOf(like)).Elem()
	for field, into := range fault.Fields() {
		key := field.Tag.Get("key")
		if value, given := values[key]; given {
			if err := yamlfile.SetText(into, ref.Text(value)); err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return fault.Interface().(plugin.Fault), nil
}
