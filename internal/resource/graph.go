package resource

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/schema"
)

// name works out what the objects in an operation's answers are called.
func (m *Model) name(op *Op) {
	if op.OnItem() {
		op.Nouns = op.Target().Kind.Nouns
	}
	for _, literal := range slices.Backward(op.Tail) {
		words := slices.DeleteFunc(subject(literal), func(word string) bool {
			return !m.holdsItems(op.shape) && (readVerbs + createVerbs + updateVerbs + actionVerbs + wipeVerbs).has(word)
		})
		if len(words) > 0 && !isVersion(words[0]) {
			op.Nouns = op.Nouns.With(phrase(words)...)
			break
		}
	}
	op.Nouns = op.Nouns.With(SchemaNouns(principal(op.AnswerSchema(), op.Nouns))...)
	if len(op.Nouns) == 0 && op.Target() != nil {
		op.Nouns = op.Target().Kind.Nouns
	}
	if len(op.Nouns) == 0 && len(op.Tags) > 0 {
		op.Nouns = phrase(schema.Words(op.Tags[0]))
	}
	if op.Method != http.MethodGet || op.Effect != Read {
		return
	}
	if op.OnItem() && op.Target().Kind.Getter == nil {
		kind := op.Target().Kind
		kind.Getter, kind.Nouns = op, op.Nouns
	}
}

func isVersion(word string) bool {
	return word == "api" || len(word) > 1 && word[0] == 'v' && word[1] <= '9'
}

// AnswerSchema is the schema of the operation's first JSON success answer, or nil.
func (o *Op) AnswerSchema() *schema.Schema {
	for _, response := range o.Responses {
		if response.Status[0] == '2' {
			if media := catalog.MatchMedia(response.Content, "application/json"); media != nil {
				return media.Schema
			}
			if len(response.Content) > 0 {
				return response.Content[0].Schema
			}
		}
	}
	return nil
}

// principal looks through lists and envelopes for the schema of the objects in them.
func principal(s *schema.Schema, nouns Nouns) *schema.Schema {
	for range 3 {
		s = schema.Flatten(s)
		inner := s.Items
		if inner == nil && s.Property("id") == nil && s.Property("name") == nil {
			for _, p := range s.Properties {
				if held := schema.Flatten(p.Schema); Wraps(p.Name, nouns) && held.Kind().Has(schema.Array|schema.Object) && !Inlines(p.Name) {
					inner = held
					break
				}
			}
		}
		if inner == nil {
			break
		}
		s = inner
	}
	return s
}

// Wraps reports whether a property of that name holds the objects that an answer
// is about, as "data" or "items" or their own noun does.
func Wraps(property string, nouns Nouns) bool {
	held := phrase(schema.Words(property))
	return len(held) > 0 && envelopes.has(held[0]) || held.Affinity(nouns) > 0
}

// Inlines reports whether a property of that name holds fields of the object
// itself, as "metadata" and "attributes" do.
func Inlines(property string) bool {
	return property == "metadata" || property == "attributes" || property == "meta"
}

// nameSlots adds what a slot's parameters are called to what its kind is.
func (m *Model) nameSlots(op *Op) {
	for _, slot := range op.Slots {
		for _, p := range slot.Params {
			slot.wants = append(slot.wants, WantOf(p.Name, p.Schema))
		}
		param := slot.Params[len(slot.Params)-1]
		stem, _ := split(param.Name)
		slot.Nouns = slot.Kind.Nouns.With(phrase(stem)...).withRoles()
		if i := slices.IndexFunc(slot.Nouns, func(noun string) bool {
			return m.standalone[noun] != nil && m.standalone[noun].depth() < slot.Kind.depth()
		}); i >= 0 {
			slot.Link, slot.Nouns = true, Nouns{slot.Nouns[i]}.With(slot.Nouns...)
		}
		if slot.Kind.Lister == nil {
			for _, lister := range m.byShape[slot.Kind.Collection] {
				if lister.Effect == Read && lister.Method == http.MethodGet {
					slot.Kind.Lister = lister
					break
				}
			}
		}
	}
}

// register records the nouns that the API has objects of, and who creates them.
func (m *Model) register(op *Op) {
	for _, slot := range op.Slots {
		for _, noun := range slot.Kind.Nouns {
			m.makers[noun] = slices.Clip(m.makers[noun])
		}
	}
	if len(op.Slots) == 0 && len(op.Nouns) > 0 && op.Effect == Read && isPlural(wordingOf(op).path) && !singletons.has(op.Nouns[0]) {
		m.makers[op.Nouns[0]] = slices.Clip(m.makers[op.Nouns[0]])
	}
	if op.Effect != Create {
		return
	}
	if op.Link = op.Names && op.Target().Link && !op.hasRequiredBody(); op.Link {
		return
	}
	for _, noun := range op.Nouns {
		// Adding a member to a team makes no user, whatever it answers with.
		if noun == op.Nouns[0] || len(op.Slots) == 0 || !m.Standalone(Nouns{noun}) || m.holdsItems(op.Collection) && noun != "user" {
			m.makers[noun] = append(m.makers[noun], op)
		}
	}
}

