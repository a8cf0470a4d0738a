package ledger

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"assay/internal/english"
	"assay/internal/resource"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// Object is something that lives in the API. Its exported fields do not change.
type Object struct {
	// Number counts objects in the order in which they became known.
	Number int
	// Origin is Made, Inner or Existing. A Made object may still lack its proof.
	Origin     Origin
	Collection string
	Nouns      resource.Nouns
	// Scope holds the objects that it was found or made under, outermost first.
	Scope []Binding
	// Maker is the operation that created it, and Birth the exchange. Both are nil
	// for an object that came about as a side effect.
	Maker *resource.Op
	Birth *session.Exchange
	// Uses holds the run's objects that the request of Birth referred to.
	Uses []*Object
	// Table is the list that showed an existing object.
	Table *Table
	// Tie marks what only joins other objects, as a membership does. Its
	// identity is the run's in its own collection and nowhere else.
	Tie bool
	// Alias marks one of the run's objects as it shows inside another, in another
	// part, such as an organisation as the owner of a repository.
	Alias bool
	// Pass marks what is only a token that a write under an object of the run's has handed out.
	Pass bool
	// Notes holds what others know about it, for as long as it is remembered.
	Notes sync.Map

	// shared is set while any worker may use the object; otherwise its maker holds it.
	shared, gone atomic.Bool
	// pinned keeps it in the ledger after its delete.
	pinned atomic.Bool
	proof  atomic.Int32
	// owner is set once the object has been handed to a user.
	owner atomic.Pointer[session.As]
	// attrs and touched are replaced, never changed, so reading them takes no lock.
	attrs   atomic.Pointer[[]Attr]
	touched atomic.Pointer[[]*resource.Op]

	// The ledger's lock guards the rest.

	// doc is the latest answer about an object of the run.
	doc any
	// tokens are those that its own requests brought into use.
	tokens []string
	// sent holds the attributes that its create gave it, and marks those that it is known again by.
	sent, marks []Attr
	// written holds the values that later writes to it carried or were answered with.
	written map[string]bool
	// fresh is set if its create's answer said that it was new, and lost once a read has shown another object at its address.
	fresh, lost bool
	// goneBy is how many objects there were at the first sweep after it went.
	goneBy int
}

// Binding is a value in a request, and whose it is.
type Binding struct {
	// Slot is nil outside the path, and when Object is a parent that no path has named.
	Slot   *resource.Slot
	Values []any
	// Object is nil when no known object has these values.
	Object *Object
	Origin Origin
	// Table is set when the value is, or may be, a key of an existing object.
	Table *Table
	// Score and Via are the ranking's: how likely it is to work, and the attribute that gave the last value.
	Score int
	Via   string
}

// Last is the value that tells the object from its siblings.
func (b Binding) Last() any { return b.Values[len(b.Values)-1] }

// Share offers the object to every worker.
func (o *Object) Share() { o.shared.Store(true) }

// Shared reports whether any worker may be using the object.
func (o *Object) Shared() bool { return o.shared.Load() }

// Owner is the user who reads and deletes the object: at first its parent's, or else its maker.
func (o *Object) Owner() session.As {
	switch handed, parent := o.owner.Load(), Anchor(o.Scope); {
	case handed != nil:
		return *handed
	case parent != nil && parent.Object != nil:
		return parent.Object.Owner()
	case parent == nil && o.Maker != nil && !o.Birth.As.IsStranger():
		return o.Birth.As
	}
	return session.Main
}

// HandTo makes a user the object's owner.
func (o *Object) HandTo(as session.As) { o.owner.Store(&as) }

// Forget records that the object was deleted, or is no longer at its address.
func (o *Object) Forget() { o.gone.Store(true) }

// Pin has a deleted object recognised for the rest of the run, since a read will look for it again.
func (o *Object) Pin() { o.pinned.Store(true) }

// Gone reports whether the object was forgotten.
func (o *Object) Gone() bool { return o.gone.Load() }

// Orphaned reports whether one of its parents is gone.
func (o *Object) Orphaned() bool {
	return slices.ContainsFunc(o.Scope, func(b Binding) bool { return b.Origin == Made && b.Object != nil && b.Object.Gone() })
}

// Usable reports whether a worker that holds the given objects may use o.
func (o *Object) Usable(held []*Object) bool {
	free := func(o *Object) bool { return !o.Gone() && (o.shared.Load() || slices.Contains(held, o)) }
	return slices.Contains(held, o) || free(o) && !slices.ContainsFunc(o.Scope, func(b Binding) bool { return b.Object != nil && !free(b.Object) })
}

