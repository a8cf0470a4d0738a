package check

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine/explore"
	"assay/internal/resource"
	"assay/internal/session/ledger"
)

// tester checks one operation.
type tester struct {
	*Suite
	op *resource.Op
	rules []*rule

	// fastest is the time of its quickest success.
	fastest atomic.Int64
	// servesPages is set once it has answered with HTML, and readable once an object that it made has been read.
	servesPages, readable atomic.Bool
	// writeOnly names the properties that its answers must not have, and clues
	// what an answer that leaks would hold.
	writeOnly, clues func() []string
	// paced is set if the operation is rate-limited and goes at its own pace.
	paced   atomic.Bool
	pace    sync.Once
	stalled chan struct{}
	// idle is closed when the latest work given to the tester is done.
	idle chan struct{}

	// The rest belongs to whoever does that work.

	// stand is a valid case whose objects the probes act on, until one uses them up.
	stand *explore.Case
	// controls holds, by variant, the valid requests that were tried. One that failed is nil.
	controls map[string]*control
	// tried holds the names of the bad inputs that were sent.
	tried map[string]bool
	// accepted counts the bad writes of each kind that got through.
	accepted map[kind]int
	// refused holds the bad creates that have not yet been looked for.
	refused []refusal
	gate gate
	// suspect is set if the other user got through, with no evidence that they should not.
	suspect bool
}

func newTester(s *Suite, op *resource.Op) *tester {
	t := &tester{
		Suite: s, op: op, stalled: make(chan struct{}, 1), idle: make(chan struct{}),
		controls: map[string]*control{}, tried: map[string]bool{}, accepted: map[kind]int{},
	}
	t.writeOnly, t.clues = sync.OnceValue(t.writeOnlyNames), sync.OnceValue(t.secretClues)
	close(t.idle)
	return t
}

func (t *tester) reads() bool   { return t.op.Effect == resource.Read }
func (t *tester) creates() bool { return t.op.Effect == resource.Create }

// learn notes what an answer shows of the operation's ways.
func (t *tester) learn(trial *explore.Trial) {
	if trial.OK() && isPage(trial) {
		t.servesPages.Store(true)
	}
	if o := trial.Target(); trial.OK() && t.reads() && t.op.OnItem() && o != nil && o.Maker != nil {
		if maker := t.testers[t.x.Model.Op(o.Maker.Op)]; maker != nil {
			maker.readable.Store(true)
		}
	}
	if took, best := int64(trial.Exchange.Duration), t.fastest.Load(); trial.OK() && (best == 0 || took < best) {
		t.fastest.Store(took)
	}
	if !t.x.Session.PausedUntil(t.op.Operation, trial.As).IsZero() {
		t.pace.Do(func() { t.paced.Store(t.limited.Add(1) <= maxLimited) })
	}
	if t.paced.Load() {
		t.stall()
	}
}

// cost foresees the time of one request, with the making of what it acts on.
func (t *tester) cost() time.Duration {
	var setUp int64
	if target := t.op.Target(); target != nil && !t.reads() && !t.creates() {
		for _, maker := range target.Makers {
			if m := t.testers[maker]; m != nil && setUp == 0 {
				setUp = m.fastest.Load()
			}
		}
	}
	return time.Duration(t.fastest.Load() + setUp)
}

// build makes a valid request on the stand's objects, which it sets up if need be.
func (t *tester) build(ctx context.Context, v explore.Variant) (explore.Case, error) {
	if t.stand == nil {
		c, err := t.x.Prepare(ctx, t.op, explore.Wish{Fresh: !t.reads() && !t.creates()})
		if err != nil {
			t.discard(ctx, c.Held)
			return c, err
		}
		t.stand = &c
	}
	return t.x.Rebuild(ctx, *t.stand, explore.Wish{Variant: v})
}

// settle deletes what a probe made, and gives up the stand if the probe may have
// left its objects unfit for another.
func (t *tester) settle(ctx context.Context, trial *explore.Trial, p *probe) {
	t.discard(ctx, trial.Made)
	repeatable := t.op.Effect == resource.Update && !t.op.Disrupts && !p.rough && len(trial.Setup) == 0
	if !t.reads() && (trial.OK() && !repeatable || crashed(trial)) {
		t.clear(ctx)
	}
}

// clear deletes the stand's objects, so that the next probe gets new ones.
func (t *tester) clear(ctx context.Context) {
	if t.stand != nil {
		t.discard(ctx, t.stand.Held)
		t.stand = nil
	}
}

// discard deletes the caller's own objects now, so that lists stay short and
// quotas free. What cannot be deleted is left to the clean-up.
func (s *Suite) discard(ctx context.Context, objects []*ledger.Object) {
	for _, o := range slices.SortedFunc(slices.Values(objects), func(a, b *ledger.Object) int { return cmp.Compare(b.Number, a.Number) }) {
		if o.Maker != nil && !o.Shared() && !o.Gone() {
			_ = s.x.Delete(ctx, o)
		}
	}
}

// control is a valid request that succeeded. A probe differs from it in one thing.
type control struct {
	// variant builds more of the same.
	variant explore.Variant
	input   catalog.Input
	// answer is the object that a write was answered with.
	answer any
}

// control sends a variant, once, and returns nil if the API cannot be brought to accept it.
func (t *tester) control(ctx context.Context, v explore.Variant) *control {
	found, tried := t.controls[v.Name]
	if tried {
		return found
	}
	p := t.valid(v)
	keep := func(ctx context.Context, trial *explore.Trial) {
		t.judgeValid(ctx, trial, p)
		if trial.OK() && found == nil {
			found = &control{variant: explore.Like(trial.Case), input: trial.Input}
			if !t.reads() {
				found.answer = trial.Object()
			}
		}
	}
	first := *p
	first.judge = keep
	if trial := t.try(ctx, &first); trial != nil && trial.Status/100 == 4 && !trial.Exchange.Refused() {
		// The stand may be what is wrong, or a value that the explorer can repair.
		t.clear(ctx)
		if trial, _ = t.x.Achieve(ctx, t.op, explore.Wish{Variant: v, Fresh: !t.reads() && !t.creates()}); trial != nil {
			keep(ctx, trial)
			t.discard(ctx, slices.Concat(trial.Made, trial.Held))
		}
	}
	t.controls[v.Name] = found
	return found
}

// full returns the control with the most optional fields, or nil. If the API
// turns down all of them together, it has those that it takes one by one.
func (t *tester) full(ctx context.Context) *control {
	const most = 16
	if !t.hasOptions() {
		return nil
	}
	if full := t.control(ctx, explore.Full()); full != nil || t.leavesTraces() {
		return full
	}
	var taken explore.Variant
	for _, option := range first(t.options(), most) {
		if t.control(ctx, option) != nil {
			taken = taken.And(option)
		}
	}
	taken.Name, taken.Field = "most options", nil
	return t.control(ctx, taken)
}

// leavesTraces reports whether each success leaves an object that nothing can delete.
func (t *tester) leavesTraces() bool {
	return t.creates() && !slices.ContainsFunc(t.x.Model.Undoers(t.op), t.x.Callable) &&
		!slices.ContainsFunc(t.op.Slots, func(s *resource.Slot) bool { return slices.ContainsFunc(s.Makers, t.x.Works) })
}

