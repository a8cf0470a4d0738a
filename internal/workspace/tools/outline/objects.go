package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/schema"
)

// An object is what a step of a draft makes or, if nothing can make one, finds in a list.
type object struct {
	// source is the operation of that step, and step its id.
	source  *resource.Op
	step    string
	parents []*object
	// name is the value in its path, if the client chooses that.
	name    any
	deleted bool
	// outlined is set once a step of the outline has made it, or has had it in its path.
	outlined bool
	// state is the place of its state among those of its kind: see [resource.Transition].
	state int
}

func (o *object) gone() bool { return o.deleted || slices.ContainsFunc(o.parents, (*object).gone) }

// suspect reports whether the outline has had a hand in an object, which may then be why a request is refused.
func (o *object) suspect() bool {
	return o.outlined || slices.ContainsFunc(o.parents, (*object).suspect)
}

// confined reports whether an operation can be called with no write to an object that was there before.
func confined(op *resource.Op) bool {
	switch subject := op.Subject(); {
	case op.Effect == resource.Read:
		return true
	case op.EndsSession, subject != nil && len(subject.Makers) == 0:
		return false
	case op.Target() != nil:
		return len(op.Target().Makers) > 0
	}
	return op.Effect == resource.Create || op.Subject() != nil
}

// latest returns the newest object from one of some operations, or nil.
func (w *writer) latest(sources []*resource.Op, evenGone bool) *object {
	for _, o := range slices.Backward(w.objects) {
		if slices.Contains(sources, o.source) && (evenGone || !o.gone()) {
			return o
		}
	}
	return nil
}

// obtain returns the newest object from one of some operations, and adds a step for one if there is none.
func (w *writer) obtain(sources []*resource.Op, evenGone bool) *object {
	if o := w.latest(sources, evenGone); o != nil {
		return o
	}
	easiest := slices.MinFunc(sources, func(a, b *resource.Op) int { return cmp.Compare(a.Level, b.Level) })
	// The words that the outline gave this operation may be what makes it work.
	return w.succeed("setup", easiest, w.worked[easiest].without(func(f *resource.Field, value any) bool {
		_, isText := value.(string)
		return !isText || isName(f) || w.rule.names(f, value)
	}))
}

// path returns an object for each slot of an operation. The innermost decides, since it has its own parents.
func (w *writer) path(op *resource.Op, evenGone bool) []*object {
	on := make([]*object, len(op.Slots))
	for i, slot := range slices.Backward(op.Slots) {
		switch {
		case on[i] != nil:
			continue
		case op.Names && !op.Link && slot == op.Target():
			on[i] = cmp.Or(w.latest(slot.Makers, false), &object{name: w.token()})
			if p := slot.Params[len(slot.Params)-1]; !schema.Valid(p.Schema, w.token(), schema.Request) {
				w.fail("no %s is sure to be free, so %s could replace an object", p.Name, op.Name())
			}
		case len(slot.Makers) > 0:
			on[i] = w.obtain(slot.Makers, evenGone)
		case op.Effect == resource.Read && slot.Kind.Lister != nil:
			on[i] = w.obtain([]*resource.Op{slot.Kind.Lister}, false)
		default:
			w.fail("no operation makes the %s of %s", slot.Params[0].Name, op.Name())
			on[i] = &object{}
		}
		for j, parent := range on[i].parents {
			if j < i && on[i].source.Slots[j].Kind == op.Slots[j].Kind {
				on[j] = parent
			}
		}
	}
	return on
}

// note records what a successful request does to its target, and the object that it makes or lists.
func (w *writer) note(r request, made *object) *object {
	switch op := r.op; {
	case op.Effect == resource.Delete && op.OnItem() && !op.Target().Link:
		r.target().deleted = true
	case op.Effect == resource.Create && op.Names && !op.Link:
		made.name, made.parents = r.target().name, r.on[:len(r.on)-1]
	case op.Transition().To >= 0:
		r.target().state = op.Transition().To
	}
	w.objects = append(w.objects, made)
	return made
}

func (r request) target() *object { return r.on[len(r.on)-1] }

// misplaced reports whether a request's object is in another state than its action asks for.
func (r request) misplaced() bool {
	from := r.op.Transition().From
	return from >= 0 && from != r.target().state
}

// ready adds the actions that take a request's object on to the state that it asks for.
func (w *writer) ready(r request) {
	for wanted := r.op.Transition().From; wanted >= 0 && r.target().state < wanted; {
		now, ops := r.target().state, r.op.Target().Kind.Ops
		i := slices.IndexFunc(ops, func(op *resource.Op) bool {
			t := op.Transition()
			return op.Effect != resource.Delete && now < t.To && t.To <= wanted && (t.From == now || t.From < 0 && t.To == now+1)
		})
		if i < 0 {
			return
		}
		w.add("setup", request{op: ops[i], on: r.on})
	}
}

// sources returns the operations that give objects for a field: its makers, or else
// the list of a kind that nobody creates. It is empty if the field names no object.
func (w *writer) sources(op *resource.Op, f *resource.Field) []*resource.Op {
	if !f.Refers() || !f.Named || len(f.Schema.Enum) > 0 || f.Schema.Kind().Has(schema.Array|schema.Object|schema.Boolean) {
		return nil
	}
	if len(f.Makers) > 0 || op.Part(&f.Ref) == resource.Target {
		return f.Makers
	}
	return slices.DeleteFunc(slices.Clone(w.API.Ops), func(list *resource.Op) bool {
		return list.Effect != resource.Read || len(list.Slots) > 0 || list.Nouns.Affinity(f.Nouns) == 0
	})
}

// makes reports whether a field names an object that the scenario has to make.
func (w *writer) makes(op *resource.Op, f *resource.Field) bool {
	return len(f.Makers) > 0 && len(w.sources(op, f)) > 0
}

// handle refers to the value of an object that a parameter or field wants.
func (w *writer) handle(o *object, want resource.Want, s *schema.Schema) any {
	if o.name != nil || o.source == nil {
		return o.name
	}
	f, ok := o.source.Gives(want)
	if !ok {
		w.fail("%s does not answer with the object that it makes, or not with its %s", o.source.Name(), want.Name)
	}
	path := strings.ReplaceAll(strings.ReplaceAll("."+f.Path, ".[", "["), "[]", "[0]")
	if s.Kind() == schema.String && f.Schema.Kind() == schema.Integer {
		path += " | text"
	}
	return fmt.Sprintf("${%s.json%s}", o.step, path)
}
