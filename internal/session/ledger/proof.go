package ledger

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// Proof is the evidence that an object is the run's.
type Proof int32

// The proofs. A number in a create's answer is none: it may be a status, a job or a parent.
const (
	Unproven Proof = iota
	// Issued: the create's answer gave the run's token beside a random id that was
	// not seen before. That holds only where an object of its own kind is asked for.
	// Where the API has no read for the kind, an id with a prefix does as well.
	Issued
	// Chosen: the run chose the key, and no object had it.
	Chosen
	// Added: a read shows what the create sent, in an object that was not there before.
	Added
	// Tagged: a read shows the run's token at its address.
	Tagged
)

// Proof says what shows that the object is the run's.
func (o *Object) Proof() Proof { return Proof(o.proof.Load()) }

// route pairs a kind of path with the collection that an object came from.
type route struct {
	kind       *resource.Kind
	collection string
}

// Route is what reading objects back has shown about how a path addresses them.
type Route struct {
	// Proven is the attribute that led to the very object, and Refuted are those that led to another.
	Proven  string
	Refuted []string
}

// Route returns what is known of how objects like o fill a slot.
func (l *Ledger) Route(slot *resource.Slot, o *Object) Route {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.routes[route{slot.Kind, o.Collection}]
}

// recognise returns the object of the run that an item shows, or nil. If it is
// shown where its kind lives, that is its proof.
func (l *Ledger) recognise(at site, item any, attrs []Attr) *Object {
	list := listKey(at.collection, at.scope)
	key := keyOf(list, attrs, at.nouns)
	o, proof := l.bearer(at, key, attrs), Tagged
	if o != nil && o.Maker == nil {
		// A list that was under way may have shown it before its create could claim it.
		if claimant := l.newcomer(at, list, item, attrs); claimant != nil {
			o, proof = claimant, Added
		}
	}
	if o == nil {
		known := l.byKey[key]
		if known == nil || known.Maker == nil || known.Gone() || known.Proof() == Issued {
			o, proof = l.newcomer(at, list, item, attrs), Added
		}
		switch {
		case o != nil || known == nil || known.Maker == nil || known.Proof() < Chosen:
		case known.resembles(attrs), known.hasRandomID():
			o, proof = known, known.Proof()
		case !known.Gone() && at.exchange.Started.After(known.Birth.Started):
			known.proof.Store(int32(Unproven)) // another object has its address now
			known.lost = true
			delete(l.byKey, key)
		}
	}
	if o != nil && o.Maker != nil && !o.Gone() && o.livesAt(at) {
		l.prove(o, proof, at, key, item)
	}
	return o
}

// livesAt reports whether a read is one that shows objects of o's own kind.
func (o *Object) livesAt(at site) bool {
	return o.Collection == at.collection || o.isPartAt(at) || at.collection == at.op.Collection && !o.Tie && (at.op == o.Maker.Lister() || slices.Contains(o.Maker.Getters(), at.op))
}

// isPartAt reports whether a read shows objects of o's declared type within the very parent that o was made for.
func (o *Object) isPartAt(at site) bool {
	parent, holder := Anchor(o.Scope), Anchor(at.scope)
	return parent != nil && holder != nil && parent.Object == holder.Object && at.op.Effect == resource.Read &&
		resource.EntityNouns(at.schema).Affinity(o.Nouns) > 0
}

// bearer returns the object whose token an item has, unless the item only refers to it or is its twin.
func (l *Ledger) bearer(at site, key string, attrs []Attr) *Object {
	id := identityOf(attrs, at.nouns)
	for _, a := range attrs {
		if a.Holder != nil || l.spoilt[a.Token] {
			continue
		}
		for _, o := range l.byToken[a.Token] {
			twins := id != nil && id.Key && (id.IsKey || id.Token == "") && o.differsIn(id)
			switch other := l.byKey[key]; {
			case o.Maker == nil && o.Gone(), o.Tie && o.Collection != at.collection, o.Nouns.Affinity(at.nouns) == 0 && (o.Maker == nil || !o.livesAt(at)):
			case o.Gone() && id != nil && (o.differsIn(id) || o.Proof() == Unproven): // it was given up at a wrong address
			case twins && (o.Proof() > Issued || other != nil && other != o && other.Maker != nil && !other.Gone()):
			case o.Maker != nil && o.Proof() < Added && l.predates(at, o, attrs):
				l.spoil(o)
			default:
				return o
			}
		}
	}
	return nil
}

