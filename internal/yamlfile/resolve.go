package yamlfile

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxAliased limits the values that aliases may stand for, all told, since
// whoever walks the tree visits each of them.
const maxAliased = 2_000_000

// resolver turns a parsed document into a tree with no aliases and no merge keys.
type resolver struct {
	*File
	strict bool
	// pairs is from [joinSurrogates].
	pairs *strings.Replacer
	// sizes holds the size of each node with an anchor, once it is resolved.
	sizes   map[*yaml.Node]int
	aliased int
}

// resolve returns how many nodes a walk of n would visit.
func (r *resolver) resolve(n *yaml.Node) (size int, err error) {
	if r.pairs != nil && n.Style&yaml.DoubleQuotedStyle == 0 {
		n.Value = r.pairs.Replace(n.Value)
	}
	if r.strict && isSwallowed(n) {
		return 0, r.Errorf(n, "put quotes around a value that starts with ! or &")
	}
	size = 1
	for i, child := range n.Content {
		var below int
		if child.Kind == yaml.AliasNode {
			below, err = r.follow(child)
			n.Content[i] = child.Alias
		} else {
			below, err = r.resolve(child)
		}
		if err != nil {
			return 0, err
		}
		size += below
	}
	if n.Anchor != "" {
		r.sizes[n] = size
	}
	if n.Kind == yaml.MappingNode {
		if err = r.checkIndentation(n); err == nil && r.strict {
			err = r.checkKeys(n)
		}
		if err == nil && slices.ContainsFunc(n.Content, isMergeKey) {
			err = r.merge(n)
		}
	}
	return size, err
}

// isSwallowed reports whether YAML took a value's first word for a tag or an
// anchor, as it does with the password !abc, which would silently be empty.
func isSwallowed(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && (n.Anchor != "" && n.Value == "" && n.Style == 0 || strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!"))
}

// follow counts what an alias stands for. Its anchor always comes before it.
func (r *resolver) follow(alias *yaml.Node) (size int, err error) {
	size, complete := r.sizes[alias.Alias]
	switch r.aliased += size; {
	case !complete:
		return 0, r.Errorf(alias, "&%s contains itself", alias.Value)
	case r.aliased > maxAliased:
		return 0, r.Errorf(alias, "aliases stand for more than %d values, which is the limit", maxAliased)
	}
	return size, nil
}

func isMergeKey(n *yaml.Node) bool { return n.Value == "<<" && n.ShortTag() == "!!merge" }

// checkIndentation refuses the no-break spaces of text copied from a web page. YAML
// takes them for part of the key, so the entry would silently land at another level.
func (r *resolver) checkIndentation(n *yaml.Node) error {
	for i := 0; i < len(n.Content); i += 2 {
		if key := n.Content[i]; key.Style == 0 && strings.HasPrefix(key.Value, "\u00a0") {
			return r.Errorf(key, "this line is indented with no-break spaces: type plain ones")
		}
	}
	return nil
}

func (r *resolver) checkKeys(n *yaml.Node) error {
	lines := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if key.Kind != yaml.ScalarNode {
			return r.Errorf(key, "a key must be text, not %s", Describe(key))
		}
		if line, set := lines[key.Value]; set && !isMergeKey(key) {
			return r.Errorf(key, "%q is already set on line %d: keep one of them", key.Value, line)
		}
		lines[key.Value] = key.Line
	}
	return nil
}

// merge adds the entries that "<<" names, where the mapping has none of its own.
func (r *resolver) merge(n *yaml.Node) error {
	var entries, bases []*yaml.Node
	taken := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		if isMergeKey(pair[0]) {
			bases = append(bases, Items(pair[1])...)
		} else {
			entries, taken[pair[0].Value] = append(entries, pair...), true
		}
	}
	for _, base := range bases {
		if base.Kind != yaml.MappingNode {
			return r.Errorf(base, "<< merges keys with values, not %s", Describe(base))
		}
		for pair := range slices.Chunk(base.Content, 2) {
			if !taken[pair[0].Value] {
				entries, taken[pair[0].Value] = append(entries, pair...), true
			}
		}
	}
	n.Content = entries
	return nil
}
