package ledger

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"assay/internal/schema"
)

// newcomer returns the unproven object that an item without a token of its own must be, or nil.
func (l *Ledger) newcomer(at site, list string, item any, attrs []Attr) *Object {
	id := identityOf(attrs, at.nouns)
	candidates := l.unproven[list]
	if id != nil {
		candidates = slices.Concat(candidates, l.byValue[id.Text]) // it may be read away from where it was made
	}
	var found *Object
	for _, o := range candidates {
		if o.Maker == nil || o.Proof() > Issued || o.Gone() || o.lost || !o.livesAt(at) || at.exchange.Started.Before(o.Birth.Started) {
			continue
		}
		// The id in its answer may be a job's, so another row may be it all the same.
		claimed := id != nil && slices.ContainsFunc(o.Attrs(), func(a Attr) bool { return a.Text == id.Text && (a.Key || a.Declared) })
		agreeing, agrees := agreement(o.sent, attrs)
		// With no id to go by, every text that was sent must be there as it was.
		differs := func(a Attr) bool {
			shown := Find(attrs, a.Path)
			return shown != nil && !isAmount(a.Text) && !isTime(a.Text) && !strings.EqualFold(shown.Text, a.Text)
		}
		vacant := l.byKey[keyOf(list, attrs, at.nouns)].leavesRowTo(o, attrs)
		// Of look-alikes the latest takes the row, since an earlier one fits all the rows that it does.
		latest := found == nil || o.Birth.Started.After(found.Birth.Started)
		unclaimed := latest && vacant && !slices.ContainsFunc(o.sent, differs) && (tokensOf(attrs) == nil || overlap(tokensOf(attrs), tokensOf(o.sent)))
		// A server that normalises what it was sent says so in its answer.
		agrees = agrees || claimed && o.tokens == nil && alike(o.Attrs(), attrs)
		fits := agrees && (claimed && (o.Collection == at.collection || agreeing > 0 || o.fresh || l.bearsDeep(o, item)) || unclaimed && agreeing > 0 && !l.isElsewhere(at, o, attrs))
		if fits && !l.predates(at, o, attrs) && l.isNew(at, o, attrs, claimed) {
			if found = o; claimed {
				break
			}
		}
	}
	return found
}

// isElsewhere reports whether a row is not an object, though it looks like it, as untagged ones do
// that are made at once. The id that its create gave is its own, or another row fits it better.
func (l *Ledger) isElsewhere(at site, o *Object, row []Attr) bool {
	// With no id to go by, a row that has come later may be that of a create still under way.
	fitsBetter := func(other []Attr) bool { return l.seenBefore(at, other, time.Now()) }
	if id := o.Identity(); id != nil && (id.Key || id.Declared) {
		if echoed, _ := agreement(o.sent, l.attrsOf(at, o.doc, false)); echoed > 0 && (id.Declared || IsOpaque(id.Text)) {
			return true
		}
		fitsBetter = func(other []Attr) bool {
			shown := identityOf(other, at.nouns)
			return shown != nil && shown.Text == id.Text
		}
	}
	return !fitsBetter(row) && slices.ContainsFunc(at.page, func(item any) bool {
		other := l.attrsOf(at, item, false)
		agreeing, agrees := agreement(o.sent, other)
		return agreeing > 0 && agrees && fitsBetter(other) && !l.predates(at, o, other)
	})
}

// leavesRowTo reports whether the row at an object's key may be a newer object's. The receiver may be nil.
func (o *Object) leavesRowTo(newer *Object, row []Attr) bool {
	if o == nil || o.Maker == nil {
		return true
	}
	lingers := newer.Identity() != nil && o.resembles(row) // a delete may have been accepted and not carried out
	return o.Gone() && !o.hasRandomID() && !lingers
}

// hasRandomID reports whether an object's id is one that no other object will be given.
func (o *Object) hasRandomID() bool {
	id := o.Identity()
	return id != nil && id.Key && id.Token == "" && IsOpaque(id.Text)
}

// agreement counts the sent values that an object shows, and says whether it holds what was sent.
// A server may normalise a few of them, but keeps a token.
func agreement(sent, shown []Attr) (agreeing int, agrees bool) {
	differing := 0
	for _, a := range sent {
		switch b := Find(shown, a.Path); {
		case b == nil:
		case strings.EqualFold(a.Text, b.Text), isAmount(a.Text) && schema.Equal(json.Number(a.Text), schema.Coerce(b.Text, &schema.Schema{Types: schema.Number})):
			agreeing++
		case a.Token != "":
			return 0, false
		case !isTime(a.Text):
			differing++
		}
	}
	return agreeing, differing <= agreeing/2
}

// isNew reports whether there is evidence that an item was not there before its create.
func (l *Ledger) isNew(at site, o *Object, attrs []Attr, claimed bool) bool {
	for _, collection := range []string{o.Collection, at.collection} {
		if t := l.tables[listKey(collection, o.Scope)]; t != nil && t.complete && t.first.Started.Before(o.Birth.Started) {
			return true
		}
	}
	// What is under an object of the run's, or holds a value that only the run had, is no older than that.
	if Anchor(o.Scope) != nil && (claimed || Anchor(at.scope) != nil) || slices.ContainsFunc(o.sent, func(a Attr) bool {
		shown := Find(attrs, a.Path)
		return shown != nil && shown.Text == a.Text && (l.unique(a.Value) || slices.ContainsFunc(o.Uses, func(used *Object) bool {
			return a.IsKey && used.Identity() != nil && used.Identity().Text == a.Text
		}))
	}) {
		return true
	}
	if !claimed {
		return false
	}
	// An id that was counted out after one of the run's is no older than that.
	const ahead = 32
	id, span := identityOf(attrs, at.nouns), l.counts[listKey(o.Collection, o.Scope)]
	if n := countIn(id); span[0] > 0 && span[0] < n && n <= span[1]+ahead {
		return true
	}
	random := IsOpaque(id.Text)
	return o.fresh && random || (o.fresh || random) && isYoung(attrs, o)
}

// bearsDeep reports whether an item has a token of an object at any depth, as a message has in its sender.
func (l *Ledger) bearsDeep(o *Object, item any) bool {
	for value := range schema.Scalars(item) {
		if slices.Contains(o.tokens, l.TokenIn(value)) {
			return true
		}
	}
	return false
}