// Family returns an object and its parents.
func (o *Object) Family() []*Object {
	objects := []*Object{o}
	for _, b := range o.Scope {
		if b.Object != nil {
			objects = append(objects, b.Object)
		}
	}
	return objects
}

// Attrs returns what is known of the object. The list is replaced when that changes.
func (o *Object) Attrs() []Attr { return load(&o.attrs) }

// Touched returns the writes that have succeeded on it or under it, in order.
func (o *Object) Touched() []*resource.Op { return load(&o.touched) }

func load[T any](p *atomic.Pointer[[]T]) []T {
	if items := p.Load(); items != nil {
		return *items
	}
	return nil
}

// Value returns the object's own value for a property of the given name.
func (o *Object) Value(name string) (any, bool) {
	name = english.Fold(name)
	for _, a := range o.Attrs() {
		if a.Holder == nil && a.Name == name {
			return a.Value, true
		}
	}
	return nil, false
}

// Identity returns the attribute that the object is best known by, or nil.
func (o *Object) Identity() *Attr { return identityOf(o.Attrs(), o.Nouns) }

// Describe names an object for people.
func (o *Object) Describe() string {
	attrs := o.Attrs()
	best := slices.IndexFunc(attrs, func(a Attr) bool { return a.IsID(o.Nouns) && o.Proof() != Unproven })
	if best < 0 {
		best = slices.IndexFunc(attrs, func(a Attr) bool { return a.Token != "" })
	}
	if best < 0 {
		best = slices.IndexFunc(attrs, func(a Attr) bool { return a.Key || a.Declared })
	}
	if best < 0 {
		return "one with no name or id"
	}
	return strings.Trim(attrs[best].Path, "{}") + " " + attrs[best].Text
}

// Derived reports whether an object is one that the API made up for itself, going
// by a name that no request had, such as that of a log entry about another object.
func (l *Ledger) Derived(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return o.Maker == nil && l.derived(o.Attrs(), o.Nouns)
}

func (l *Ledger) derived(attrs []Attr, nouns resource.Nouns) bool {
	return !slices.ContainsFunc(attrs, func(a Attr) bool {
		return l.spoken[strings.ToLower(a.Text)] && (a.Identifies(nouns) || l.ownersOf([]any{a.Value}) == nil)
	})
}

// Doc returns the latest answer about an object of the run, or nil.
func (l *Ledger) Doc(o *Object) any {
	l.mu.Lock()
	defer l.mu.Unlock()
	return o.doc
}

// add enters a new object under a key, which may be empty.
func (l *Ledger) add(o *Object, key string, attrs []Attr) {
	l.objects++
	if o.Number = l.objects; o.Number >= l.sweepAt {
		l.sweep()
	}
	l.set(o, attrs)
	for _, noun := range o.Nouns {
		l.byNoun.add(noun, o)
	}
	for _, token := range o.tokens {
		l.byToken.add(token, o)
	}
	if key != "" {
		l.byKey[key] = o
	}
	if o.Origin == Made {
		l.made = append(l.made, o)
	}
}

// listKey identifies a collection under particular parents.
func listKey(collection string, scope []Binding) string {
	var key strings.Builder
	key.WriteString(collection)
	for _, b := range scope {
		for _, value := range b.Values {
			key.WriteByte(0)
			key.WriteString(wire.Text(value))
		}
	}
	return key.String()
}

// keyOf identifies an object within its list. It is empty if nothing does.
func keyOf(list string, attrs []Attr, nouns resource.Nouns) string {
	if a := identityOf(attrs, nouns); a != nil {
		return list + "\x01" + a.Text
	}
	return ""
}

// Tokens returns those that the object's own requests brought into use.
func (l *Ledger) Tokens(o *Object) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(o.tokens)
}

// Stray reports whether an object that no create answered with came from one all the same, as from one that was refused.
func (l *Ledger) Stray(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	isOwn := func(token string) bool {
		return !slices.ContainsFunc(l.ownersOf([]any{token}), func(owner *Object) bool { return owner.Collection != o.Collection })
	}
	return o.Maker == nil && !strings.Contains(o.Collection, "#") && slices.ContainsFunc(o.tokens, isOwn)
}

// Stamped reports whether the API has given an object of the run a value that its
// create did not send, as it does an owner or a tenant.
func (l *Ledger) Stamped(collection, path string, value any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := wire.Text(value)
	return slices.ContainsFunc(l.byValue[text], func(o *Object) bool {
		a := Find(o.Attrs(), path)
		return o.Maker != nil && o.Collection == collection && o.Proof() > Issued && a != nil && a.Text == text && !a.Key && Find(o.sent, path) == nil
	})
}