// predates reports whether an item was there before the create that is taken to have made it.
func (l *Ledger) predates(at site, o *Object, attrs []Attr) bool {
	return l.seenBefore(at, attrs, o.Birth.Started) || l.isOld(attrs, o.sent, at.exchange)
}

// spoil gives up an object whose create has turned out to overwrite an existing one.
func (l *Ledger) spoil(o *Object) {
	for _, token := range o.tokens {
		l.spoilt[token] = true
	}
	o.proof.Store(int32(Unproven))
	o.Forget()
}

// prove replaces what a create's answer claimed of an object by what a read shows.
func (l *Ledger) prove(o *Object, proof Proof, at site, key string, item any) {
	attrs := l.attrsOf(at, item, true)
	if earlier := l.byKey[key]; earlier != nil && earlier != o && (earlier.Maker == nil || earlier.Proof() > Issued && l.isID(at, identityOf(attrs, at.nouns))) {
		earlier.Forget() // its id has been given out again
	}
	if o.Proof() <= Issued {
		// What addresses it stands only if the read agrees, or if it cannot lead to another object.
		kept := slices.DeleteFunc(slices.Clone(o.Attrs()), func(a Attr) bool {
			shown := slices.ContainsFunc(attrs, func(b Attr) bool { return b.Text == a.Text }) || inPath(at.path, a.Text)
			return (a.Declared || a.Key) && !shown && !l.unique(a.Value) && (!IsOpaque(a.Text) || Find(attrs, a.Path) != nil)
		})
		o.attrs.Store(&kept)
		list := listKey(o.Collection, o.Scope)
		l.unproven[list] = slices.DeleteFunc(l.unproven[list], func(other *Object) bool { return other == o })
		l.noteRepeats(o, l.tables[list])
		l.retract(o, at, attrs)
		if n, span := countIn(identityOf(attrs, at.nouns)), l.counts[list]; n > 0 && proof == Tagged {
			l.counts[list] = [2]int64{min(cmp.Or(span[0], n), n), max(span[1], n)}
		}
	}
	if l.set(o, attrs); key != "" {
		l.byKey[key] = o
	}
	if at.op.OnItem() || o.doc == nil || o.Proof() == Unproven {
		o.doc = item
	}
	if marks := slices.DeleteFunc(slices.Clone(attrs), func(a Attr) bool { return !slices.Contains(o.tokens, a.Token) || a.Holder != nil }); len(marks) > 0 {
		o.marks = marks
	} else if o.marks == nil {
		o.marks = slices.DeleteFunc(attrs, func(a Attr) bool { return Find(o.sent, a.Path) == nil && !isBirth(a) })
	}
	o.proof.Store(int32(max(proof, o.Proof())))
}

// noteRepeats learns that a field is no key when two live objects share a value in it.
func (l *Ledger) noteRepeats(o *Object, t *Table) {
	if t == nil {
		return
	}
	for _, a := range o.sent {
		if c := t.column(a.Path); a.Token == "" && !c.repeats {
			twin := c.own[a.Text]
			c.own[a.Text], c.repeats = o, twin != nil && twin != o && !twin.Gone()
		}
	}
}

// resembles reports whether an item without the object's token is the object all
// the same, because the run's own writes account for the difference. A value of
// another type is no other object's either, but a fault of the read.
func (o *Object) resembles(attrs []Attr) bool {
	strange := 0
	for _, mark := range o.marks {
		now := Find(attrs, mark.Path)
		telling := now != nil && (mark.Token == "" || schema.TypeOf(now.Value) == schema.String)
		if telling && now.Text != mark.Text && !o.written[now.Text] {
			strange++
		}
	}
	return 2*strange <= len(o.marks)-1 || strange == 0
}

