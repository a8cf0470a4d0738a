package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

var errReference = errors.New("write a variable as ${NAME} or ${NAME:-default}, and a plain ${ as $${")

// readFile applies the settings file with one of its environments laid over
// it, and returns that environment's name.
func (c *Config) readFile(environment string) (name string, err error) {
	defer func() { err = hideLine(err) }()
	f, err := yamlfile.Read(c.File)
	if err != nil {
		return "", err
	}
	keys := slices.Collect(maps.Keys(yamlfile.Fields(reflect.ValueOf(c).Elem())))
	if _, err := f.Pairs(f.Root, append(keys, "environments")...); err != nil {
		return "", err
	}
	var environments map[string]*yaml.Node
	if err := f.Decode(yamlfile.Get(f.Root, "environments"), &environments); err != nil {
		return "", err
	}
	if environment == "" {
		if environment, err = c.defaultEnvironment(f); err != nil {
			return "", err
		}
	}
	base := without(f.Root, "environments")
	if err := checkUnused(f, base, environments); err != nil {
		return "", err
	}
	chosen, ok := environments[environment]
	if !ok && environment != "" {
		return "", fmt.Errorf("%s has no environment %q; %s", c.File, environment, suggest.Hint(environment, slices.Collect(maps.Keys(environments))))
	}
	tree, err := c.variables.expand(f, overlay(base, chosen), "ASSAY")
	if err != nil {
		return "", err
	}
	return environment, c.decode(f, tree)
}

func (c *Config) defaultEnvironment(f *yamlfile.File) (name string, err error) {
	n, err := c.variables.expand(f, yamlfile.Get(f.Root, "environment"), "")
	if err == nil {
		err = f.Decode(n, &name)
	}
	return name, err
}

func (c *Config) decode(f *yamlfile.File, tree *yaml.Node) error {
	if err := f.Decode(tree, c); err != nil {
		return err
	}
	for pair := range slices.Chunk(tree.Content, 2) {
		if err := c.settle(pair[0].Value, c.Dir); err != nil {
			return f.Errorf(pair[1], "%v", err)
		}
	}
	return nil
}

// checkUnused finds the mistakes in environments that are not chosen today, so
// that none waits for the day of a release. Their variables need not be set.
func checkUnused(f *yamlfile.File, base *yaml.Node, environments map[string]*yaml.Node) error {
	for _, name := range slices.Sorted(maps.Keys(environments)) {
		tree := withoutReferences(overlay(base, environments[name]))
		if err := new(Config).decode(f, tree); err != nil {
			return err
		}
	}
	return nil
}

// withoutReferences blanks the settings at the top of a tree that use a
// variable, since only their keys can be checked.
func withoutReferences(n *yaml.Node) *yaml.Node {
	blanked := *n
	if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, "${") {
		blanked.Tag = "!!null"
	}
	if n.Kind == yaml.MappingNode {
		blanked.Content = nil
		for pair := range slices.Chunk(n.Content, 2) {
			value := pair[1]
			if pair[0].Value != "rubrics" { // these need their text to be checked
				value = withoutReferences(value)
			}
			blanked.Content = append(blanked.Content, pair[0], value)
		}
	}
	return &blanked
}

func without(n *yaml.Node, key string) *yaml.Node {
	rest := *n
	rest.Content = nil
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].Value != key {
			rest.Content = append(rest.Content, pair...)
		}
	}
	return &rest
}

// overlay lays top over base: entries merge by key, and anything else is replaced.
func overlay(base, top *yaml.Node) *yaml.Node {
	switch {
	case top == nil:
		return base
	case base == nil || base.Kind != yaml.MappingNode:
		return top
	case top.Kind != yaml.MappingNode:
		return top
	}
	merged := base
	for pair := range slices.Chunk(top.Content, 2) {
		key := pair[0].Value
		merged = without(merged, key)
		merged.Content = append(merged.Content, pair[0], overlay(yamlfile.Get(base, key), pair[1]))
	}
	return merged
}

// expand returns a copy of a tree with each ${NAME} replaced. It works on
// parsed values, so a variable can never add structure. Override is the name
// of the variable that would replace the node, in which case it is not needed.
func (vars variables) expand(f *yamlfile.File, n *yaml.Node, override string) (*yaml.Node, error) {
	if n == nil {
		return nil, nil
	}
	expanded := *n
	expanded.Content = slices.Clone(n.Content)
	var err error
	if n.Kind == yaml.ScalarNode {
		if expanded.Value, err = vars.substitute(n.Value); err != nil && vars[override].value == "" {
			return nil, f.Errorf(n, "%v", err)
		} else if err != nil || n.Value != "" && expanded.Value == "" {
			expanded.Tag = "!!null"
		}
		return &expanded, nil
	}
	for i, child := range n.Content {
		below := override
		if n.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			below = variableName(strings.Replace(override, "ASSAY_PLUGINS", "ASSAY_PLUGIN", 1), n.Content[i-1].Value)
		}
		if expanded.Content[i], err = vars.expand(f, child, below); err != nil {
			return nil, err
		}
	}
	return &expanded, nil
}

// substitute replaces ${NAME} and ${NAME:-default}; $${ stands for ${ itself.
func (vars variables) substitute(text string) (substituted string, err error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	reference := regexp.MustCompile(`\$\$\{|\$\{(?:(\w+)(:-[^}]*)?\})?`)
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		parts := reference.FindStringSubmatch(match)
		name, fallback := parts[1], parts[2]
		switch {
		case match == "$${":
			return "${"
		case name == "":
			err = cmp.Or(err, errReference)
		case vars[name].value == "" && fallback == "":
			err = cmp.Or(err, fmt.Errorf("%s is not set or is empty: set it in the environment or in .env, or write ${%[1]s:-} if it is optional", name))
		}
		return cmp.Or(vars[name].value, strings.TrimPrefix(fallback, ":-"))
	}), err
}
