package client

import (
	"errors"
	"fmt"
	"strings"
)

// A Locator says which element is meant. It is looked up afresh for each
// action, so it survives a page that redraws itself.
//
// Only visible elements count. An action on a locator that matches several is
// an error, never a guess: narrow it with [Locator.In] or [Locator.At].
type Locator struct {
	// By is "css", "xpath", "id", "name", "text" or "label". On a device it may
	// also be any strategy of Appium, such as "class name".
	By    string `json:"by"`
	Value string `json:"value"`
	// Nth picks one of the matches, counting from 1.
	Nth int `json:"nth,omitempty"`
	// Within limits the search to what is inside another element. Browsers only.
	Within *Locator `json:"within,omitempty"`
}

// CSS finds by a CSS selector.
func CSS(selector string) Locator { return Locator{By: "css", Value: selector} }

// XPath finds by an XPath expression.
func XPath(path string) Locator { return Locator{By: "xpath", Value: path} }

// ID finds by the id attribute, or a device's resource id.
func ID(id string) Locator { return Locator{By: "id", Value: id} }

// Name finds by the name attribute.
func Name(name string) Locator { return Locator{By: "name", Value: name} }

// Text finds by what an element shows. In a browser, an exact match beats one
// in another case, which beats a part of a longer text.
func Text(text string) Locator { return Locator{By: "text", Value: text} }

// Label finds a field by its label, ARIA label or placeholder. On a device it
// is the accessibility id.
func Label(text string) Locator { return Locator{By: "label", Value: text} }

// At picks the nth match, counting from 1.
func (l Locator) At(nth int) Locator {
	l.Nth = nth
	return l
}

// In limits the search to what is inside parent.
func (l Locator) In(parent Locator) Locator {
	if l.Within != nil {
		parent = l.Within.In(parent)
	}
	l.Within = &parent
	return l
}

func (l Locator) String() string {
	s := fmt.Sprintf("%s %q", l.By, l.Value)
	if l.Nth != 0 {
		s += fmt.Sprintf(" (match %d)", l.Nth)
	}
	if l.Within != nil {
		s += " in " + l.Within.String()
	}
	return s
}

func (l Locator) check() error {
	switch {
	case strings.TrimSpace(l.Value) == "":
		return errors.New("the locator is empty")
	case l.Nth < 0:
		return errors.New("matches are counted from 1")
	}
	return nil
}
