package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/schema"
)

// maxAliased limits the values that aliases may stand for, all told.
const maxAliased = 2_000_000

func parseYAML(text string) (*schema.Node, error) {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	root := &schema.Node{Kind: schema.Null}
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, explainYAML(err, text)
		}
		c := converter{anchors: map[*yaml.Node]anchored{}}
		next, err := c.convert(&document, 0)
		switch {
		case err != nil:
			return nil, err
		case next.Kind == schema.Null:
		case root.Kind != schema.Null:
			return nil, &Error{int(next.Line), "a second YAML document starts here: put each in a file of its own"}
		default:
			root = &next
		}
	}
}

func explainYAML(err error, text string) error {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Error{0, "this is not valid YAML: " + err.Error()}
	}
	line, problem := failure.Mark.Line, failure.Message
	lines := strings.Split(text, "\n")
	near := "\n" + strings.Join(lines[max(0, min(line, len(lines))-2):min(line, len(lines))], "\n")
	switch {
	case strings.Contains(problem, "max depth"):
		return tooDeep(line)
	case strings.Contains(near, "\n\t"):
		problem = "it is indented with a tab: use spaces"
	case strings.Contains(near, "\u00a0"):
		problem += "; a no-break space here or on the line before may be the cause: use a plain one"
	case strings.Contains(problem, "end of stream"), line >= len(lines) && lines[len(lines)-1] != "":
		problem += "; the file may be cut short"
	}
	return &Error{line, "this is not valid YAML: " + problem}
}

// converter turns YAML nodes into JSON ones. An alias shares the children of its
// anchor, but is counted as if expanded, since whoever walks the tree expands it.
type converter struct {
	anchors map[*yaml.Node]anchored
	// values counts all values so far, and aliased those that aliases stand for.
	values, aliased int
	deepest         int
}

type anchored struct {
	node           schema.Node
	values, height int
}

func (c *converter) convert(y *yaml.Node, depth int) (n schema.Node, err error) {
	if depth > maxDepth {
		return n, tooDeep(y.Line)
	}
	valuesBefore, deepestBefore := c.values, c.deepest
	c.values, c.deepest = c.values+1, depth
	switch y.Kind {
	case yaml.DocumentNode:
		return c.convert(y.Content[0], depth)
	case yaml.AliasNode:
		n, err = c.alias(y, depth)
	case yaml.MappingNode:
		n, err = c.mapping(y, depth)
	case yaml.SequenceNode:
		n = schema.Node{Kind: schema.Array, Children: make([]schema.Node, len(y.Content))}
		for i := 0; i < len(y.Content) && err == nil; i++ {
			n.Children[i], err = c.convert(y.Content[i], depth+1)
		}
	default:
		n = scalar(y)
	}
	n.Line = int32(y.Line)
	if y.Anchor != "" {
		c.anchors[y] = anchored{n, c.values - valuesBefore, c.deepest - depth}
	}
	c.deepest = max(c.deepest, deepestBefore)
	return n, err
}

func (c *converter) alias(y *yaml.Node, depth int) (schema.Node, error) {
	anchor, complete := c.anchors[y.Alias]
	c.values, c.aliased, c.deepest = c.values+anchor.values, c.aliased+anchor.values, depth+anchor.height
	switch {
	case !complete:
		return anchor.node, &Error{y.Line, fmt.Sprintf("the alias *%s is inside its own anchor: use $ref for a cycle", y.Value)}
	case c.aliased > maxAliased:
		return anchor.node, &Error{y.Line, fmt.Sprintf("aliases expand to more than %d values, which is the limit: use $ref in their place", maxAliased)}
	case c.deepest > maxDepth:
		return anchor.node, tooDeep(y.Line)
	}
	return anchor.node, nil
}

func (c *converter) mapping(y *yaml.Node, depth int) (schema.Node, error) {
	n := schema.Node{Kind: schema.Object, Children: make([]schema.Node, 0, len(y.Content)/2)}
	var merged []schema.Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key := y.Content[i]
		member, err := c.convert(y.Content[i+1], depth+1)
		if err != nil {
			return n, err
		}
		switch {
		case key.Value != "<<" || key.ShortTag() != "!!merge":
			if key.Kind == yaml.AliasNode {
				key = key.Alias
			}
			member.Key, member.Line = key.Value, int32(y.Content[i].Line)
			n.Children = append(n.Children, member)
		case member.Kind == schema.Array:
			merged = append(merged, member.Children...)
		default:
			merged = append(merged, member)
		}
	}
	merge(&n, merged)
	return n, nil
}

// merge adds the members that "<<" names, where the mapping has none of its own.
func merge(n *schema.Node, sources []schema.Node) {
	if len(sources) == 0 {
		return
	}
	taken := make(map[string]bool, len(n.Children))
	for member := range n.All {
		taken[member.Key] = true
	}
	for _, source := range sources {
		for member := range source.All {
			if !taken[member.Key] {
				taken[member.Key] = true
				n.Children = append(n.Children, *member)
			}
		}
	}
}

func scalar(y *yaml.Node) schema.Node {
	switch y.ShortTag() {
	case "!!null":
		return schema.Node{Kind: schema.Null}
	case "!!bool":
		return schema.Node{Kind: schema.Boolean, Text: strings.ToLower(y.Value)}
	case "!!int", "!!float":
		if text, ok := jsonNumber(y.Value); ok {
			return schema.Node{Kind: schema.Number, Text: text}
		}
	}
	return schema.Node{Kind: schema.String, Text: y.Value}
}

// jsonNumber respells a YAML number. Digits with a leading zero or underscores
// stay text: in a definition they are codes such as 007, and not octal.
func jsonNumber(text string) (string, bool) {
	if json.Valid([]byte(text)) {
		return text, true
	}
	digits := strings.TrimLeft(text, "+-")
	if strings.Contains(digits, "_") || len(digits) > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9' {
		return "", false
	}
	if whole, ok := new(big.Int).SetString(text, 0); ok {
		return whole.String(), true
	}
	fraction, err := strconv.ParseFloat(text, 64)
	return strconv.FormatFloat(fraction, 'g', -1, 64), err == nil
}
