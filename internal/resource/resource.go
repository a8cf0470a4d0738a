// Package resource works out what a catalog leaves unsaid: which objects an API
// has, what each operation does to them, and which values name them. It infers
// from methods, path nesting, names, descriptions, schemas and links, and it
// sends nothing.
package resource

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/schema"
)

// Model is the inferred structure of one API. It is safe for concurrent use.
type Model struct {
	Catalog *catalog.Catalog
	// Ops are in the order of the definition.
	Ops []*Op

	byOperation  map[*catalog.Operation]*Op
	byShape      map[string][]*Op
	byCollection map[string][]*Op
	kinds        map[string]*Kind
	// keys holds, for each collection, the folded names that paths address its objects by.
	keys map[string][]string
	// collections holds the shapes of the paths whose items can be read, replaced or deleted.
	collections map[string]bool
	// standalone holds, for each noun, the kind with the shortest path that has no parent in it.
	standalone map[string]*Kind
	// makers holds the creates of each noun. A noun that the API has objects
	// of but cannot create is present with none.
	makers map[string][]*Op
}

// Op is an operation and what is inferred about it.
type Op struct {
	*catalog.Operation
	Effect Effect
	// Slots are the objects that the path names, outermost first.
	Slots []*Slot
	// Tail holds the literal segments after the last slot.
	Tail []string
	// Collection is the shape of the path that the objects in its answers live under.
	Collection string
	// Nouns say what those objects are called.
	Nouns Nouns
	// Names is set when the client chooses the name in the last slot, so that
	// the operation creates if the name is free.
	Names bool
	// Link is set when it creates no object, only the tie that its last slot stands for.
	Link bool
	// Account is set when the path is rooted at the caller's own account.
	Account bool
	// EndsSession is set for a logout, a password change, a shutdown and the like.
	EndsSession bool
	// Governs is set when its objects are rules that bind every caller, as a quota is.
	Governs bool
	// Displaces is set when a write gives its target a place that another object had, as make-default does.
	Displaces bool
	// Disrupts is set when success may leave the target unfit for other operations.
	Disrupts bool
	// Needs lists the operations that supply its values, and Level how many
	// operations deep that chain is.
	Needs []*Op
	Level int

	model  *Model
	shape  string
	fields memo[Place, *Field]
	lists  memo[fieldList, []*Field]

	// fed holds the fields that links fill.
	fed map[Place]source
	// These are worked out on first use.
	subject          func() *Field
	undoers, getters func() []*Op
	answer           func() *schema.Schema
}

// Slot is a run of path parameters that together name one object, such as
// {owner}/{repo}.
type Slot struct {
	Params []*catalog.Param
	Kind   *Kind
	// Nouns adds what the parameters' names and descriptions say to the kind's.
	Nouns Nouns
	// Makers are the operations that create objects which fit.
	Makers []*Op
	// Link is set when the objects have a shorter path of their own, so that
	// this one only ties them to its parents.
	Link bool

	wants []Want
}

// Want describes the value that the slot's i-th parameter asks for.
func (s *Slot) Want(i int) Want { return s.wants[i] }

// HasOwnMaker reports whether objects are created right in the slot's collection.
func (s *Slot) HasOwnMaker() bool {
	return len(s.Makers) > 0 && s.Makers[0].Collection == s.Kind.Collection
}

// Keyed reports whether the slot takes an id, which may hold under any parent,
// rather than a name or a word that means something only under this one.
func (s *Slot) Keyed() bool {
	want := s.wants[len(s.wants)-1]
	return idWords.Has(want.handle) || want.opaque && (len(s.Makers) > 0 || s.Kind.Getter != nil)
}

// Repeats reports whether a field of this name says the same as the slot's last
// parameter, as key and variable do of {variable_key}.
func (s *Slot) Repeats(name string) bool {
	want, name := s.wants[len(s.wants)-1], english.Fold(name)
	return name == want.name || name == want.handle || len(want.stem) > 0 && name == want.stem[0]
}

// Borrows reports whether the slot says by its name that it takes the id of an
// object called noun, as /print/{note_id} does, and shows no objects of its own.
func (s *Slot) Borrows(noun string) bool {
	stem := s.wants[len(s.wants)-1].stem
	return len(stem) > 0 && stem[0] == noun && s.Kind.Getter == nil && s.Kind.Lister == nil && !s.HasOwnMaker()
}

// Kind is a sort of object, known by the shape of the path to one.
type Kind struct {
	// Item is such as "/repo/{}/{}/issue/{}", and Collection "/repo/{}/{}/issue".
	Item, Collection string
	Nouns            Nouns
	// Getter reads one object and Lister the collection. Either may be nil.
	Getter, Lister *Op
	// Nested is set when the path has a parent in it.
	Nested bool

	ops, within []*Op
}

// Within returns the operations whose paths begin with an object of the kind.
func (k *Kind) Within() []*Op { return k.within }

// Ops returns the operations that act on objects of the kind, or right under them.
func (k *Kind) Ops() []*Op { return k.ops }

