package ledger

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// created enters what a successful create made.
func (l *Ledger) created(op *resource.Op, scope []Binding, ex *session.Exchange, s sent, found Contents) []*Object {
	at := site{op.Collection, op.Nouns, Parents(op, scope), found.Schema, ex}
	if op.Names {
		target := scope[len(scope)-1]
		if o := target.Object; o != nil && o.Collection == op.Collection && !o.Gone() && o.Origin != Inner {
			return nil // the name was taken, so this was an update
		}
		if op.Link && target.Origin == Made && target.Object != nil {
			s.uses = append(s.uses, target.Object)
		}
	}
	// What it names must outlast it, even if that is of another sort than the definition implies.
	s.uses = slices.Concat(s.uses, s.named)
	for _, b := range scope {
		if b.Object == nil || b.Object.Maker == nil {
			s.uses = append(s.uses, l.ownersOf(b.Values)...)
		}
	}
	requests := Unwrap(ex.Input.Body, nil, op.Nouns).Items
	if _, isBatch := ex.Input.Body.([]any); !isBatch && (len(requests) != 1 || schema.TypeOf(requests[0]) != schema.Object) {
		requests = []any{ex.Input.Body}
	}
	answers := found.Items
	if found.Many && len(answers) != len(requests) {
		// The answer is the whole list: the new objects are those with our names.
		answers = slices.DeleteFunc(slices.Clone(answers), func(item any) bool { return !overlap(l.tokensOf(l.attrsOf(item)), s.fresh) })
	}
	var made []*Object
	for i := range max(len(answers), len(requests)) {
		var answer, request any
		if i < len(answers) {
			answer = answers[i]
		}
		if i < len(requests) {
			request = requests[i]
		}
		if o := l.enter(op, at, s, answer, l.gather(op, scope, ex, request, answer)); o != nil {
			made = append(made, o)
		}
	}
	return made
}

