package ledger

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/wire"
)

// Observe learns from an answer. Scope is what [Ledger.Resolve] gave for the
// request. It returns the objects that the request created.
func (l *Ledger) Observe(op *resource.Op, scope []Binding, ex *session.Exchange) []*Object {
	redirected := op.Effect == resource.Create && ex.Status == http.StatusSeeOther && !ex.Refused()
	if !ex.OK() && op.Effect == resource.Read {
		return nil
	}
	var body any
	if ex.OK() || redirected {
		body, _ = ex.JSON()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if op.Effect != resource.Read {
		for value := range schema.Scalars([]any{ex.Input.Body, slices.Collect(maps.Values(ex.Input.Params))}) {
			if l.Tagged(value) {
				l.spoken[strings.ToLower(wire.Text(value))] = true
			}
		}
	}
	if !ex.OK() && !redirected {
		return nil
	}
	found := Unwrap(body, op.AnswerSchema(), op.Nouns)
	var carried sent
	if op.Effect != resource.Read {
		carried = l.sentIn(op, scope, ex.Input)
		l.wrote(op, scope, ex, carried, found)
	}
	switch {
	case op.Effect == resource.Create, op.Effect == resource.Action && ex.Status == http.StatusCreated:
		return l.created(op, scope, ex, carried, found)
	case op.Effect == resource.Delete || ex.As != session.Main:
	case op.OnItem() && len(found.Items) == 1 && !found.Many:
		l.readItem(op, scope, ex, found)
	case op.Effect == resource.Read:
		l.harvest(site{op.Collection, op.Nouns, scope, found.Schema, ex}, found.Items, op.Account && len(scope) == 0 && !found.Many && op.Peer(resource.Create) == nil)
	}
	return nil
}

// site is where in the API some objects were found.
type site struct {
	collection string
	nouns      resource.Nouns
	scope      []Binding
	schema     *schema.Schema
	exchange   *session.Exchange
}

// harvest notes the identity of every item, and keeps a few of them whole.
func (l *Ledger) harvest(at site, items []any, self bool) {
	const itemsRead, itemsKept = 1000, 4
	list := listKey(at.collection, at.scope)
	for _, item := range items[:min(len(items), itemsRead)] {
		if !isScalar(item) && schema.TypeOf(item) != schema.Object {
			continue
		}
		full := l.kept[list] < itemsKept
		attrs := l.attrsIn(item, full)
		key := keyOf(list, attrs, at.nouns)
		// A list may say more of an object than the create that answered with nothing.
		known := l.byKey[key]
		if (known == nil || known.Maker != nil && known.doc == nil) && l.isOwn(at, key, attrs, item) || known != nil {
			continue
		}
		o := &Object{Origin: l.originOf(at, attrs), Collection: at.collection, Nouns: at.nouns, Scope: at.scope, Self: self}
		if o.Origin == Existing {
			l.noteExisting(key, attrs, at.nouns)
		}
		if !full && (o.Origin != Made || l.derived(attrs, at.nouns)) || len(attrs) == 0 {
			continue
		}
		if !full {
			attrs = l.attrsOf(item)
		}
		if o.Origin == Made {
			o.doc, o.tokens = item, l.tokensOf(attrs)
			o.alias = strings.Contains(at.collection, "#") && slices.ContainsFunc(o.tokens, func(token string) bool {
				return slices.ContainsFunc(l.byToken[token], func(owner *Object) bool { return owner != at.scope[len(at.scope)-1].Object })
			})
		}
		l.kept[list]++
		l.add(o, key, attrs)
		o.shared.Store(!l.settled || o.Origin != Made && Anchor(at.scope) == nil)
		l.harvestInside(at, o, item)
	}
}

// harvestInside keeps the objects nested in one, such as the lines of an order.
func (l *Ledger) harvestInside(at site, parent *Object, item any) {
	members, _ := item.(map[string]any)
	if strings.Count(at.collection, "#") > 0 {
		return
	}
	id := identityOf(parent.attrs, parent.Nouns)
	scope := append(slices.Clip(parent.Scope), Binding{Object: parent, Origin: parent.Origin})
	if id != nil {
		scope[len(scope)-1].Values = []any{id.value}
	}
	for _, name := range schema.Names(members) {
		if !schema.TypeOf(members[name]).Has(schema.Object | schema.Array) {
			continue
		}
		s := at.schema.Property(name)
		items, many := members[name].([]any)
		if many {
			s = schema.Flatten(s).Items
		} else {
			items = []any{members[name]}
		}
		if many && len(items) > 0 && isScalar(items[0]) {
			l.noteChoices(name, items)
		}
		if len(items) == 0 || schema.TypeOf(items[0]) != schema.Object || resource.Inlines(name) {
			continue
		}
		nouns := resource.NounsOf(name).With(resource.SchemaNouns(s)...)
		l.harvest(site{at.collection + "#" + name, nouns, scope, s, at.exchange}, items, false)
	}
}

// noteChoices keeps the start of a list of words for [Ledger.Choices].
func (l *Ledger) noteChoices(name string, words []any) {
	nouns := resource.NounsOf(name)
	if len(nouns) == 0 {
		return
	}
	if noun := nouns[len(nouns)-1]; l.choices[noun] == nil {
		l.choices[noun] = words[:min(len(words), samplesKept)]
	}
}

// isOwn reports whether an item is an object that the run knows as its own, and
// if it was listed where it was made, completes what is known of it.
func (l *Ledger) isOwn(at site, key string, attrs []attr, item any) bool {
	id := identityOf(attrs, at.nouns)
	for _, token := range l.tokensOf(attrs) {
		for _, o := range l.byToken[token] {
			known := identityOf(o.attrs, o.Nouns)
			twins := id != nil && known != nil && id.IsID(at.nouns) && known.path == id.path && known.text != id.text
			if twins || o.Nouns.Affinity(at.nouns) == 0 || o.Tie {
				continue
			}
			if o.Collection == at.collection && (known == nil || !known.IsID(o.Nouns)) {
				if l.set(o, l.attrsOf(item)); key != "" {
					l.byKey[key] = o
				}
			}
			return true
		}
	}
	return id != nil && id.IsID(at.nouns) && slices.ContainsFunc(l.byValue[id.text], func(o *Object) bool {
		return o.Origin == Made && !o.Tie && o.Collection != at.collection && len(o.Nouns) > 0 && slices.Contains(at.nouns, o.Nouns[0]) &&
			alike(o.attrs, attrs)
	})
}

func (l *Ledger) tokensOf(attrs []attr) []string {
	var tokens []string
	for _, a := range attrs {
		if token := a.token; token != "" && a.Holder == nil && !slices.Contains(tokens, token) {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// originOf judges an object that the run did not ask for.
func (l *Ledger) originOf(at site, attrs []attr) Origin {
	switch {
	case l.isOld(attrs, at.exchange):
		return Existing
	case slices.ContainsFunc(attrs, func(a attr) bool { return a.Identifies(at.nouns) && a.token != "" }):
		return Made
	case Anchor(at.scope) == nil || l.model.Standalone(at.nouns):
		return Existing
	}
	// An id that other parents list too belongs to something that they share.
	if id := identityOf(attrs, at.nouns); id != nil && id.IsID(at.nouns) && l.isExisting(at.nouns, id.value) {
		return Existing
	}
	return Inner
}

// isOld reports whether an object says that it was created before the run began.
func (l *Ledger) isOld(attrs []attr, ex *session.Exchange) bool {
	// Servers that write local time as UTC are off by up to 14 hours.
	const slack = 15 * time.Hour
	i := slices.IndexFunc(attrs, func(a attr) bool {
		return a.Holder == nil && (strings.HasPrefix(a.Name, "creat") || a.Name == "datecreated") && a.token == ""
	})
	if i < 0 || slices.ContainsFunc(attrs, func(a attr) bool { return a.Holder == nil && a.token != "" }) {
		return false
	}
	created, err := time.Parse(time.RFC3339, attrs[i].text)
	now, clockErr := http.ParseTime(ex.Header.Get("Date"))
	return err == nil && clockErr == nil && created.Year() > 1970 && now.Sub(created) > time.Since(l.started)+slack
}

func (l *Ledger) noteExisting(key string, attrs []attr, nouns resource.Nouns) {
	if _, ok := l.listed[key]; !ok && key != "" {
		l.listed[key] = time.Now()
	}
	for _, a := range attrs {
		if a.Identifies(nouns) {
			for _, noun := range nouns {
				if id := (identity{noun, strings.ToLower(a.text)}); l.existing[id].IsZero() {
					l.existing[id] = time.Now()
				}
			}
		}
	}
}

func (l *Ledger) isExisting(nouns resource.Nouns, value any) bool {
	return l.existedAt(time.Now(), nouns, value)
}

func (l *Ledger) existedAt(moment time.Time, nouns resource.Nouns, value any) bool {
	spelt := strings.ToLower(wire.Text(value))
	return slices.ContainsFunc(nouns, func(noun string) bool {
		seen, ok := l.existing[identity{noun, spelt}]
		return ok && !seen.After(moment)
	})
}

// readItem learns from an answer about the one object that the path names.
func (l *Ledger) readItem(op *resource.Op, scope []Binding, ex *session.Exchange, found Contents) {
	target, item := scope[len(scope)-1], found.Items[0]
	at := site{op.Collection, op.Nouns, scope[:len(scope)-1], found.Schema, ex}
	o := target.Object
	if o == nil || schema.TypeOf(item) != schema.Object {
		if op.Effect == resource.Read && schema.TypeOf(item) == schema.Object {
			l.harvest(at, found.Items, false)
		}
		return
	}
	attrs := l.attrsOf(item)
	if o.Origin == Made && !l.confirm(target, attrs) {
		return
	}
	if o.Collection == op.Collection || slices.Contains(op.Target().Makers, o.Maker) && !op.Target().Link {
		l.set(o, attrs)
		if o.Origin == Made {
			o.doc = item
		}
		l.harvestInside(at, o, item)
	}
}

// alike reports whether most of the attributes that two objects both have agree.
func alike(a, b []attr) bool {
	common, equal := 0, 0
	for _, x := range a {
		if i := slices.IndexFunc(b, func(y attr) bool { return y.path == x.path }); i >= 0 {
			common++
			if x.text == b[i].text {
				equal++
			}
		}
	}
	return common >= 2 && 4*equal >= 3*common
}
