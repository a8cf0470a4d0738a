package plugin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/suggest"
)

// Settings holds values by plugin and key, as ASSAY_PLUGIN_<NAME>_<KEY> gives
// them. Case does not matter in either.
//
// A section is named after a kind ("cli") or one implementation ("ssh"); the
// second wins. In a kind's section, "driver" picks the implementation, and the
// keys of all its implementations are allowed, so that switching is one change.
type Settings map[string]map[string]string

const driverKey = "driver"

func canonical(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

// variable names a setting the way the environment does.
func variable(section, key string) string {
	if section == string(LLM) && key == driverKey {
		return "ASSAY_LLM_PROVIDER"
	}
	return strings.ToUpper("ASSAY_PLUGIN_" + canonical(section) + "_" + key)
}

// canonical returns a copy with one spelling of each name, and no empty values.
func (s Settings) canonical() Settings {
	out := Settings{}
	for section, values := range s {
		section = canonical(section)
		for key, value := range values {
			if value == "" {
				continue
			}
			if out[section] == nil {
				out[section] = map[string]string{}
			}
			out[section][canonical(key)] = value
		}
	}
	return out
}

// lookup returns p's value for a key, or "", and the section that it is in.
func (s Settings) lookup(p Plugin, key string) (section, value string) {
	if value := s[canonical(p.name)][key]; value != "" {
		return p.name, value
	}
	return p.kind, s[canonical(p.kind)][key]
}

// check refuses a section, key or driver that none of the plugins has.
func (s Settings) check(plugins []Plugin) error {
	keys, drivers := map[string][]string{}, map[string][]string{}
	for _, p := range plugins {
		kind, name := canonical(p.kind), canonical(p.name)
		keys[kind] = append(append(keys[kind], driverKey), p.keys...)
		keys[name] = append(keys[name], p.keys...)
		drivers[kind] = append(drivers[kind], name)
	}
	for _, section := range slices.Sorted(maps.Keys(s)) {
		known, ok := keys[section]
		for _, key := range slices.Sorted(maps.Keys(s[section])) {
			var err error
			switch value := s[section][key]; {
			case !ok:
				err = fmt.Errorf("there is no plugin %q: %s", section, sectionHint(section, keys, drivers))
			case !slices.Contains(known, key):
				err = fmt.Errorf("plugin %s has no key %q: %s", section, key, suggest.Hint(key, slices.Compact(slices.Sorted(slices.Values(known)))))
			case key == driverKey && !slices.Contains(drivers[section], canonical(value)):
				err = unknownDriver(section, value, drivers[section])
			}
			if err != nil {
				return fmt.Errorf("%s: %w", variable(section, key), err)
			}
		}
	}
	return nil
}

// sectionHint offers a kind or implementation that is close, or else lists the kinds.
func sectionHint(section string, keys, drivers map[string][]string) string {
	if near := suggest.Nearest(section, slices.Collect(maps.Keys(keys)), 1); len(near) == 1 && suggest.Distance(section, near[0]) == 1 {
		return suggest.Hint(section, near)
	}
	return suggest.Hint(section, slices.Collect(maps.Keys(drivers)))
}

func unknownDriver(kind, name string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("no %s plugin is registered", kind)
	}
	return fmt.Errorf("plugin %s has no driver %q: %s", kind, name, suggest.Hint(name, names))
}
