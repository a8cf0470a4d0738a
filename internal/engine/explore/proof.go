package explore

import (
	"context"
	"errors"
	"slices"

	"assay/internal/catalog"
	"assay/internal/pause"
	"assay/internal/protocol"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/ledger"
	"assay/internal/session/wire"
)

// sight is what looking for an object has shown.
type sight int

const (
	unseen sight = iota // no read can tell
	shown
	absent
	// elsewhere is for an object that a list which may go on does not show.
	elsewhere
)

// shownAt is the note on an object that holds how many requests had been sent when a read last showed it.
type shownAt struct{}

// look reads an object at its own path or, failing that, in its list. The ledger takes its proof from the answer.
func (x *Explorer) look(ctx context.Context, o *ledger.Object) sight {
	if o.Maker == nil {
		return unseen
	}
	read := x.Read(ctx, o)
	if read.OK() {
		return shown
	}
	// A read that finds nothing counts only at an address that is known to be right.
	if read != nil && read.Class == protocol.NotFound {
		address := read.Scope[len(read.Scope)-1]
		if address.Via == x.Ledger.Route(read.Op.Target(), o).Proven && (o.Proof() != ledger.Unproven || x.Ledger.Unique(address.Last())) {
			return absent
		}
	}
	if parent := ledger.Anchor(o.Scope); o.Maker.GraphQL != nil && parent != nil {
		return x.lookWithin(ctx, parent.Object, o)
	}
	return x.searchFor(ctx, o)
}

// lookWithin looks for an object that no query has for itself among the fields of its parent.
func (x *Explorer) lookWithin(ctx context.Context, parent, o *ledger.Object) sight {
	read, id := x.Read(ctx, parent), o.Identity()
	if !read.OK() || id == nil {
		return unseen
	}
	seen := unseen
	members, _ := read.Object().(map[string]any)
	for name, value := range members {
		items, isList := value.([]any)
		if !isList || resource.EntityNouns(schema.Flatten(read.Schema.Property(name)).Items).Affinity(o.Nouns) == 0 {
			continue
		}
		seen = absent
		for _, item := range items {
			if key, _ := schema.Get(item, id.Path); wire.Text(key) == id.Text && o.Proof() != ledger.Unproven {
				return shown
			}
		}
	}
	return seen
}

func (x *Explorer) searchFor(ctx context.Context, o *ledger.Object) sight {
	return x.search(ctx, o.Maker, Case{Input: o.Birth.Input, Scope: o.Scope, Held: o.Family(), As: o.Owner()}, o)
}

// search reads the list that a create adds to, until that shows an object, which may be nil.
// It first asks for the name that was sent, since one page need not hold all.
func (x *Explorer) search(ctx context.Context, create *resource.Op, sent Case, o *ledger.Object) sight {
	list, seen := create.Lister(), unseen
	if list == nil {
		return unseen
	}
	variants := []Variant{{}}
	for _, f := range list.Fields(nil, 0) {
		if name, _ := schema.Get(sent.Input.Body, f.Path); f.In == catalog.InQuery && x.Ledger.Tagged(name) {
			variants = []Variant{Setting(f, name), {}}
		}
	}
	sent.Purpose = nil
	for _, v := range variants {
		pages, last := 0, 0
		for page := range x.Pages(ctx, list, sent, v) {
			if slices.Contains(page.Shown, o) {
				return shown
			}
			if pages++; page.Many || len(page.Objects) == 0 {
				seen = elsewhere
			}
			// A page that is shorter than the one before is the last.
			if o != nil && v.apply == nil && !page.More && (pages > 1 && len(page.Objects) < last || len(page.Objects) < 5 || x.Ledger.SeenAll(o) && len(page.Objects)%5 != 0) && seen != unseen {
				return absent
			}
			last = len(page.Objects)
		}
	}
	return seen
}

