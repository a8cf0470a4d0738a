package ledger

import (
	"slices"
	"strings"
	"time"

	"assay/internal/protocol"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// Entry is what one answer has done to the run's objects.
type Entry struct {
	// Made holds what the request created, or may have. Deleted holds what the API said that it removed.
	Made, Deleted []*Object
	// Shown holds those that a read showed.
	Shown []*Object
}

// site is where in the API some objects were found.
type site struct {
	op         *resource.Op
	exchange   *session.Exchange
	collection string
	nouns      resource.Nouns
	// scope holds their parents, and path all that the request named.
	scope, path []Binding
	schema      *schema.Schema
	// page holds the items that were found together.
	page []any
	// self is set for the account of the user who asked.
	self bool
}

// Observe learns from an answer. Scope is what [Ledger.Resolve] gave for the
// request when it left, since an id may pass to another object by the time it is answered.
func (l *Ledger) Observe(op *resource.Op, scope []Binding, ex *session.Exchange, out protocol.Outcome) (e Entry) {
	if op.Effect == resource.Read && !out.OK() {
		return e
	}
	if op.GraphQL != nil && op.GraphQL.Defines {
		l.define(op, out.Objects)
		return e
	}
	at := site{op: op, exchange: ex, collection: op.Collection, nouns: op.Nouns, scope: scope, path: scope, schema: out.Schema}
	if op.OnItem() {
		at.scope = scope[:len(scope)-1]
	}
	if op.Effect != resource.Read {
		return l.written(at, out)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	at.self = op.Account && len(scope) == 0 && !out.Many && op.Peer(resource.Create) == nil
	switch {
	case op.OnItem() && len(out.Objects) == 1 && !out.Many:
		e.Shown = l.readItem(at, out.Objects[0])
	case !ex.As.IsStranger():
		at.scope = scope
		if out.Many && Anchor(scope) == nil && ex.As == session.Main {
			l.measure(l.table(at), at, out.Contents)
		}
		e.Shown = l.harvest(at, out.Objects)
	}
	return e
}

// readItem learns from an answer about the one object that the path names.
func (l *Ledger) readItem(at site, item any) (shown []*Object) {
	target := at.path[len(at.path)-1]
	if schema.TypeOf(item) != schema.Object || at.exchange.As.IsStranger() {
		return nil
	}
	attrs := l.attrsOf(at, item, true)
	o := l.recognise(at, item, attrs)
	if known := target.Object; o == nil && known != nil && known.Origin == Made && known.Proof() >= Chosen && l.isAt(known, target, attrs) {
		if o = known; o.Maker != nil && !o.Gone() && o.livesAt(at) {
			l.prove(o, o.Proof(), at, keyOf(listKey(at.collection, at.scope), attrs, at.nouns), item)
		}
	}
	if l.learnRoute(target, o); o != nil {
		if o.Maker == nil && o.Collection == at.collection {
			l.set(o, attrs)
			o.doc = item
		}
		l.harvestInside(at, o, item)
		return []*Object{o}
	}
	switch known := target.Object; {
	case at.exchange.As != session.Main:
	case known == nil || known.Origin == Made:
		return l.harvest(at, []any{item})
	case known.Collection == at.collection:
		if l.set(known, attrs); known.Table != nil {
			l.enterRow(known.Table, at, item, attrs)
		}
		l.harvestInside(at, known, item)
	}
	return nil
}

// isAt reports whether a read at an object's address shows that object, though not by its token.
func (l *Ledger) isAt(o *Object, address Binding, attrs []Attr) bool {
	if l.unique(address.Last()) || address.Origin == Made && IsOpaque(wire.Text(address.Last())) {
		return true
	}
	return o.resembles(attrs) && !o.Gone() && (address.Origin == Made && o.Collection == address.Slot.Kind.Collection || !o.Tie && alike(o.Attrs(), attrs))
}

// harvest notes the keys of every item, keeps a few of them whole, and returns the run's own.
func (l *Ledger) harvest(at site, items []any) (shown []*Object) {
	const itemsRead, itemsKept = 1000, 4
	list, kept := listKey(at.collection, at.scope), 0
	at.page = items[:min(len(items), itemsRead)]
	for _, item := range at.page {
		if !isScalar(item) && schema.TypeOf(item) != schema.Object {
			continue
		}
		attrs := l.attrsOf(at, item, false)
		if o := l.recognise(at, item, attrs); o != nil {
			shown = append(shown, o)
			continue
		}
		key := keyOf(list, attrs, at.nouns)
		// An answer that was slow to come may show the object that had an id before one of the run's.
		known := l.byKey[key]
		isEntered := known != nil && (known.Maker == nil || known.Gone() || at.exchange.Started.Before(known.Birth.Started))
		if isEntered || at.exchange.As != session.Main && !at.self || len(attrs) == 0 {
			kept++
			continue
		}
		o := &Object{Origin: l.originOf(at, attrs), Collection: at.collection, Nouns: at.nouns, Scope: at.scope}
		if o.Origin == Existing && (Anchor(at.scope) == nil || IsOpaque(key[strings.IndexByte(key, 1)+1:])) {
			o.Table = l.table(at)
			l.enterRow(o.Table, at, item, attrs)
			kept = o.Table.kept
			o.Table.kept++
		}
		if kept++; kept > itemsKept && (o.Origin != Made || l.derived(attrs, at.nouns)) {
			continue
		}
		if attrs = l.attrsOf(at, item, true); o.Origin == Made {
			o.doc, o.tokens = item, tokensOf(attrs)
			o.proof.Store(int32(Tagged))
			o.Alias = strings.Contains(at.collection, "#") && slices.ContainsFunc(o.tokens, func(token string) bool {
				return slices.ContainsFunc(l.byToken[token], func(owner *Object) bool { return owner != at.scope[len(at.scope)-1].Object })
			})
		}
		if known != nil {
			key = "" // a create that claims it may yet be proven right
		}
		l.add(o, key, attrs)
		o.shared.Store(!l.Settled() || o.Origin != Made && Anchor(at.scope) == nil)
		l.harvestInside(at, o, item)
	}
	return shown
}

// harvestInside keeps the objects nested in one, such as the lines of an order.
func (l *Ledger) harvestInside(at site, parent *Object, item any) {
	members, _ := item.(map[string]any)
	if strings.Contains(at.collection, "#") {
		return
	}
	in := Binding{Object: parent, Origin: parent.Origin}
	if parent.Origin == Made && parent.Proof() == Unproven {
		return
	} else if id := parent.Identity(); id != nil {
		in.Values = []any{id.Value}
	}
	inner := site{op: at.op, exchange: at.exchange, scope: append(slices.Clip(parent.Scope), in)}
	for _, name := range schema.Names(members) {
		items, many := members[name].([]any)
		if inner.schema = at.schema.Property(name); many {
			inner.schema = schema.Flatten(inner.schema).Items
		} else {
			items = []any{members[name]}
		}
		if many && len(items) > 0 && isScalar(items[0]) {
			l.noteChoices(name, items)
		}
		if len(items) > 0 && schema.TypeOf(items[0]) == schema.Object && !l.inlines(at, name) {
			inner.collection, inner.nouns = at.collection+"#"+name, resource.NounsOf(name).With(resource.SchemaNouns(inner.schema)...)
			if typed := resource.EntityNouns(inner.schema); typed != nil {
				inner.nouns = typed
			}
			l.harvest(inner, items)
		}
	}
}

// originOf judges an object that the run did not ask for.
func (l *Ledger) originOf(at site, attrs []Attr) Origin {
	bears := func(a Attr) bool {
		isTwin := func(o *Object) bool {
			return o.Collection == at.collection && Find(o.sent, a.Path) != nil && !l.spoilt[a.Token]
		}
		return a.Holder == nil && l.unique(a.Value) && a.Token != "" &&
			(a.Identifies(at.nouns) || len(l.byToken[a.Token]) == 0 || slices.ContainsFunc(l.byToken[a.Token], isTwin))
	}
	id := identityOf(attrs, at.nouns)
	switch {
	case l.isOld(attrs, nil, at.exchange), l.seenBefore(at, attrs, time.Now()):
		return Existing
	case slices.ContainsFunc(attrs, bears):
		return Made
	case Anchor(at.scope) == nil || l.model.Standalone(at.nouns):
		return Existing
	// An id that is listed elsewhere too belongs to something that its parents share.
	case id != nil && id.IsID(at.nouns) && slices.ContainsFunc(l.keys[strings.ToLower(id.Text)], func(c *column) bool { return c.key && c.Nouns.Affinity(at.nouns) > 0 }):
		return Existing
	}
	return Inner
}