// Marks returns the values, by name, that show an object at its address to be still the run's.
func (l *Ledger) Marks(o *Object) map[string]string {
	l.mu.Lock()
	defer l.mu.Unlock()
	marks := map[string]string{}
	for _, mark := range o.marks {
		if now := Find(o.Attrs(), mark.Path); now != nil {
			marks[mark.Path] = now.Text
		}
	}
	return marks
}

// learnRoute notes which attribute of an object a read has found it by, or has failed to.
func (l *Ledger) learnRoute(target Binding, shown *Object) {
	o := cmp.Or(shown, target.Object)
	if o == nil || o.Origin != Made {
		return
	}
	key, text := route{target.Slot.Kind, o.Collection}, wire.Text(target.Last())
	var vias []string
	for _, a := range o.Attrs() {
		if a.Text == text && a.Holder == nil {
			vias = append(vias, strings.TrimPrefix(a.Path, Former))
		}
	}
	known := l.routes[key]
	switch {
	case len(vias) == 0 || known.Proven != "" || o.Proof() == Unproven:
	case shown != nil:
		// Where an id and a number agree, the name of the parameter must say which it was.
		i := slices.IndexFunc(vias, func(via string) bool {
			a := Find(o.Attrs(), via)
			return a != nil && (a.Key || a.Declared) && takes(&target.Slot.Ref, o, a)
		})
		known.Proven = vias[max(i, 0)]
	case !o.Gone() && !l.unique(target.Last()):
		known.Refuted = append(known.Refuted, vias...)
	}
	l.routes[key] = known
}

// isOld reports whether an object says that it was created before the run began, by a time that the run did not send.
func (l *Ledger) isOld(attrs, sent []Attr, ex *session.Exchange) bool {
	// Servers that write local time as UTC are off by up to 14 hours.
	const slack = 15 * time.Hour
	now, err := http.ParseTime(ex.Header.Get("Date"))
	return err == nil && slices.ContainsFunc(attrs, func(a Attr) bool {
		created, ok := timeOf(a)
		return ok && isBirth(a) && Find(sent, a.Path) == nil &&
			created.Year() > 1970 && now.Sub(created) > time.Since(l.started)+slack
	})
}

// isYoung reports whether an object has times that the server set, and none of them is from before its create.
func isYoung(attrs []Attr, o *Object) bool {
	const precision = 2 * time.Second
	answered, err := http.ParseTime(o.Birth.Header.Get("Date"))
	young := false
	for _, a := range attrs {
		if moment, ok := timeOf(a); ok && Find(o.sent, a.Path) == nil {
			if young = answered.Sub(moment) < o.Birth.Duration+precision; !young {
				break
			}
		}
	}
	return young && err == nil
}

func timeOf(a Attr) (time.Time, bool) {
	if a.Holder != nil || !isTime(a.Text) {
		return time.Time{}, false
	}
	moment, err := time.Parse(time.RFC3339, a.Text)
	if err != nil {
		moment, err = time.Parse("2006-01-02T15:04:05", a.Text)
	}
	return moment, err == nil
}

func isBirth(a Attr) bool {
	return a.Holder == nil && isTime(a.Text) && (strings.HasPrefix(a.Name, "creat") || a.Name == "datecreated")
}

// differsIn reports whether an object has another value in an attribute.
func (o *Object) differsIn(a *Attr) bool {
	known := Find(o.Attrs(), a.Path)
	return known != nil && known.Text != a.Text
}

// countIn returns the number that ends an id, such as 7 or K-0063, or else 0.
func countIn(id *Attr) int64 {
	if id == nil || id.Token != "" || IsOpaque(id.Text) {
		return 0
	}
	n, _ := strconv.ParseInt(id.Text[len(strings.TrimRight(id.Text, "0123456789")):], 10, 64)
	return n
}