// Claim enters a listed item as what a refused create made all the same. The item
// must hold every value that was sent, and one of those must show that it is no
// older than the run: a new token, or a parent or reference that the run made.
func (l *Ledger) Claim(op *resource.Op, scope []Binding, refused *session.Exchange, item any) []*Object {
	request, _ := refused.Input.Body.(map[string]any)
	held, _ := item.(map[string]any)
	same := len(request) > 0
	for name, value := range request {
		same = same && schema.Equal(value, held[name])
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.sentIn(op, scope, refused.Input)
	if !same || op.Names || Anchor(scope) == nil && len(s.uses)+len(s.fresh) == 0 {
		return nil
	}
	return l.created(op, scope, refused, s, Contents{Items: []any{item}})
}

// gather lists all that an exchange says about the object that it made.
func (l *Ledger) gather(op *resource.Op, scope []Binding, ex *session.Exchange, request, answer any) []attr {
	var attrs []attr
	declare := func(name string, value any) {
		a := l.newAttr(l.naming("", name), "{"+name+"}", value)
		a.declared = true
		attrs = append(attrs, a)
	}
	if op.Names {
		target := scope[len(scope)-1]
		for i, p := range target.Slot.Params {
			declare(p.Name, target.Values[i])
		}
	}
	if to, values := l.Locate(ex); to != nil && to.OnItem() && ex.Status != http.StatusAccepted {
		for _, p := range to.Target().Params {
			declare(p.Name, schema.Coerce(values[p.Name], p.Schema))
		}
	}
	body, _ := ex.JSON()
	for _, link := range linksOf(op, ex.Status) {
		if slot := l.model.Op(link.To).Target(); slot != nil && resource.FeedsFromAnswer(link, slot) {
			for _, p := range slot.Params {
				if value, ok := evaluate(link.Values[p.Name], body, ex.Header); ok {
					declare(p.Name, value)
				}
			}
		}
	}
	switch {
	case schema.TypeOf(answer) == schema.Object:
		attrs = append(attrs, l.attrsOf(answer)...)
		if name, value := revoker(op, answer); value != nil && !slices.ContainsFunc(attrs, func(a attr) bool { return a.IsID(op.Nouns) }) {
			declare(name, value)
		}
	case isScalar(answer) && !strings.Contains(wire.Text(answer), " "): // a bare id
		attrs = append(attrs, l.newAttr(l.naming("", "id"), "id", answer))
	}
	if schema.TypeOf(request) == schema.Object {
		for _, a := range l.attrsOf(request) {
			if !slices.ContainsFunc(attrs, func(known attr) bool { return known.path == a.path }) {
				attrs = append(attrs, a)
			}
		}
	}
	return attrs
}

// revoker returns the secret in an answer, and the parameter for it, if what deletes
// the object takes one. No other secret is ever kept.
func revoker(create *resource.Op, answer any) (param string, value any) {
	undoers := create.Undoers()
	if len(undoers) == 0 || !undoers[0].OnItem() {
		return "", nil
	}
	params := undoers[0].Target().Params
	param = params[len(params)-1].Name
	members, _ := answer.(map[string]any)
	for _, name := range schema.Names(members) {
		if secret.Named(param) && secret.Named(name) && isScalar(members[name]) {
			return param, members[name]
		}
	}
	return "", nil
}

// enter records one object that a create answered with, unless it is not new.
func (l *Ledger) enter(op *resource.Op, at site, s sent, answer any, attrs []attr) *Object {
	list := listKey(at.collection, at.scope)
	key := keyOf(list, attrs, at.nouns)
	var echoed []string
	if schema.TypeOf(answer) == schema.Object {
		echoed = l.tokensOf(l.attrsOf(answer))
	}
	ours := overlap(echoed, s.fresh)
	known := l.byKey[key]
	if l.wasThere(op, at, key, attrs, answer, ours) {
		l.harvest(at, []any{answer}, false)
		return nil
	}
	if known != nil && known.Maker != nil && !known.Gone() && !ours && at.exchange.Status != http.StatusCreated {
		return nil // the API gave back what the run made before
	}
	if answer == nil && len(s.fresh) == 0 && !op.Names && slices.ContainsFunc(s.named, func(twin *Object) bool { return twin.Maker == op }) {
		return nil // nothing tells it from its namesake; a list will
	}
	// A list may have shown the object before this answer arrived.
	delete(l.listed, key)
	if known != nil && known.Maker == nil {
		known.Forget()
	}
	o := &Object{
		Origin: Made, Collection: at.collection, Nouns: at.nouns, Scope: at.scope, Maker: op, Birth: at.exchange, Uses: s.uses, doc: answer,
		tokens: slices.DeleteFunc(l.tokensOf(attrs), func(token string) bool { return !slices.Contains(s.fresh, token) }),
	}
	if len(o.tokens) == 0 && answer == nil {
		o.tokens = s.fresh
	}
	o.Tie = op.Link || !ours && slices.ContainsFunc(attrs, func(a attr) bool {
		referred := slices.ContainsFunc(s.references, func(value any) bool { return wire.Text(value) == a.text })
		return (a.declared || a.Identifies(at.nouns)) && !l.unique(a.value) &&
			(referred && (answer == nil || !op.HoldsItems()) || len(at.scope) > 0 && l.model.Standalone(at.nouns) && l.isExisting(at.nouns, a.value))
	})
	for _, token := range o.tokens {
		for _, early := range l.byToken[token] {
			if early.Maker == nil && early.Nouns.Affinity(o.Nouns) > 0 {
				if early.Forget(); answer == nil && early.Collection == o.Collection {
					attrs = slices.Concat(attrs, early.attrs) // the list has said more than the answer
					key = keyOf(list, attrs, at.nouns)
				}
			}
		}
	}
	l.add(o, key, attrs)
	l.harvestInside(at, o, answer)
	return o
}

// wasThere reports whether a create handed back an object that existed before it,
// as an upsert does. Ours is set if the answer has a name that the request coined.
func (l *Ledger) wasThere(op *resource.Op, at site, key string, attrs []attr, answer any, ours bool) bool {
	ex := at.exchange
	if seen, ok := l.listed[key]; ok && seen.Before(ex.Started) || l.isOld(attrs, ex) {
		return true
	}
	// A small number seen elsewhere may be that of another kind of object.
	id := identityOf(attrs, at.nouns)
	if id != nil && len(at.scope) == 0 && !l.unique(id.value) && l.existedAt(ex.Started, at.nouns, id.value) &&
		(isOpaque(id.value) || !ours && ex.Status != http.StatusCreated) {
		return true
	}
	return !ours && ex.Status == http.StatusOK && (op.MayReuse() || l.ignoresName(op, ex.Input, answer))
}

// ignoresName reports whether an answer bears another name than the request gave.
func (l *Ledger) ignoresName(op *resource.Op, in catalog.Input, answer any) bool {
	ignored := false
	op.Walk(in, func(f *resource.Field, value any) bool {
		if got, ok := schema.Get(answer, f.Path); ok && f.Role == resource.Label && l.Tagged(value) && isScalar(got) && !l.Tagged(got) {
			ignored = true
		}
		return true
	})
	return ignored
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}
