package ledger

import (
	"slices"
	"strings"

	"assay/internal/protocol"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// created enters what a create made, or may have made if no answer came. Each
// object is only a claim until it has a proof.
func (l *Ledger) created(at site, s sent, out protocol.Outcome) (made []*Object) {
	op, body := at.op, at.exchange.Input.Body
	if op.Names {
		target := at.path[len(at.path)-1]
		if o := target.Object; o != nil && o.Collection == op.Collection && !o.Gone() && o.Origin != Inner || target.Origin < Inner && Anchor(at.scope) == nil {
			return nil // the name was taken, or may have been, so this was an update
		}
		if op.Link && target.Origin == Made && target.Object != nil {
			s.uses = append(s.uses, target.Object)
		}
	} else {
		at.scope = at.path
	}
	// What it names must outlast it, even if that is of another sort than the definition implies.
	s.uses = slices.Concat(s.uses, s.named)
	for _, b := range at.path {
		if b.Object == nil || b.Object.Maker == nil {
			s.uses = append(s.uses, l.ownersOf(b.Values)...)
		}
	}
	requests := protocol.Unwrap(body, nil, op.Nouns).Objects
	if _, isBatch := body.([]any); !isBatch && (len(requests) != 1 || schema.TypeOf(requests[0]) != schema.Object || !l.carries(at, requests[0], s.fresh) ||
		overlap(tokensOf(l.attrsOf(at, body, false)), s.fresh)) {
		requests = []any{body}
	}
	answers := out.Objects
	if out.Many && len(answers) != len(requests) {
		// The answer is the whole list: the new objects are those with our names.
		answers = slices.DeleteFunc(slices.Clone(answers), func(item any) bool { return len(s.fresh) == 0 || !l.carries(at, item, s.fresh) })
	}
	for i := range max(len(answers), len(requests)) {
		var answer, request any
		if i < len(answers) {
			answer = answers[i]
		}
		if i < len(requests) {
			request = requests[i]
		}
		if o := l.enter(at, s, out, request, answer); o != nil {
			made = append(made, o)
		}
	}
	return made
}

// carries reports whether an object has one of some tokens, if there are any.
func (l *Ledger) carries(at site, item any, tokens []string) bool {
	return len(tokens) == 0 || overlap(tokensOf(l.attrsOf(at, item, true)), tokens)
}

// enter records one object that a create answered with, unless it is not new.
func (l *Ledger) enter(at site, s sent, out protocol.Outcome, request, answer any) *Object {
	op, list := at.op, listKey(at.collection, at.scope)
	o := &Object{Origin: Made, Collection: at.collection, Nouns: at.nouns, Scope: at.scope, Maker: op, Birth: at.exchange, Uses: s.uses}
	o.fresh = out.Created || out.Class == protocol.Pending
	l.learnParts(at, s, answer)
	if schema.TypeOf(request) == schema.Object {
		o.sent = slices.DeleteFunc(l.attrsOf(at, request, true), func(a Attr) bool { return a.Holder != nil })
	}
	answer = l.holderOf(at, answer, o.sent)
	claims := l.claims(at, out, answer)
	if isParent(at, claims, s.fresh) {
		answer, claims = nil, nil
	}
	// A value in a field that is not the caller's to set is rightly ignored.
	if slices.ContainsFunc(o.sent, func(a Attr) bool { return op.Takes(a.Path) }) {
		o.sent = slices.DeleteFunc(o.sent, func(a Attr) bool {
			shown := Find(claims, a.Path)
			return shown != nil && shown.Text != a.Text && !op.Takes(a.Path)
		})
	}
	echoes := overlap(tokensOf(claims), s.fresh)
	attrs := slices.Concat(l.address(at), claims)
	for _, a := range l.attrsOf(at, request, true) {
		if schema.TypeOf(request) == schema.Object && Find(attrs, a.Path) == nil {
			attrs = append(attrs, a)
		}
	}
	if o.tokens = slices.DeleteFunc(tokensOf(attrs), func(token string) bool { return !slices.Contains(s.fresh, token) }); len(o.tokens) == 0 {
		o.tokens = s.fresh
	}
	key := keyOf(list, attrs, at.nouns)
	namesake := !overlap(tokensOf(o.sent), s.fresh) && slices.ContainsFunc(s.named, func(twin *Object) bool { return twin.Maker == op })
	switch known := l.byKey[key]; {
	case l.predates(at, o, claims) && (echoes || known != nil && alike(known.Attrs(), claims) || l.isOld(claims, o.sent, at.exchange)):
		if echoes {
			l.spoil(o)
		}
		return nil // it has handed back an existing object, as an upsert does
	case !echoes && !out.Created && op.MayReuse():
		return nil
	case !echoes && !out.Created && known != nil && known.Maker != nil && !known.Gone() && known.Proof() > Issued && alike(known.Attrs(), claims):
		return nil // it has handed back what the run made before
	case !op.Names && namesake && (identityOf(claims, at.nouns) == nil || known != nil && !known.Gone() && (known.Maker != nil || l.predates(at, o, claims))):
		return nil // nothing tells it from its namesake; a list will
	}
	o.Tie = op.Link || !echoes && slices.ContainsFunc(attrs, func(a Attr) bool {
		return (a.Declared || a.Identifies(at.nouns)) && !l.unique(a.Value) && slices.Contains(s.references, a.Text) && (answer == nil || !op.HoldsItems())
	})
	id := identityOf(claims, at.nouns)
	switch {
	case op.Names || slices.ContainsFunc(o.sent, func(a Attr) bool { return a.Key && l.invented[a.Text] }):
		o.proof.Store(int32(Chosen))
	case (echoes || namesake && overlap(tokensOf(claims), tokensOf(o.sent))) && !l.seenBefore(at, claims, at.exchange.Started) &&
		slices.ContainsFunc(attrs, func(a Attr) bool {
			return (a.Declared || id != nil && a.Path == id.Path) && (IsOpaque(a.Text) || isTyped(a.Text) && len(op.Getters()) == 0 && op.Lister() == nil)
		}):
		o.proof.Store(int32(Issued))
	}
	if known := l.byKey[key]; o.Proof() == Unproven || known != nil && !known.Gone() {
		key = ""
	}
	o.doc = answer
	l.add(o, key, attrs)
	l.unproven.add(list, o)
	l.adoptEarly(o, at)
	l.harvestInside(at, o, answer)
	return o
}

// isParent reports whether a create has answered with the object that it added to.
func isParent(at site, claims []Attr, fresh []string) bool {
	id, tokens := identityOf(claims, at.nouns), tokensOf(claims)
	return id != nil && !overlap(tokens, fresh) && slices.ContainsFunc(at.scope, func(b Binding) bool {
		return b.Object != nil && wire.Text(b.Last()) == id.Text && (IsOpaque(id.Text) || overlap(tokens, b.Object.tokens))
	})
}

// adoptEarly merges in what a list showed of an object before its create was answered.
func (l *Ledger) adoptEarly(o *Object, at site) {
	for _, token := range o.tokens {
		for _, early := range l.byToken[token] {
			if early.Maker == nil && !early.Gone() && early.Nouns.Affinity(o.Nouns) > 0 {
				if early.Forget(); early.Collection == o.Collection {
					l.prove(o, Tagged, at, keyOf(listKey(o.Collection, o.Scope), early.Attrs(), o.Nouns), early.doc)
				}
			}
		}
	}
}

// address returns the name that a create has chosen in its path.
func (l *Ledger) address(at site) (attrs []Attr) {
	if at.op.Names {
		target := at.path[len(at.path)-1]
		for i, p := range target.Slot.Params {
			attrs = append(attrs, l.declared(p.Name, target.Values[i]))
		}
	}
	return attrs
}

func (l *Ledger) declared(name string, value any) Attr {
	a := l.newAttr(l.naming("", name).Attr, "{"+name+"}", value)
	a.Declared = true
	return a
}

// claims lists what an answer says about the object that it made.
func (l *Ledger) claims(at site, out protocol.Outcome, answer any) (attrs []Attr) {
	op, ex := at.op, at.exchange
	to, values := l.Locate(ex)
	if to != nil && out.Class == protocol.Pending && to.Collection != op.Collection {
		return nil // the answer is about the job that will make it
	}
	if to != nil && to.OnItem() && !op.Names {
		for _, p := range to.Target().Params {
			attrs = append(attrs, l.declared(p.Name, schema.Coerce(values[p.Name], p.Schema)))
		}
	}
	for _, link := range linksOf(op, ex) {
		if slot := l.model.Op(link.To).Target(); slot != nil && resource.FeedsFromAnswer(link, slot) {
			for _, p := range slot.Params {
				if value, ok := evaluate(link.Values[p.Name], ex); ok && Find(attrs, "{"+p.Name+"}") == nil {
					attrs = append(attrs, l.declared(p.Name, value))
				}
			}
		}
	}
	switch {
	case schema.TypeOf(answer) == schema.Object:
		attrs = append(attrs, l.attrsOf(at, answer, true)...)
		if name, value := revoker(op, answer); value != nil && !slices.ContainsFunc(attrs, func(a Attr) bool { return a.IsID(op.Nouns) }) {
			attrs = append(attrs, l.declared(name, value))
		}
	case isScalar(answer) && !strings.Contains(wire.Text(answer), " "):
		attrs = append(attrs, l.attrsOf(at, map[string]any{"id": answer}, false)...)
	}
	return attrs
}

// revoker returns the secret in an answer, and the parameter for it, if what deletes
// the object takes one.
func revoker(create *resource.Op, answer any) (param string, value any) {
	undoers := create.Undoers()
	if len(undoers) == 0 || !undoers[0].OnItem() {
		return "", nil
	}
	param = undoers[0].Target().Path
	members, _ := answer.(map[string]any)
	for _, name := range schema.Names(members) {
		if secret.Named(param) && secret.Named(name) && isScalar(members[name]) {
			return param, members[name]
		}
	}
	return "", nil
}

// Claim enters a listed item as what a refused create made all the same. The item
// must hold every value that was sent, and have a proof like any other.
func (l *Ledger) Claim(op *resource.Op, scope []Binding, refused, list *session.Exchange, item any) []*Object {
	request, _ := refused.Input.Body.(map[string]any)
	held, _ := item.(map[string]any)
	same := len(request) > 0
	for name, value := range request {
		same = same && schema.Equal(value, held[name])
	}
	if !same || op.Names {
		return nil
	}
	at := site{op: op, exchange: refused, collection: op.Collection, nouns: op.Nouns, scope: scope, path: scope}
	s := l.sentIn(at)
	l.mu.Lock()
	defer l.mu.Unlock()
	made := l.created(at, s, protocol.Outcome{Created: true, Contents: protocol.Contents{Objects: []any{item}}})
	at.exchange = list
	l.recognise(at, item, l.attrsOf(at, item, false))
	return slices.DeleteFunc(made, func(o *Object) bool {
		if o.Proof() < Added {
			o.Forget()
		}
		return o.Gone()
	})
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// holderOf returns the part of an answer that has a value which was sent, where it was sent.
func (l *Ledger) holderOf(at site, answer any, sent []Attr) any {
	holds := func(part any) bool {
		attrs := l.attrsOf(at, part, false)
		return schema.TypeOf(part) == schema.Object && slices.ContainsFunc(sent, func(a Attr) bool {
			shown := Find(attrs, a.Path)
			return shown != nil && (shown.Text == a.Text || a.Token != "" && shown.Token == a.Token)
		})
	}
	if members, ok := answer.(map[string]any); ok && !holds(answer) && !slices.ContainsFunc(l.attrsOf(at, answer, false), func(a Attr) bool { return l.isID(at, &a) }) {
		for _, name := range schema.Names(members) {
			if holds(members[name]) {
				return members[name]
			}
		}
	}
	return answer
}
