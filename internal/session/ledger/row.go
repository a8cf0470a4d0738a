package ledger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/english"
	"assay/internal/lexicon"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// row is one object in a table, as a list first showed it.
type row struct {
	seen  time.Time
	cells []cell
}

type cell struct {
	*column
	text string
}

// fill gives the row a value in a column, and counts the rows that have it.
func (r *row) fill(c *column, text string) int {
	r.cells = append(r.cells, cell{c, text})
	c.values[text]++
	return c.values[text]
}

// enterRow notes the values of an existing object.
func (l *Ledger) enterRow(t *Table, at site, item any, attrs []Attr) {
	key := fmt.Sprint(item)
	if id := identityOf(attrs, at.nouns); id != nil {
		key = id.Text
	}
	if !l.labelsOnly(at, item, attrs) {
		t.rich.Store(true)
	}
	if t.rows[key] != nil {
		return
	}
	r := &row{seen: time.Now()}
	t.rows[key] = r
	for _, a := range attrs {
		if a.Holder != nil || a.Token != "" {
			continue
		}
		c, text := t.column(a.Path), strings.ToLower(a.Text)
		c.describe(a, c.values[text] == 1)
		if r.fill(c, text) > 1 {
			if c.repeats = true; !isTime(a.Text) && !strings.HasPrefix(a.Text, "#") && !slices.Contains(at.nouns, english.Singular(english.Fold(a.Text))) {
				t.rich.Store(true) // labels differ, and states repeat; a time, a colour and the name of the kind are neither
			}
			continue
		}
		c.key = c.key || a.Key || a.IsLabel
		if n, err := strconv.ParseInt(a.Text, 10, 64); err == nil && a.Key && n < counted {
			t.horizon = max(t.horizon, 10*n, leastHorizon)
		} else if isCode(text) && !IsNumeral(text) && !isTime(text) {
			c.shapes[shapeOf(text)] = true
		}
		if a.Key || !IsNumeral(text) && !a.IsKey {
			l.keys[text] = append(l.keys[text], c)
		}
	}
	// A switch may be a place that only one row can have, and a nested text a key from another system.
	schema.Walk(item, func(path, _ string, value any) {
		text, isText := value.(string)
		if depth := strings.Count(path, "."); value == true && depth == 0 || isText && depth == 1 && !strings.Contains(path, "[") && len(text) <= maxAttrLength {
			if c := t.column(path); r.fill(c, strings.ToLower(wire.Text(value))) > 1 {
				c.repeats = true
			}
		}
	})
}

// retract takes out the row of an object that has turned out to be the run's. A list
// may show one before its create is answered.
func (l *Ledger) retract(o *Object, at site, attrs []Attr) {
	t, id := l.tables[listKey(at.collection, at.scope)], identityOf(attrs, at.nouns)
	if t == nil || id == nil || t.rows[id.Text] == nil || t.rows[id.Text].seen.Before(o.Birth.Started) {
		return
	}
	for _, c := range t.rows[id.Text].cells {
		if c.values[c.text]--; c.values[c.text] == 0 {
			delete(c.values, c.text)
			l.keys[c.text] = slices.DeleteFunc(l.keys[c.text], func(other *column) bool { return other == c.column })
		}
	}
	delete(t.rows, id.Text)
}

// seenBefore reports whether an existing row had an object's identity before a moment.
func (l *Ledger) seenBefore(at site, attrs []Attr, moment time.Time) bool {
	id := identityOf(attrs, at.nouns)
	if id == nil {
		return false
	}
	before := func(t *Table) bool {
		r := t.rows[id.Text]
		return r != nil && r.seen.Before(moment)
	}
	if t := l.tables[listKey(at.collection, at.scope)]; t != nil && before(t) {
		return true
	}
	return IsOpaque(id.Text) && slices.ContainsFunc(l.keys[strings.ToLower(id.Text)], func(c *column) bool { return before(c.Table) })
}

// labelsOnly reports whether an object has, and may have, nothing but its id and free text.
func (l *Ledger) labelsOnly(at site, item any, attrs []Attr) bool {
	members, _ := item.(map[string]any)
	id := identityOf(attrs, at.nouns)
	// A price list has no ids and no paths to its rows, so nothing can address a price to move it.
	isPriceList := id != nil && !id.IsKey && !IsNumeral(id.Text) && !at.op.HoldsItems()
	isFixed := func(name string) bool {
		a := Find(attrs, name)
		return a != nil && (a.Key && (!IsNumeral(a.Text) || a.Path == id.Path && l.isID(at, a)) || isPriceList && lexicon.Prices.HasAny(english.Words(name)))
	}
	for name, value := range members {
		text, isText := value.(string)
		a := Find(attrs, name)
		if !isFixed(name) && (!isText || isMail(text) || a != nil && (a.IsKey || isAmount(text) || lexicon.States.Has(a.Name))) {
			return false
		}
	}
	return !slices.ContainsFunc(schema.Flatten(at.schema).Properties, func(p schema.Property) bool {
		return !isFixed(p.Name) && (p.Schema.Kind() != schema.String || len(schema.Flatten(p.Schema).Enum) > 1)
	})
}
