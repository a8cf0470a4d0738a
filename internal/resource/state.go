package resource

import (
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/lexicon"
	"assay/internal/schema"
)

// Transition is what an action does to the state of its object.
type Transition struct {
	// States are taken to be in the order of the object's life, in which a definition usually lists them.
	States []string
	// From is the one state that the summary asks for, as "Complete an active task" does. To is the
	// state that the action is named after, or else the next. Each is -1 if nothing tells.
	From, To int
}

// Transition has no states unless the operation is an action on an object that lists them.
func (o *Op) Transition() Transition {
	t := Transition{From: -1, To: -1}
	if o.Effect == Read || len(o.Tail) != 1 || o.Target() == nil || len(o.Target().Makers) == 0 || o.HoldsItems() {
		return t
	}
	properties := schema.Flatten(o.Target().Makers[0].ObjectSchema()).Properties
	at := slices.IndexFunc(properties, func(p schema.Property) bool {
		return lexicon.States.Has(english.Fold(p.Name)) && len(schema.Flatten(p.Schema).Enum) > 0
	})
	if at < 0 {
		return t
	}
	verb, summary := english.Fold(o.Tail[0]), " "+strings.Join(english.Words(o.Summary), " ")+" "
	var asked []int
	for i, value := range schema.Flatten(properties[at].Schema).Enum {
		text, _ := value.(string)
		state := strings.Join(english.Words(text), " ")
		switch t.States = append(t.States, state); {
		case t.To < 0 && (strings.HasPrefix(state, strings.TrimRight(verb, "ey")) || verb == "re"+state):
			t.To = i // as "cancel" leads to "cancelled", and "reopen" to "open"
		case strings.Contains(summary, " "+state+" ") && !strings.Contains(summary, " as "+state) && !strings.Contains(summary, " to "+state):
			asked = append(asked, i)
		}
	}
	if len(asked) == 1 {
		if t.From = asked[0]; t.To < 0 {
			t.To = t.From + 1
		}
	}
	return t
}
