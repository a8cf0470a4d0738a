package ledger

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/resource"
	"assay/internal/schema"
)

// describe notes what one row's value says of how a column is used. Again is set if it is the second row to have that value.
func (c *column) describe(a Attr, again bool) {
	if schema.TypeOf(a.Value) != schema.String || a.Key || isTime(a.Text) {
		return
	}
	c.name, c.texts = a.Path, c.texts+1
	isWord := !strings.ContainsFunc(a.Text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '-' })
	if again && isWord && len(c.shared) < samplesKept {
		c.shared = append(c.shared, a.Value)
	}
}

// Filled names the texts that all existing objects have, in the collection that a create adds to.
func (l *Ledger) Filled(create *resource.Op, scope []Binding) (names []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.tables[listKey(create.Collection, Parents(create, scope))]; t != nil {
		for _, c := range t.columns {
			if c.texts > 0 && c.texts >= len(t.rows) {
				names = append(names, c.name)
			}
		}
	}
	slices.Sort(names)
	return names
}
