package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"assay/internal/pause"
	"assay/internal/protocol"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/ledger"
	"assay/internal/session/policy"
	"assay/internal/session/watch"
	"assay/result"
)

// Account is what a run has left of its own, and what it has seen happen to existing data.
type Account struct {
	left    []result.Leftover
	changed []result.Change
	watch   *result.Watch
}

// Enter puts the account in the record of its run.
func (a Account) Enter(run *result.Run) {
	run.LeftBehind, run.ChangedExisting, run.Watch = a.left, a.changed, a.watch
}

// CleanUp deletes what the run made, and accounts for what remains.
func (x *Explorer) CleanUp(ctx context.Context) (a Account) {
	failures := map[*ledger.Object]error{}
	x.deleteAll(ctx, failures)
	var seen watch.Report
	if x.Watch != nil {
		known := x.Ledger.Remaining()
		seen = x.Watch.Finish(ctx, x.Session)
		// Its reads may show the ledger objects that the run made on the side.
		if before := x.Ledger.Remaining(); len(before) > 0 && !slices.Contains(known, before[len(before)-1]) {
			x.deleteAll(ctx, failures)
			seen.Traces = x.without(seen.Traces, slices.DeleteFunc(before, func(o *ledger.Object) bool { return !o.Gone() }))
		}
	}
	x.lingering.Range(func(o, doubt any) bool {
		failures[o.(*ledger.Object)] = doubt.(error)
		return true
	})
	left := slices.DeleteFunc(x.Ledger.Remaining(), func(o *ledger.Object) bool { return !x.isLeft(ctx, o, failures[o]) })
	for o, failure := range failures {
		if errors.Is(failure, errLingers) || errors.Is(failure, errUnconfirmed) {
			left = append(left, o)
		}
	}
	slices.SortFunc(left, func(a, b *ledger.Object) int { return a.Number - b.Number })
	for _, o := range left {
		reason := cmp.Or(failures[o], errors.New("the run ended before it could be deleted"))
		if o.Maker != nil && o.Birth.Err != nil && o.Proof() == ledger.Unproven {
			reason = errors.New("its create got no answer, and no read shows it yet")
		}
		if errors.Is(reason, errNoDelete) || o.Gone() {
			x.unjournal(ctx, undoID(o))
		}
		if errors.Is(reason, errNoDelete) && o.Maker != nil && slices.ContainsFunc(o.Maker.Undoers(), x.isExcluded) {
			reason = errors.New("its delete is excluded")
		}
		a.left = append(a.left, result.Leftover{Operation: x.makerOf(o).Name(), Object: x.describe(o), Reason: reason.Error()})
	}
	for _, trace := range folded(x.without(seen.Traces, left)) {
		object := x.Session.Redactor().Text(trace.Object)
		a.left = append(a.left, result.Leftover{Operation: trace.Operation, Object: object, Reason: "it came about on the side, and a list still shows it"})
	}
	a.changed, a.watch = seen.Changes, seen.Coverage
	return a
}

// isLeft reports whether an object that was not deleted may still be there. It forgets one that is not.
func (x *Explorer) isLeft(ctx context.Context, o *ledger.Object, failure error) bool {
	left := true
	switch {
	case o.Orphaned(), o.Tie && slices.ContainsFunc(o.Uses, (*ledger.Object).Gone):
		left = false
	case o.Maker == nil:
		left = x.Ledger.Stray(o) && x.makerOf(o) != nil
	case o.Proof() == ledger.Unproven && o.Birth.Err == nil && failure != nil:
		// A request that answers with no id, and that a whole list does not show, has stored nothing,
		// unless it sent nothing to be known by.
		claimed := slices.ContainsFunc(o.Attrs(), func(a ledger.Attr) bool {
			return a.Declared || a.IsID(o.Nouns) || a.Key && a.Token == "" && x.Model.IsKey(o.Collection, a.Name)
		})
		left = claimed || len(o.Attrs()) == 0 || policy.TicketOf(o.Birth).Outcome.Class == protocol.Pending || x.look(ctx, o) != absent
	}
	if !left {
		x.drop(ctx, o)
	}
	return left
}

