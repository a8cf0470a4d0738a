package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Document is one parsed file of a definition.
type Document struct {
	// URI is the absolute address that references are relative to, such as
	// "file:///api/openapi.yaml".
	URI string
	// Name is what messages call the file.
	Name string
	Root *Node
}

// Source names the place of a node as "file:line".
func (d *Document) Source(n *Node) string {
	if n == nil || n.Line == 0 {
		return d.Name
	}
	return d.Name + ":" + strconv.Itoa(int(n.Line))
}

// Node is a JSON value that remembers its line and the order of its members.
// Its methods accept a nil Node, which stands for an absent value.
type Node struct {
	// Kind is Null, Boolean, Number, String, Array or Object.
	Kind Type
	Line int32
	// Key is the node's name within an object.
	Key string
	// Text is a string, a number in JSON syntax, "true" or "false".
	Text     string
	Children []Node
}

// Get returns the member of an object with the given name.
func (n *Node) Get(key string) *Node {
	if !n.Is(Object) {
		return nil
	}
	for i := range n.Children {
		if n.Children[i].Key == key {
			return &n.Children[i]
		}
	}
	return nil
}

// Is reports whether the node is present and of one of the given kinds.
func (n *Node) Is(kind Type) bool { return n != nil && n.Kind.Has(kind) }

// String returns the text of a scalar, and "" for anything else.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Bool reports whether the node is true, quoted or not.
func (n *Node) Bool() bool { return n.String() == "true" }

// All yields the members of an object or the items of an array, in order.
func (n *Node) All(yield func(*Node) bool) {
	if n == nil {
		return
	}
	for i := range n.Children {
		if !yield(&n.Children[i]) {
			return
		}
	}
}

// At follows a JSON pointer.
func (n *Node) At(pointer string) *Node {
	for _, token := range splitPointer(pointer) {
		n = n.child(token)
	}
	return n
}

func (n *Node) child(token string) *Node {
	if !n.Is(Array) {
		return n.Get(token)
	}
	i, err := strconv.Atoi(token)
	if err != nil || i < 0 || i >= len(n.Children) {
		return nil
	}
	return &n.Children[i]
}

// Value converts the node to a plain value.
func (n *Node) Value() any {
	switch {
	case n.Is(Object):
		members := make(map[string]any, len(n.Children))
		for member := range n.All {
			members[member.Key] = member.Value()
		}
		return members
	case n.Is(Array):
		items := make([]any, len(n.Children))
		for i := range items {
			items[i] = n.Children[i].Value()
		}
		return items
	case n.Is(String):
		return n.Text
	case n.Is(Number | Integer):
		return json.Number(n.Text)
	case n.Is(Boolean):
		return n.Bool()
	}
	return nil
}

// NodeOf converts a plain value to a node, with members in order of name.
func NodeOf(value any) *Node {
	n := &Node{Kind: TypeOf(value)}
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			member := NodeOf(v[key])
			member.Key = key
			n.Children = append(n.Children, *member)
		}
	case []any:
		for _, item := range v {
			n.Children = append(n.Children, *NodeOf(item))
		}
	case string:
		n.Text = v
	case bool:
		n.Text = strconv.FormatBool(v)
	default:
		if number, ok := asNumber(v); ok {
			n.Kind, n.Text = Number, string(number)
		}
	}
	return n
}

func splitPointer(pointer string) []string {
	if pointer == "" {
		return nil
	}
	tokens := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, token := range tokens {
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return tokens
}

func joinPointer(tokens []string) string {
	var pointer strings.Builder
	for _, token := range tokens {
		pointer.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(token, "~", "~0"), "/", "~1"))
	}
	return pointer.String()
}
