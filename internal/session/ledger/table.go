package ledger

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"

	"assay/internal/english"
	"assay/internal/protocol"
	"assay/internal/resource"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// Table is what one list has shown of the objects that were there before the run.
type Table struct {
	// Read is the operation that showed it. It is nil for a kind that cannot be listed.
	Read  *resource.Op
	Nouns resource.Nouns
	// Self marks the account of one of the run's users, and Used objects that the user has offered.
	Self, Used bool

	collection string
	scope      []Binding
	// rich is set once a row has shown more than labels.
	rich atomic.Bool

	// The ledger's lock guards the rest.

	// rows holds each row by its identity.
	rows    map[string]*row
	columns map[string]*column
	// first is the request that first listed it, and length how many rows that showed.
	first  *session.Exchange
	length int
	// complete is set if that was all of them. Otherwise any number up to horizon may be the id of one.
	complete bool
	horizon  int64
	// kept counts the rows that are objects too, which is bounded.
	kept int
}

// Plain reports whether the rows are labels only, with no quantity, state or link that a write could move.
func (t *Table) Plain() bool { return t.Read != nil && !t.rich.Load() }

// Kind returns the kind of the table's objects, or nil if they have no paths.
func (l *Ledger) Kind(t *Table) *resource.Kind { return l.model.KindIn(t.collection) }

// column is one attribute of all the rows of a table.
type column struct {
	*Table
	// values counts the rows that have each value, in lower case.
	values map[string]int
	// own holds the latest object of the run to have each value.
	own map[string]*Object
	// key is set for the attribute that rows are known by, and repeats once two rows have shared a value.
	key, repeats bool
	// shapes holds the patterns of its values, if they are codes.
	shapes map[string]bool
	// name is the attribute's as the rows spell it, and texts counts the rows in which it is a text that a client might set.
	name  string
	texts int
	// shared holds the first few single words that several rows have.
	shared []any
}

const (
	// smallestPage is the least length at which a list may have been cut without saying so.
	smallestPage = 5
	// leastHorizon is how far ids are taken to count in a table whose end the run cannot see.
	leastHorizon = 100
	// counted is the size above which an id does not come from a counter.
	counted = 10_000_000
)

// expectTables enters the kinds at the top level that are numbered or have no list as unseen, until a list shows them.
func (l *Ledger) expectTables() {
	for _, op := range l.model.Ops {
		if len(op.Slots) != 1 || !op.OnItem() || l.tables[op.Collection] != nil {
			continue
		}
		if isNumbered := op.Canonical() && op.Target().Want.Numeric; isNumbered {
			l.table(site{collection: op.Collection, nouns: op.Nouns}).horizon = leastHorizon
		} else if kind := op.Target().Kind; kind.Getter == op && kind.Lister == nil {
			l.table(site{collection: op.Collection, nouns: op.Nouns})
		}
	}
}

func (l *Ledger) table(at site) *Table {
	list := listKey(at.collection, at.scope)
	t := l.tables[list]
	if t == nil {
		t = &Table{Nouns: at.nouns, collection: at.collection, scope: at.scope, rows: map[string]*row{}, columns: map[string]*column{}}
		l.tables[list], l.partial = t, append(l.partial, t)
	}
	if t.Read == nil && at.op != nil && at.op.Effect == resource.Read {
		t.Read, t.Self, t.Used = at.op, at.self, slices.Contains(l.used, at.op.Operation)
	}
	return t
}

// measure notes how much of a table a list has shown. A list that later grows was not cut short.
func (l *Ledger) measure(t *Table, at site, found protocol.Contents) {
	n := len(found.Objects)
	switch round := n >= smallestPage && n%5 == 0 || n >= 2*smallestPage && n%4 == 0; {
	case t.first == nil && !l.isSearch(at.exchange):
		t.first, t.length, t.complete = at.exchange, n, !found.More && !round
		t.horizon = max(t.horizon, found.Total)
	case t.first != nil && at.exchange.Request.Resource() == t.first.Request.Resource() && n > t.length:
		t.complete = true
	}
	if t.complete {
		l.partial = slices.DeleteFunc(l.partial, func(other *Table) bool { return other == t })
	}
}

// isSearch reports whether a read asked for the run's own objects, and so says nothing of the others.
func (l *Ledger) isSearch(ex *session.Exchange) bool {
	_, query, _ := strings.Cut(ex.Request.Target, "?")
	return l.Tagged(query) || l.Tagged(string(ex.Request.Body))
}