// prove looks for a new object, for a moment if need be, so that writes may name it.
func (x *Explorer) prove(ctx context.Context, made *Trial, o *ledger.Object) {
	s := x.states[made.Op]
	s.mu.Lock()
	patient := !s.unreadable && !made.Altered && made.OK() && !o.Tie
	s.mu.Unlock()
	seen := x.look(ctx, o)
	// A user may be let to make what they may not see.
	if seen != shown && x.Seize(ctx, o, x.heirs(o)...) {
		seen = shown
	}
	for _, wait := range patience() {
		if seen == shown || seen == unseen || !patient || !pause.For(ctx, wait) {
			break
		}
		seen = x.look(ctx, o)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if made.As != session.Main {
		return
	}
	if !made.Altered && made.OK() && ctx.Err() == nil {
		s.unreadable = seen != shown
	}
	if o.Proof() != ledger.Unproven || goesByName(o) {
		s.proven++
	} else if made.OK() && !o.Tie && !o.Gone() {
		s.unproven++
	}
}

// goesByName reports whether a delete may find an object by a name that only the run could have given it.
func goesByName(o *ledger.Object) bool {
	return slices.ContainsFunc(o.Maker.Undoers(), func(op *resource.Op) bool { return !op.OnItem() || !op.Target().Want.Opaque }) &&
		slices.ContainsFunc(o.Attrs(), func(a ledger.Attr) bool { return a.Token != "" && (a.Key || a.IsLabel) })
}

// isDoubtful reports whether an object needs a fresh proof before it is deleted: it
// has none, or its id may have passed to another object, as when a database is reloaded.
func (x *Explorer) isDoubtful(o *ledger.Object) bool {
	id := o.Identity()
	return o.Proof() == ledger.Unproven || o.Proof() != ledger.Chosen && !o.Tie && (id == nil || id.Token == "" && !ledger.IsOpaque(id.Text))
}

// reprove reads the objects that a delete names, unless a read has only just shown them.
func (x *Explorer) reprove(ctx context.Context, c Case) error {
	if c.Op.Effect != resource.Delete || x.Policy.Free(c.Op) {
		return nil
	}
	named := x.Ledger.Subjects(c.Op, c.Scope, c.Input)
	if c.Op.OnItem() {
		named = x.Ledger.Resolve(c.Op, c.Input)[len(c.Op.Slots)-1:]
	}
	for _, b := range named {
		if b.Object == nil || b.Origin != ledger.Made || x.Ledger.Unique(b.Last()) || !x.isDoubtful(b.Object) || x.isJustShown(b.Object) {
			continue
		}
		if seen := x.look(ctx, b.Object); seen == elsewhere || seen == unseen && b.Object.Proof() >= ledger.Added && b.Object.Maker != nil {
			return errUnproven
		}
	}
	return nil
}

func (x *Explorer) isJustShown(o *ledger.Object) bool {
	at, ok := o.Notes.Load(shownAt{})
	return ok && x.Session.Requests()-at.(int) < x.Workers
}

var (
	errLingers     = errors.New("its delete was accepted, and a read still shows it")
	errUnconfirmed = errors.New("its delete was accepted, and no read can confirm that it is gone")
)

// deletedBy is the note on an object that holds the requests up to its delete, which are the set-up of any later read.
type deletedBy struct{}

// confirm sees that a deleted object is gone. What is under an object of the run goes with that.
func (x *Explorer) confirm(ctx context.Context, deleted *Trial, o *ledger.Object) {
	o.Notes.Store(deletedBy{}, append(slices.Clip(deleted.Setup), deleted))
	doubt := errUnconfirmed
	if ledger.Anchor(o.Scope) == nil && !o.Tie && o.Maker != nil {
		switch x.look(ctx, o) {
		case shown:
			doubt = errLingers
			fallthrough
		case unseen:
			o.Pin()
			x.lingering.Store(o, doubt)
			return
		default:
		}
	}
	x.drop(ctx, o)
}