// makerOf returns the create that an object came from, or is taken to have. It is nil if there is none.
func (x *Explorer) makerOf(o *ledger.Object) *resource.Op {
	if o.Maker != nil {
		return o.Maker
	}
	return cmp.Or(x.filter(x.Model.Ops, func(op *resource.Op, _ *state) bool {
		return op.Effect == resource.Create && op.Collection == o.Collection
	})...)
}

// without drops the traces that are some objects: each accounts for those with its id, or else for one with its token.
func (x *Explorer) without(traces []watch.Trace, objects []*ledger.Object) []watch.Trace {
	for _, o := range objects {
		isID := func(trace watch.Trace) bool {
			return slices.ContainsFunc(o.Attrs(), func(a ledger.Attr) bool { return a.Text == trace.Values[0] && (a.Key || a.IsLabel || a.Declared) })
		}
		tokens := x.Ledger.Tokens(o)
		bears := func(trace watch.Trace) bool {
			return slices.ContainsFunc(trace.Values[1:], func(value string) bool { return slices.Contains(tokens, value) })
		}
		same := func(trace watch.Trace) bool { return isID(trace) && (bears(trace) || len(tokens) == 0) }
		if i := slices.IndexFunc(traces, bears); i >= 0 && !slices.ContainsFunc(traces, same) {
			traces = slices.Delete(traces, i, i+1)
		}
		traces = slices.DeleteFunc(traces, same)
	}
	return traces
}

// awaitLingering gives deletes that take a moment the time to show.
func (x *Explorer) awaitLingering(ctx context.Context) {
	var waiting []*ledger.Object
	x.lingering.Range(func(o, _ any) bool {
		waiting = append(waiting, o.(*ledger.Object))
		return true
	})
	slices.SortFunc(waiting, func(a, b *ledger.Object) int { return a.Number - b.Number })
	for _, wait := range []time.Duration{0, 300 * time.Millisecond, time.Second, 2 * time.Second} {
		if len(waiting) == 0 || wait > 0 && !pause.For(ctx, wait) {
			return
		}
		var settled sync.Map
		Each(ctx, x, waiting, func(o *ledger.Object) {
			removed, final := x.isRemoved(ctx, o)
			if settled.Store(o, removed || final); removed {
				x.drop(ctx, o)
			}
		})
		waiting = slices.DeleteFunc(waiting, func(o *ledger.Object) bool { is, _ := settled.Load(o); return is == true })
	}
}

// isRemoved reports whether there is evidence that a deleted object is gone, and whether waiting could not change that.
func (x *Explorer) isRemoved(ctx context.Context, o *ledger.Object) (removed, final bool) {
	switch x.look(ctx, o) {
	case unseen:
		// With nothing to read, a second delete that finds nothing confirms the first.
		for c := range x.undoings(o, func(Case) *Trial { return nil }) {
			t, _ := x.Send(ctx, c)
			if moved, ok := x.moved(t); ok {
				t, _ = x.Send(ctx, moved)
			}
			return t != nil && t.Class == protocol.NotFound, true
		}
		return false, true
	case shown:
		// A soft delete keeps a record at the object's path, and takes it off the list.
		if read := x.Read(ctx, o); read.OK() && !schema.Equal(read.Object(), x.Ledger.Doc(o)) {
			listed := x.searchFor(ctx, o)
			return listed == absent || listed == elsewhere, true
		}
		return false, false
	}
	return true, true
}

// folded makes one trace of the many in a list that no write went to, such as a log of events.
func folded(traces []watch.Trace) (few []watch.Trace) {
	const many = 25
	counts := map[string]int{}
	for _, trace := range traces {
		counts[trace.Aside]++
	}
	for _, trace := range traces {
		switch n := counts[trace.Aside]; {
		case n == 0:
		case trace.Aside == "" || n <= many:
			few = append(few, trace)
		default:
			trace.Object, counts[trace.Aside] = fmt.Sprintf("%s: %d records with the run's tag", trace.Aside, n), 0
			few = append(few, trace)
		}
	}
	return few
}
