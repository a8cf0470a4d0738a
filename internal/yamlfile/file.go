// Package yamlfile reads the YAML files that users write by hand. It decodes
// them strictly, and its errors show the file, the line and a caret.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assay/internal/suggest"
)

const (
	maxSize  = 8 << 20
	maxNodes = 2_000_000 // with aliases followed
)

// File is one parsed document.
type File struct {
	Name string
	// Root is the top value: a null scalar if the file has none. The tree holds
	// no aliases and no merge keys; they are already resolved.
	Root *yaml.Node

	lines []string
}

// Read parses the file at path.
func Read(path string) (*File, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// ReadText returns a hand-written file as UTF-8, whatever byte order mark it was saved with.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxSize+1))
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, maxSize>>20)
	}
	return text, err
}

// Parse parses one YAML or JSON document. Errors call it by name.
func Parse(name string, data []byte) (*File, error) {
	f := &File{
		Name:  name,
		Root:  &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1, Column: 1},
		lines: strings.Split(string(bytes.TrimPrefix(data, []byte("\uFEFF"))), "\n"),
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return f, nil
		case err != nil:
			return nil, f.syntaxError(err)
		case len(document.Content) == 0 || IsNull(document.Content[0]):
			continue
		case !IsNull(f.Root):
			return nil, f.Errorf(document.Content[0], "a second document starts here: remove the --- line, or use two files")
		}
		f.Root = document.Content[0]
		if _, err := f.resolve(f.Root, map[*yaml.Node]int{}); err != nil {
			return nil, err
		}
	}
}

func (f *File) syntaxError(err error) error {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: not valid YAML: %w", f.Name, err)
	}
	at := f.Position(cause.Mark.Line, cause.Mark.Column)
	message := "not valid YAML: " + cause.Message
	switch {
	case cause.Stage == yaml.ReaderStage:
		return fmt.Errorf("%s: %s; save it as UTF-8 text", f.Name, message)
	case strings.HasPrefix(strings.TrimLeft(at.Text, " "), "\t"):
		message += "; indent with spaces, not tabs"
	case strings.HasPrefix(f.lines[0], "```"):
		at, message = f.Position(1, 1), "not valid YAML: remove the ``` lines around it"
	case strings.Contains(at.Text+f.Position(at.Line-1, 1).Text, "\u00a0"):
		message += "; this line or the one above has a no-break space: type a plain one"
	case strings.Contains(at.Text, "${") && strings.Contains(cause.ContextMsg, "flow"):
		message += "; inside { } or [ ], put quotes around a value with ${...}"
	case cause.ContextMark.Line > 0 && cause.ContextMark.Line != cause.Mark.Line:
		message += fmt.Sprintf(" (%s that starts on line %d)", cause.ContextMsg, cause.ContextMark.Line)
	}
	return &Error{Position: at, Message: message}
}

// resolve replaces aliases and merge keys under n, refuses repeated keys, and
// returns how many nodes a walk of n would visit. Sizes holds that for each
// node with an anchor, and 0 while it is being resolved.
func (f *File) resolve(n *yaml.Node, sizes map[*yaml.Node]int) (int, error) {
	if size, seen := sizes[n]; seen {
		if size == 0 {
			return 0, f.Errorf(n, "&%s contains itself", n.Anchor)
		}
		return size, nil
	}
	if n.Anchor != "" {
		sizes[n] = 0
	}
	size := 1
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		below, err := f.resolve(n.Content[i], sizes)
		if err != nil {
			return 0, err
		}
		if size += below; size > maxNodes {
			return 0, f.Errorf(n, "this holds more than the limit of %d values once its aliases are followed", maxNodes)
		}
	}
	if n.Anchor != "" {
		sizes[n] = size
	}
	if n.Kind == yaml.MappingNode {
		return size, f.resolveKeys(n)
	}
	return size, nil
}

func (f *File) resolveKeys(n *yaml.Node) error {
	var own, bases []*yaml.Node
	seen := map[string]*yaml.Node{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch {
		case key.Kind != yaml.ScalarNode:
			return f.Errorf(key, "a key must be text, not %s", Describe(key))
		case key.ShortTag() == "!!merge":
			bases = append(bases, Items(value)...)
		case seen[key.Value] != nil:
			return f.Errorf(key, "%q is already set on line %d: keep one of them", key.Value, seen[key.Value].Line)
		default:
			seen[key.Value] = key
			own = append(own, key, value)
		}
	}
	for _, base := range bases {
		if base.Kind != yaml.MappingNode {
			return f.Errorf(base, "<< merges keys with values, not %s", Describe(base))
		}
		for pair := range slices.Chunk(base.Content, 2) {
			if seen[pair[0].Value] == nil {
				seen[pair[0].Value] = pair[0]
				own = append(own, pair...)
			}
		}
	}
	n.Content = own
	return nil
}

// Pair is one entry of a mapping.
type Pair struct{ Key, Value *yaml.Node }

// Pairs returns a mapping's entries in the order written. If known keys are
// given, any other is an error that suggests one of them.
func (f *File) Pairs(n *yaml.Node, known ...string) ([]Pair, error) {
	if IsNull(n) {
		return nil, nil
	}
	if n.Kind == yaml.SequenceNode {
		return nil, f.Errorf(n, `expected "key: value" entries, found a list`)
	}
	if n.Kind != yaml.MappingNode {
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
