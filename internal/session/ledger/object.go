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
	Number     int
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
	// Self marks the caller's own account.
	Self bool
	// Tie marks what only joins existing objects, as a membership does. Its
	// identity is the run's in its own collection and nowhere else.
	Tie bool

	// Notes holds what others know about it, for as long as it is remembered.
	Notes sync.Map
	// alias marks one of the run's objects as it shows inside another, in another
	// part, such as an organisation as the owner of a repository.
	alias bool
	// shared is set while any worker may use the object; otherwise its maker holds it.
	shared, gone atomic.Bool

	// The ledger's lock guards the rest.
	attrs []attr
	// fits holds the attributes as ranked for each want, until they change.
	fits map[resource.WantKey][]fitting
	// doc is the latest answer about an object of the run.
	doc any
	// tokens are those that its own requests brought into use.
	tokens []string
	// touched holds the writes that succeeded on it or under it.
	touched []*resource.Op
	// merit counts the times that it served where another object did not.
	merit int
}

// Binding fills one slot of a path.
type Binding struct {
	// Slot is nil when Object is a parent that no path has named.
	Slot   *resource.Slot
	Values []any
	// Object is nil when no known object has these values.
	Object *Object
	Origin Origin
	// Score is greater for a binding that is likelier to work.
	Score int

	// via is the path of the attribute that gave the last value.
	via string
}

// Share offers the object to every worker.
func (o *Object) Share() { o.shared.Store(true) }

// Shared reports whether any worker may be using the object.
func (o *Object) Shared() bool { return o.shared.Load() }

// Forget records that the object no longer exists.
func (o *Object) Forget() { o.gone.Store(true) }

// Gone reports whether the object is known to be deleted.
func (o *Object) Gone() bool { return o.gone.Load() }

// Orphaned reports whether one of its parents is known to be deleted.
func (o *Object) Orphaned() bool {
	return slices.ContainsFunc(o.Scope, func(b Binding) bool { return b.Origin == Made && b.Object != nil && b.Object.Gone() })
}

// usable reports whether a worker that holds the given objects may use o.
func (o *Object) usable(held []*Object) bool {
	if slices.Contains(held, o) {
		return true
	}
	free := func(o *Object) bool { return !o.Gone() && (o.shared.Load() || slices.Contains(held, o)) }
	return free(o) && !slices.ContainsFunc(o.Scope, func(b Binding) bool { return b.Object != nil && !free(b.Object) })
}

func (o *Object) attr(path string) *attr {
	for i := range o.attrs {
		if o.attrs[i].path == path {
			return &o.attrs[i]
		}
	}
	return nil
}

// Current reports whether a binding's object is still shared or held, and still has its values.
func (l *Ledger) Current(b Binding, held []*Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := b.Object.attr(b.via)
	return !b.Object.Gone() && b.Object.usable(held) && a != nil && a.text == wire.Text(b.Values[len(b.Values)-1])
}

// Activity counts the operations that have written to an object or under it.
func (l *Ledger) Activity(o *Object) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(o.touched)
}

// ActionsOn lists the other actions that have succeeded on op's target, the likeliest
// to have prepared it for op first. That is only a likelihood, since answers to
// concurrent requests need not come in the order of their effects.
func (l *Ledger) ActionsOn(o *Object, op *resource.Op) []*resource.Op {
	l.mu.Lock()
	defer l.mu.Unlock()
	actions := slices.Clone(o.touched)
	slices.Reverse(actions[:max(slices.Index(actions, op), 0)])
	return slices.DeleteFunc(actions, func(done *resource.Op) bool {
		return done == op || done.Effect != resource.Action || done.Target() == nil || done.Target().Kind != op.Target().Kind
	})
}

// Commend records that the objects of a path served where others did not.
func (l *Ledger) Commend(path []Binding) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range path {
		if b.Object != nil {
			b.Object.merit++
		}
	}
}

// Derived reports whether an object is one that the API made up for itself, going
// by a name that no request had, such as that of a log entry about another object.
func (l *Ledger) Derived(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return o.Maker == nil && l.derived(o.attrs, o.Nouns)
}

func (l *Ledger) derived(attrs []attr, nouns resource.Nouns) bool {
	return !slices.ContainsFunc(attrs, func(a attr) bool { return a.Identifies(nouns) && l.spoken[strings.ToLower(a.text)] })
}

// Addressed reports whether the API has said how an object is addressed: by an
// id or a number, or in a link.
func (l *Ledger) Addressed(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(o.attrs, func(a attr) bool { return a.declared || a.IsOwn(o.Nouns) && (a.IsKey() || a.token == "") })
}

// Coined reports whether the API shows an object with a name that its own requests brought into use.
func (l *Ledger) Coined(o *Object) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return overlap(l.tokensOf(l.attrsOf(o.doc)), o.tokens)
}

// Doc returns the latest answer about an object of the run, or nil.
func (l *Ledger) Doc(o *Object) any {
	l.mu.Lock()
	defer l.mu.Unlock()
	return o.doc
}

// Value returns an object's own value for a property of the given name.
func (l *Ledger) Value(o *Object, name string) (any, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	name = english.Fold(name)
	for _, a := range o.attrs {
		if a.Holder == nil && a.Name == name {
			return a.value, true
		}
	}
	return nil, false
}

// Describe names an object for people, by the identity it is best known by.
func (l *Ledger) Describe(o *Object) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	best := slices.IndexFunc(o.attrs, func(a attr) bool { return a.IsID(o.Nouns) })
	if best < 0 {
		best = slices.IndexFunc(o.attrs, func(a attr) bool { return a.token != "" })
	}
	if best < 0 {
		return "one with no name or id"
	}
	return strings.Trim(o.attrs[best].path, "{}") + " " + o.attrs[best].text
}

// add enters a new object under a key, which may be empty.
func (l *Ledger) add(o *Object, key string, attrs []attr) {
	l.objects++
	if o.Number = l.objects; o.Number%forgetAfter == 0 {
		l.sweep()
	}
	l.set(o, attrs)
	for _, noun := range o.Nouns {
		l.byNoun.add(noun, o)
	}
	for _, token := range o.tokens {
		l.byToken[token] = append(l.byToken[token], o)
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

// identityOf returns the attribute that an object is best known by, or nil.
func identityOf(attrs []attr, nouns resource.Nouns) *attr {
	for _, fits := range []func(resource.Attr, resource.Nouns) bool{resource.Attr.IsID, resource.Attr.IsOwn, resource.Attr.Identifies} {
		if i := slices.IndexFunc(attrs, func(a attr) bool { return fits(a.Attr, nouns) }); i >= 0 {
			return &attrs[i]
		}
	}
	return nil
}

// keyOf identifies an object within its list. It is empty if nothing does.
func keyOf(list string, attrs []attr, nouns resource.Nouns) string {
	if a := identityOf(attrs, nouns); a != nil {
		return list + "\x01" + a.text
	}
	return ""
}
