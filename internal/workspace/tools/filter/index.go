// Package filter finds operations by the words that people use for them:
// "payments", "the payment endpoints", "paymnets", "POST /payments".
package filter

import (
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/suggest"
)

// Strength says how surely a word names operations.
type Strength int

// The strengths of a match, from the weakest up.
const (
	None      Strength = iota
	Described          // a word of an operation's id or summary
	Part               // a word within a tag or a path segment
	Whole              // a tag, a path segment, a method, an operation id or the name of a call
)

// An Index holds the names in one catalog. It is safe for concurrent use.
type Index struct {
	catalog *catalog.Catalog
	entries map[string]*entry // by [Fold] of the name
	keys    []string          // of the entries stronger than Described, sorted
	groups  []string
}

type entry struct {
	strength  Strength
	spellings []string
	// best holds the operations that match with the entry's strength, and all those that match at all.
	best, all []*catalog.Operation
}

// isMethod reports whether the entry is for a method, or for GraphQL's "query" or "mutation".
func (e *entry) isMethod() bool {
	op := e.best[0]
	return op.Method == e.spellings[0] || op.GraphQL != nil && op.GraphQL.Keyword == e.spellings[0]
}

// New indexes a catalog.
func New(c *catalog.Catalog) *Index {
	x := &Index{catalog: c, entries: map[string]*entry{}, groups: groups(c)}
	for _, op := range c.Operations {
		names := slices.Clone(op.Tags)
		for segment := range strings.SplitSeq(op.Path, "/") {
			if !strings.HasPrefix(segment, "{") && op.IsREST() { // no user has seen the path of any other
				names = append(names, segment)
			}
		}
		for _, name := range names {
			x.add(name, Whole, op)
			if words := english.Words(name); len(words) > 1 {
				for _, word := range words {
					x.add(word, Part, op)
				}
			}
		}
		x.add(op.Method, Whole, op)
		x.add(op.ID, Whole, op)
		if !op.IsREST() {
			x.add(op.Name(), Whole, op)
		}
		for _, word := range append(english.Words(op.ID), strings.Fields(op.Summary)...) {
			x.add(word, Described, op)
		}
	}
	x.keys = slices.DeleteFunc(slices.Sorted(maps.Keys(x.entries)), func(key string) bool { return x.entries[key].strength == Described })
	return x
}

func (x *Index) add(name string, strength Strength, op *catalog.Operation) {
	key := Fold(name)
	if key == "" {
		return
	}
	e := x.entries[key]
	if e == nil {
		e = &entry{}
		x.entries[key] = e
	}
	if strength > e.strength {
		e.strength, e.spellings, e.best = strength, nil, nil
	}
	e.all = appendOnce(e.all, op)
	if strength == e.strength {
		e.best = appendOnce(e.best, op)
		if !slices.Contains(e.spellings, name) {
			e.spellings = append(e.spellings, name)
		}
	}
}

// appendOnce relies on operations being added in order.
func appendOnce(ops []*catalog.Operation, op *catalog.Operation) []*catalog.Operation {
	if len(ops) > 0 && ops[len(ops)-1] == op {
		return ops
	}
	return append(ops, op)
}

// Fold gives the same key to every spelling of a name: any case, any
// separators, singular or plural.
func Fold(name string) string {
	key := strings.Map(func(r rune) rune {
		if r < 0x80 && (r < '0' || r > '9') && (r < 'a' || r > 'z') {
			return -1
		}
		return r
	}, strings.ToLower(name))
	// Without its final "e" a word meets its plural, whichever way that was made: "release", "bonus".
	if key = english.Singular(key); len(key) > 4 {
		return strings.TrimSuffix(key, "e")
	}
	return key
}

// Lookup finds a word as it is spelt, and returns the catalog's name for it.
func (x *Index) Lookup(word string) (string, Strength) {
	e := x.entries[Fold(word)]
	if e == nil {
		return "", None
	}
	if e.strength == Described {
		return word, Described
	}
	if i := slices.IndexFunc(e.spellings, func(s string) bool { return strings.EqualFold(s, word) }); i >= 0 {
		return e.spellings[i], e.strength
	}
	return e.spellings[0], e.strength
}

// Guess returns the name that a word is a slip for or the start of, and how
// many edits away it is. It returns "" if there is none, or no single best one.
func (x *Index) Guess(word string) (name string, edits int) {
	word = strings.ToLower(word)
	if len(word) < 4 {
		return "", 0
	}
	var best *entry
	tied, least := false, Slips(word)
	for _, key := range x.keys {
		e := x.entries[key]
		// A method is too short to be guessed at: "gests" is not "GETs".
		if len(key) < 3 || len(key) > len(word)+least || len(key) < len(word)-least-3 || !Alike(word, key) || e.isMethod() && len(key) < 4 {
			continue
		}
		d := min(suggest.Distance(word, e.spellings[0]), suggest.Distance(word, key), suggest.Distance(word, key+"s"), suggest.Distance(word, key+"es"))
		if d < least || d == least && best == nil {
			best, least, tied = e, d, false
		} else if d == least {
			tied = true
		}
	}
	if best != nil && !tied {
		return best.spellings[0], least
	}
	// "orgs" for "organizations", "config" for "configuration".
	start := Fold(word)
	if i, _ := slices.BinarySearch(x.keys, start); best == nil && i < len(x.keys) && strings.HasPrefix(x.keys[i], start) {
		if e := x.entries[x.keys[i]]; e.strength == Whole && len(english.Words(e.spellings[0])) == 1 {
			return e.spellings[0], Slips(word)
		}
	}
	return "", 0
}

// Slips is how many typing mistakes a word of this length can hold and still be known.
func Slips(word string) int {
	if len(word) >= 8 {
		return 2
	}
	return 1
}

// Alike reports whether two words start alike enough for one to be a slip for
// the other. In a short word a wrong first letter makes another word.
func Alike(a, b string) bool {
	return len(a) > 1 && len(b) > 1 && (a[0] == b[0] || a[0] == b[1] && a[1] == b[0] || len(a) > 6 && (a[0] == b[1] || a[1] == b[1]))
}

// Groups lists the names that divide the API: its tags, or else the first segments of its paths.
func (x *Index) Groups() []string { return x.groups }

func groups(c *catalog.Catalog) []string {
	var names []string
	for _, op := range c.Operations {
		if len(op.Tags) > 0 {
			names = append(names, op.Tags...)
		} else if first, _, _ := strings.Cut(strings.TrimPrefix(op.Path, "/"), "/"); first != "" && first[0] != '{' {
			names = append(names, first)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
