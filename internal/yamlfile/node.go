package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/suggest"
)

// Pair is one entry of a mapping.
type Pair struct{ Key, Value *yaml.Node }

// Pairs returns a mapping's entries in the order written. If known keys are
// given, any other is an error that suggests one of them.
func (f *File) Pairs(n *yaml.Node, known ...string) ([]Pair, error) {
	if IsNull(n) {
		return nil, nil
	}
	switch {
	case n.Kind == yaml.SequenceNode:
		return nil, f.Errorf(n, `expected "key: value" entries, found a list`)
	case n.Kind != yaml.MappingNode && len(known) > 0 && !strings.Contains(n.Value, ":"):
		return nil, f.Errorf(n, `expected "key: value" entries, found a single value; the keys are %s`, strings.Join(slices.Sorted(slices.Values(known)), ", "))
	case n.Kind != yaml.MappingNode:
		return nil, f.Errorf(n, `expected "key: value" entries, found a single value; each needs a space after its colon`)
	}
	pairs := make([]Pair, 0, len(n.Content)/2)
	for pair := range slices.Chunk(n.Content, 2) {
		if key := pair[0].Value; len(known) > 0 && !slices.Contains(known, key) {
			return nil, f.Errorf(pair[0], "unknown key %q; %s", key, suggest.Hint(key, known))
		}
		pairs = append(pairs, Pair{pair[0], pair[1]})
	}
	return pairs, nil
}

// Get returns the value under a key of a mapping, or nil.
func Get(n *yaml.Node, key string) *yaml.Node {
	if n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

// Items returns the items of a list. A lone value counts as a list of one.
func Items(n *yaml.Node) []*yaml.Node {
	switch {
	case IsNull(n):
		return nil
	case n.Kind == yaml.SequenceNode:
		return n.Content
	default:
		return []*yaml.Node{n}
	}
}

// IsNull reports whether a value is absent, empty or null.
func IsNull(n *yaml.Node) bool {
	return n == nil || n.Kind == 0 || n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null"
}

// Describe says what a node is, to follow "found" in an error.
func Describe(n *yaml.Node) string {
	switch {
	case IsNull(n):
		return "nothing"
	case n.Kind == yaml.MappingNode:
		return `"key: value" entries`
	case n.Kind == yaml.SequenceNode:
		return "a list"
	default:
		return fmt.Sprintf("%.60q", n.Value)
	}
}