func (o *Op) hasRequiredBody() bool {
	media := o.Body.Preferred()
	return media != nil && len(schema.Flatten(media.Schema).Required) > 0
}

// supply finds the makers of each slot, and passes on what links declare.
func (m *Model) supply(op *Op) {
	for _, slot := range op.Slots {
		for _, maker := range slices.Concat(m.byShape[slot.Kind.Collection], m.byShape[slot.Kind.Item]) {
			if maker.Effect == Create && !maker.Link && maker.Collection == slot.Kind.Collection {
				slot.Makers = append(slot.Makers, maker)
			}
		}
		if slot.Makers == nil && slot.Link {
			slot.Makers = m.Makers(slot.Nouns[:1])
		} else if slot.Makers == nil {
			slot.Makers = m.Makers(slot.Nouns)
			slot.Nouns = slot.Nouns.With(m.mentions(slot.Params[len(slot.Params)-1].Description)...)
		}
	}
}

// link makes each operation with a link a supplier of the slots that it feeds.
func (m *Model) link(op *Op) {
	for _, response := range op.Responses {
		for _, link := range response.Links {
			to := m.Op(link.To)
			if to == nil || to == op {
				continue
			}
			to.Needs = append(to.Needs, op)
			if slot := to.Target(); slot != nil && op.Effect == Create && FeedsFromAnswer(link, slot) {
				op.Nouns = op.Nouns.With(slot.Nouns...)
				if !slices.Contains(slot.Makers, op) {
					slot.Makers = append(slices.Clip(slot.Makers), op)
				}
			}
		}
	}
}

// FeedsFromAnswer reports whether a link fills a slot from the answer.
func FeedsFromAnswer(link catalog.Link, slot *Slot) bool {
	return strings.HasPrefix(link.Values[slot.Params[len(slot.Params)-1].Name], "$response.")
}

// order gives each operation its suppliers and its level: parents come first.
func (m *Model) order() {
	for _, op := range m.Ops {
		m.link(op)
	}
	const visiting = -1
	levels := map[*Op]int{}
	var level func(op *Op) int
	level = func(op *Op) int {
		if known, ok := levels[op]; ok {
			return known
		}
		levels[op] = visiting
		op.Needs = slices.DeleteFunc(op.Needs, func(need *Op) bool { return need.Effect != Create && need.Effect != Read })
		for _, alternatives := range m.suppliers(op) {
			var easiest *Op
			for _, supplier := range alternatives {
				if level(supplier) != visiting && (easiest == nil || supplier.Level < easiest.Level) {
					easiest = supplier
				}
			}
			if easiest != nil {
				op.Level = max(op.Level, easiest.Level+1)
				if !slices.Contains(op.Needs, easiest) {
					op.Needs = append(op.Needs, easiest)
				}
			}
		}
		levels[op] = op.Level
		return op.Level
	}
	for _, op := range m.Ops {
		level(op)
	}
}

// suppliers lists, for each value that an operation needs, who could supply it.
func (m *Model) suppliers(op *Op) [][]*Op {
	var suppliers [][]*Op
	for _, slot := range op.Slots {
		switch {
		case op.Names && !op.Link && slot == op.Target():
		case len(slot.Makers) > 0:
			suppliers = append(suppliers, slot.Makers)
		case slot.Kind.Lister != nil:
			suppliers = append(suppliers, []*Op{slot.Kind.Lister})
		}
	}
	for _, field := range op.RequiredReferences() {
		suppliers = append(suppliers, m.Makers(field.Nouns))
	}
	return suppliers
}

// Undoers returns the deletes that may remove what a create makes, the likeliest first.
func (m *Model) Undoers(create *Op) []*Op {
	create.findUndoers.Do(func() { create.undoers = m.undoersOf(create) })
	return create.undoers
}

// UndoersIn is like Undoers, for an object that was only seen in a collection.
func (m *Model) UndoersIn(collection string) []*Op {
	var undoers []*Op
	for _, op := range m.Ops {
		switch {
		case op.Collection != collection:
		case op.Effect == Create:
			return m.Undoers(op)
		case op.Effect == Delete && op.OnItem():
			undoers = append(undoers, op)
		}
	}
	return undoers
}

func (m *Model) undoersOf(create *Op) []*Op {
	var direct, byNoun, bulk []*Op
	for _, op := range m.Ops {
		switch {
		case op.Effect != Delete:
		case op.OnItem() && op.Collection == create.Collection:
			direct = append(direct, op)
		case create.Link:
		case op.OnItem() && !op.Target().Link && slices.Contains(op.Target().Makers, create):
			byNoun = append(byNoun, op)
		case !op.OnItem() && len(op.Slots) <= len(create.Slots) && op.Nouns.Affinity(create.Nouns) > 0 && op.Subject() != nil:
			bulk = append(bulk, op)
		}
	}
	return slices.Concat(direct, byNoun, bulk)
}