// New infers the model of a catalog.
func New(c *catalog.Catalog) *Model {
	m := &Model{
		Catalog:      c,
		byOperation:  make(map[*catalog.Operation]*Op, len(c.Operations)),
		byShape:      map[string][]*Op{},
		byCollection: map[string][]*Op{},
		kinds:        map[string]*Kind{},
		keys:         map[string][]string{},
		collections:  map[string]bool{},
		standalone:   map[string]*Kind{},
		makers:       map[string][]*Op{},
	}
	written := writtenPaths(c)
	for _, operation := range c.Operations {
		op := &Op{Operation: operation, model: m}
		op.subject, op.answer = sync.OnceValue(op.findSubject), sync.OnceValue(op.findAnswer)
		op.undoers, op.getters = sync.OnceValue(op.findUndoers), sync.OnceValue(op.findGetters)
		m.route(op, written)
		m.Ops = append(m.Ops, op)
		m.byOperation[operation] = op
		m.byShape[op.shape] = append(m.byShape[op.shape], op)
		m.byCollection[op.Collection] = append(m.byCollection[op.Collection], op)
		if target := op.Target(); target != nil {
			target.Kind.ops = append(target.Kind.ops, op)
			op.Slots[0].Kind.within = append(op.Slots[0].Kind.within, op)
		}
	}
	for _, pass := range []func(*Op){m.classify, m.classifyUpsert, m.name, m.nameSlots, m.register, m.supply} {
		for _, op := range m.Ops {
			pass(op)
		}
	}
	m.order()
	return m
}

// Op returns the model of an operation of the catalog.
func (m *Model) Op(operation *catalog.Operation) *Op { return m.byOperation[operation] }

// Makers returns the creates for the first of the nouns that the API has objects of.
func (m *Model) Makers(nouns Nouns) []*Op {
	for _, noun := range nouns {
		if makers := m.makers[noun]; len(makers) > 0 {
			return makers
		}
	}
	return nil
}

// Knows reports whether the API has objects called noun.
func (m *Model) Knows(noun string) bool {
	_, ok := m.makers[noun]
	return ok
}

// Standalone reports whether objects called by one of the nouns have a path of
// their own, with no parent in it.
func (m *Model) Standalone(nouns Nouns) bool {
	return slices.ContainsFunc(nouns, func(noun string) bool { return m.standalone[noun] != nil })
}

// Hosts reports whether objects called by one of the nouns are a home for much
// else, as a server or a tenant is.
func (m *Model) Hosts(nouns Nouns) bool {
	const many = 20
	return slices.ContainsFunc(nouns, func(noun string) bool {
		kind := m.standalone[noun]
		return kind != nil && len(kind.within) > many && 3*len(kind.within) > len(m.Ops)
	})
}

// Lists returns the reads of the collection that an operation writes to.
func (m *Model) Lists(op *Op) []*Op {
	var lists []*Op
	for _, other := range m.byCollection[op.Collection] {
		if other.Effect == Read && !other.OnItem() {
			lists = append(lists, other)
		}
	}
	return lists
}

// Target is the slot of the object that the operation acts on or under, or nil.
func (o *Op) Target() *Slot {
	if len(o.Slots) == 0 {
		return nil
	}
	return o.Slots[len(o.Slots)-1]
}

// OnItem reports whether the path ends in a slot.
func (o *Op) OnItem() bool { return len(o.Slots) > 0 && o.shape == o.Target().Kind.Item }

// ExpectsBody reports whether the method is one that usually has a body.
func (o *Op) ExpectsBody() bool {
	return o.Method == http.MethodPost || o.Method == http.MethodPut || o.Method == http.MethodPatch
}

// TargetNouns are the nouns of the target, if there is one.
func (o *Op) TargetNouns() Nouns {
	if target := o.Target(); target != nil {
		return target.Kind.Nouns
	}
	return nil
}

// HoldsItems reports whether the objects of the operation's collection have paths of their own.
func (o *Op) HoldsItems() bool { return o.model.holdsItems(o.Collection) }

// Near reports whether two operations deal with the same part of the same kind
// of object, as POST and DELETE on ".../{id}/pin" do.
func (o *Op) Near(other *Op) bool {
	a, b := o.shape, other.shape
	if len(a) > len(b) {
		o, a, b = other, b, a
	}
	if len(o.Slots) == 0 || o.OnItem() {
		return a == b
	}
	part, _, _ := strings.Cut(a[len(o.Target().Kind.Item)+1:], "/")
	rest, ok := strings.CutPrefix(b, a[:len(o.Target().Kind.Item)+1+len(part)])
	return ok && (rest == "" || rest[0] == '/')
}

// Peers returns the operations on the same path, itself included.
func (o *Op) Peers() []*Op { return o.model.byShape[o.shape] }

// Peer returns the first operation on the same path with the given effect, or nil.
func (o *Op) Peer(effect Effect) *Op {
	for _, peer := range o.Peers() {
		if peer.Effect == effect && (effect != Read || peer.Method == http.MethodGet) {
			return peer
		}
	}
	return nil
}
