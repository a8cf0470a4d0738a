package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/net/http/httpguts"

	"assay/internal/yamlfile"
)

// Percent is a share from 0 to 100. It is also a flag value.
type Percent float64

// UnmarshalText reads "80" or "80%".
func (p *Percent) UnmarshalText(text []byte) error {
	number, err := strconv.ParseFloat(strings.Trim(string(text), " %"), 64)
	switch {
	case err != nil || !(number >= 0 && number <= 100):
		return fmt.Errorf("expected a percentage from 0 to 100, found %q", text)
	case number > 0 && number < 1 && !strings.Contains(string(text), "%"):
		return fmt.Errorf("%s could be a fraction or a percentage: write %.4g%% or %.4g%%", text, number*100, number)
	}
	*p = Percent(number)
	return nil
}

// Set is [Percent.UnmarshalText] for a flag.
func (p *Percent) Set(text string) error { return p.UnmarshalText([]byte(text)) }

func (p *Percent) String() string { return strconv.FormatFloat(float64(*p), 'f', -1, 64) }

// Type names the value in a flag's help.
func (*Percent) Type() string { return "percent" }

// Headers are header values by canonical name.
type Headers map[string]string

// Lines gives the headers as they are typed after -H, in order of name.
func (h Headers) Lines() []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(h)) {
		lines = append(lines, name+": "+h[name])
	}
	return lines
}

// UnmarshalText adds a "Name: value" header from each line.
func (h *Headers) UnmarshalText(text []byte) error {
	for line := range strings.Lines(string(text)) {
		if err := h.add(line); err != nil {
			return err
		}
	}
	return nil
}

// UnmarshalFile reads entries, a list of entries, or "Name: value" text. An
// entry with no value takes back an earlier one, so an environment can drop a header.
func (h *Headers) UnmarshalFile(f *yamlfile.File, n *yaml.Node) error {
	for _, item := range yamlfile.Items(n) {
		if item.Kind == yaml.ScalarNode && !yamlfile.IsNull(item) {
			if err := h.add(item.Value); err != nil {
				return f.Errorf(item, "%v", err)
			}
			continue
		}
		entries, err := f.Pairs(item)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			var value *string
			if err := f.Decode(entry.Value, &value); err != nil {
				return err
			}
			if value == nil {
				delete(*h, http.CanonicalHeaderKey(entry.Key.Value))
			} else if err := h.add(entry.Key.Value + ":" + *value); err != nil {
				return f.Errorf(entry.Key, "%v", err)
			}
		}
	}
	return nil
}

// add's errors do not repeat the line, which may be a secret.
func (h *Headers) add(line string) error {
	name, value, ok := strings.Cut(line, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	switch {
	case !ok || !httpguts.ValidHeaderFieldName(name):
		return errors.New(`expected a header as "Name: value"`)
	case !httpguts.ValidHeaderFieldValue(value):
		return fmt.Errorf("the value of %s holds a line break or a control character", name)
	case *h == nil:
		*h = Headers{}
	}
	(*h)[http.CanonicalHeaderKey(name)] = value
	return nil
}

// Plugins holds settings by plugin and key.
type Plugins map[string]map[string]string

func (p *Plugins) set(plugin, key, value string) {
	if *p == nil {
		*p = Plugins{}
	}
	if (*p)[plugin] == nil {
		(*p)[plugin] = map[string]string{}
	}
	(*p)[plugin][key] = value
}

// UnmarshalFile turns each setting into the text that a variable would hold
// for it: a list is joined with commas, and entries become JSON.
func (p *Plugins) UnmarshalFile(f *yamlfile.File, n *yaml.Node) error {
	var plugins map[string]map[string]*yaml.Node
	if err := f.Decode(n, &plugins); err != nil {
		return err
	}
	for plugin, settings := range plugins {
		for key, node := range settings {
			text, err := settingText(f, node)
			if err != nil {
				return err
			}
			p.set(plugin, key, text)
		}
	}
	return nil
}

func settingText(f *yamlfile.File, n *yaml.Node) (string, error) {
	if n.Kind != yaml.MappingNode {
		var items []string
		err := f.Decode(n, &items)
		return strings.Join(items, ","), err
	}
	var entries map[string]any
	if err := f.Decode(n, &entries); err != nil {
		return "", err
	}
	text, err := json.Marshal(entries)
	if err != nil {
		return "", f.Errorf(n, "this cannot be written as JSON: %v", err)
	}
	return string(text), nil
}
