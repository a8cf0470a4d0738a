package scenario

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"assay/internal/scenario/ref"
	"assay/internal/scenario/tree"
	"assay/kit/client"
)

func strategies() []string { return []string{"css", "xpath", "id", "name", "text", "label"} }

func locatorShape() tree.Shape {
	return tree.Either(tree.Text(), tree.Object(
		tree.Key{Name: "css", Doc: "A CSS selector.", Shape: tree.Text()},
		tree.Key{Name: "xpath", Doc: "An XPath expression.", Shape: tree.Text()},
		tree.Key{Name: "id", Doc: "The id attribute, or a device's resource id.", Shape: tree.Text()},
		tree.Key{Name: "name", Doc: "The name attribute.", Shape: tree.Text()},
		tree.Key{Name: "text", Doc: "What the element shows.", Shape: tree.Text()},
		tree.Key{Name: "label", Doc: "A field's label or placeholder, or a device's accessibility id.", Shape: tree.Text()},
		tree.Key{Name: "nth", Doc: "Which of several matches, from 1.", Shape: tree.Count()},
		tree.Key{Name: "within", Doc: "Look only inside this element.", Shape: tree.Defined("locator")},
	))
}

// locator says which element of a screen is meant. A nil one means none.
type locator struct {
	by     string
	value  *ref.Template
	nth    int
	within *locator
}

// locator compiles a locator. A single value is found by the strategy plain.
func (c *compiler) locator(n *tree.Node, plain string) *locator {
	if n == nil {
		return nil
	}
	locatorShape().Check(n, c.problems)
	if n.Kind == tree.Scalar {
		if text := n.Str(); plain != "css" && len(text) > 1 && strings.ContainsRune("#.[", rune(text[0])) && unicode.IsLetter(rune(text[1])) {
			c.problems.Add(n.At, "a single value here is a %s: write {css: %q} for a selector, or {%s: %q}", plain, text, plain, text)
		}
		return &locator{by: plain, value: c.template(n)}
	}
	value := c.oneOf(n, tree.Shape{}, false, strategies()...)
	if value == nil {
		c.problems.Add(n.At, "say how to find the element, with one of %s", list(strategies(), "or"))
		return &locator{value: c.template(n)}
	}
	return &locator{by: value.Name(), value: c.template(value), nth: n.Get("nth").Int(), within: c.locator(n.Get("within"), "css")}
}

func (l *locator) resolve(scope ref.Scope) (client.Locator, error) {
	if l == nil {
		return client.Locator{}, nil
	}
	value, err := l.value.Quoted(scope, l.quote)
	found := client.Locator{By: l.by, Value: value, Nth: l.nth}
	if err != nil || l.within == nil {
		return found, err
	}
	parent, err := l.within.resolve(scope)
	return found.In(parent), err
}

// quote keeps a value from changing the selector that it is part of.
func (l *locator) quote(before, value string) (string, error) {
	switch {
	case before == "":
	case l.by == "xpath" && strings.ContainsAny(value, `'"`):
		return "", errors.New("has a quote in it, which XPath cannot hold: find the element by text or css")
	case l.by == "css":
		var escaped strings.Builder
		for i, r := range value {
			startsName := i == 0 && strings.ContainsAny(before[len(before)-1:], "#.=")
			if unicode.IsLetter(r) || unicode.IsDigit(r) && !startsName {
				escaped.WriteRune(r)
			} else {
				fmt.Fprintf(&escaped, `\%06x `, r)
			}
		}
		return escaped.String(), nil
	}
	return value, nil
}

func (l *locator) String() string { return l.by + " " + l.value.Node.String() }
