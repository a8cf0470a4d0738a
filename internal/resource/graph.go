package resource

import (
	"net/http"
	"slices"

	"assay/internal/lexicon"
	"assay/internal/schema"
)

// nameSlots adds what a slot's parameters are called to what its kind is.
func (m *Model) nameSlots(op *Op) {
	for _, slot := range op.Slots {
		slot.Nouns = slot.Kind.Nouns.With(slot.Want.Stem...).withRoles()
		if typed := EntityNouns(slot.Params[0].Schema); typed != nil {
			slot.Nouns, slot.Typed = typed, true
		}
		if i := slices.IndexFunc(slot.Nouns, func(noun string) bool { return op.livesElsewhere(slot.Kind, noun) }); i >= 0 && !slot.Typed {
			slot.Link, slot.Nouns = true, Nouns{slot.Nouns[i]}.With(slot.Nouns...)
		}
		if slot.Kind.Lister == nil {
			slot.Kind.Lister = op.nearest(m.byShape[slot.Kind.Collection], Read)
		}
	}
}

// livesElsewhere reports whether the objects called noun have their home at a shorter path than a kind's.
// A path that only leads on to others is no home, where the kind is the same collection under another prefix.
func (o *Op) livesElsewhere(kind *Kind, noun string) bool {
	home := o.model.standalone[noun]
	if home == nil || home.depth() >= kind.depth() {
		return false
	}
	isNamesake := !kind.Nested && !o.Account && slices.Index(kind.Nouns, noun) == 0
	return !isNamesake || slices.ContainsFunc(home.Ops, (*Op).OnItem)
}

// register records the nouns that the API has objects of, and who creates them.
func (m *Model) register(op *Op) {
	for _, slot := range op.Slots {
		for _, noun := range slot.Kind.Nouns {
			m.makers[noun] = slices.Clip(m.makers[noun])
		}
	}
	if len(op.Slots) == 0 && len(op.Nouns) > 0 && op.Effect == Read && (cluesOf(op).plural() || op.Method == http.MethodGet && op.listed() != nil) && !lexicon.Singletons.Has(op.Nouns[0]) {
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
		switch {
		case slot.Makers != nil:
		case slot.Link:
			slot.Makers = m.Makers(slot.Nouns[:1])
		case slot.Typed:
			slot.Makers = m.Makers(slot.Nouns)
		default:
			slot.Makers = m.Makers(slot.Nouns)
			slot.Nouns = slot.Nouns.With(m.mentions(slot.Params[len(slot.Params)-1].Description)...)
		}
	}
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
		suppliers = append(suppliers, field.Makers)
	}
	return suppliers
}