func (t *Table) column(path string) *column {
	path = english.Fold(path)
	if t.columns[path] == nil {
		t.columns[path] = &column{Table: t, values: map[string]int{}, own: map[string]*Object{}, shapes: map[string]bool{}}
	}
	return t.columns[path]
}

func isAmount(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// shapeOf spells a code so that those of one series agree: a digit stands for each run of hex digits.
func shapeOf(code string) string {
	return strings.Join(strings.FieldsFunc("-"+strings.ToLower(code)+"-", func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) }), "9")
}

// tableOf returns the table in which a value is, or may be, the key of a row.
// Where several are, it is the one that the reference is to, or else the one with the most to lose.
func (l *Ledger) tableOf(ref *resource.Ref, text string, outer []Binding) *Table {
	var tables []*Table
	for _, c := range l.keys[strings.ToLower(text)] {
		if c.key || !c.repeats && len(c.values) > 1 {
			tables = append(tables, c.Table)
		}
	}
	seen := len(tables)
	for _, t := range l.partial {
		if t.mayHold(text) {
			tables = append(tables, t)
		}
	}
	for _, t := range tables[:seen] {
		if t.Used || t.Self && (!IsNumeral(text) || t.Nouns.With("user").Affinity(ref.Nouns) > 0) {
			return t
		}
	}
	var worst *Table
	for i, t := range tables {
		switch meant := t.Nouns.Affinity(ref.Nouns) > 0 || ref.Kind != nil && ref.Kind.Collection == t.collection; {
		case !t.onPath(outer) && !IsOpaque(text):
		case meant && (i < seen || !t.Plain()):
			return t
		case i >= seen && t.Plain():
		case worst == nil || worst.Plain() && !t.Plain() || worst.Self && !t.Self && !t.Plain():
			worst = t
		}
	}
	return worst
}

// onPath reports whether a table is at the top level, or under the parents in a path.
func (t *Table) onPath(outer []Binding) bool {
	return !slices.ContainsFunc(t.scope, func(parent Binding) bool {
		return !slices.ContainsFunc(outer, func(b Binding) bool { return Same(parent, b) })
	})
}

// mayHold reports whether a value could be the key of a row that the run has not seen.
func (t *Table) mayHold(text string) bool {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return 0 < n && n <= t.horizon && (t.first != nil || t.Read == nil || len(t.scope) == 0 && !t.Self && t.Read.OnItem())
	}
	if t.first == nil || !isCode(text) {
		return false
	}
	for _, c := range t.columns {
		if !c.repeats && c.shapes[shapeOf(text)] {
			return true
		}
	}
	return false
}

// Horizon is the greatest number that may be the id of a row which the run has not seen.
func (l *Ledger) Horizon(t *Table) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.complete {
		return 0
	}
	return t.horizon
}

// Column is what existing objects show of a field that a write sets.
type Column struct {
	// Rows counts the existing objects that the run has seen, and Complete says whether those are all.
	Rows     int
	Complete bool
	// Shown is set if they have the field, and Repeats if two objects share a value in it.
	Shown, Repeats bool
	// Taken counts those that have the value.
	Taken int
	// Shared holds some of the words that several of them have.
	Shared []any
}

// Column says whether a value could be the natural key of an object in the collection that a write goes to.
func (l *Ledger) Column(op *resource.Op, parents []Binding, f *resource.Field, value any) Column {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.tables[listKey(op.Collection, parents)]
	if t == nil {
		return Column{}
	}
	found := Column{Rows: len(t.rows), Complete: t.complete}
	if c := cmp.Or(t.columns[english.Fold(f.Path)], t.columns[english.Fold(f.Name)]); c != nil && len(c.values) > 0 {
		found.Taken = c.values[strings.ToLower(wire.Text(value))]
		found.Shown, found.Repeats, found.Shared = true, c.repeats, slices.Clone(c.shared)
	}
	return found
}

// Listed reports whether the run has seen every existing object called nouns.
func (l *Ledger) Listed(nouns resource.Nouns) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !slices.ContainsFunc(l.partial, func(t *Table) bool {
		return (t.first != nil || t.Read == nil || t.Read.OnItem()) && t.Nouns.Affinity(nouns) > 0
	})
}

// Rows counts the rows that the run has seen.
func (l *Ledger) Rows(t *Table) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(t.rows)
}

// Apart reports whether the table holds other objects than those that an operation writes.
func (t *Table) Apart(op *resource.Op) bool { return t.collection != op.Collection }

// SeenAll reports whether the list that an object was made in shows all that it has.
func (l *Ledger) SeenAll(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.tables[listKey(o.Collection, o.Scope)]
	return t != nil && t.complete
}
