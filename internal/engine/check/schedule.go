package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assay/internal/engine/explore"
)

// step is one round of work, which every operation gets before any gets the next.
type step struct {
	do func(*tester, context.Context)
	// serves lists the categories that learn something from it.
	serves []string
}

// essentials are the steps that find the most for each request. Those that send
// valid requests come first, while the API holds no bad data.
func (s *Suite) essentials() []step {
	return []step{
		{(*tester).sendExtremes, append(namesOf(s.rules), statusCodes, conformance, security)},
		{(*tester).sendStrangers, []string{authentication, authorization}},
		{(*tester).crossUsers, []string{authorization}},
		{(*tester).reconsider, []string{authorization}},
		{(*tester).followThrough, []string{workflow}},
		{(*tester).varyReads, []string{statusCodes, conformance}},
		{(*tester).sendRules, namesOf(s.rules)},
		{(*tester).omitRequired, []string{requiredFields}},
	}
}

// details are the long tail.
func details() []step {
	return []step{
		{(*tester).sendOrigin, []string{security}},
		{(*tester).varyWrites, []string{statusCodes, conformance}},
		{(*tester).crossBounds, []string{boundary, workflow, security}},
		{(*tester).assignReadOnly, []string{security}},
		{(*tester).sendMarkup, []string{security, boundary}},
		{(*tester).walkStates, []string{statusCodes, conformance, workflow}},
		{(*tester).mistype, []string{boundary}},
		{(*tester).sendOddities, []string{boundary}},
		{(*tester).touchEdges, []string{boundary}},
	}
}

// dear is the cost of a request, with its set-up, from which an operation waits
// until the others have had their turn.
const dear = 150 * time.Millisecond

// Run does the checks that send requests of their own, until they are done or ctx ends.
func (s *Suite) Run(ctx context.Context) {
	testers := s.cheapestFirst()
	cheap := len(testers)
	if cheap > 0 {
		limit := max(dear, 4*testers[cheap/2].cost())
		cheap, _ = slices.BinarySearchFunc(testers, limit, func(t *tester, limit time.Duration) int { return cmp.Compare(t.cost(), limit) })
	}
	c := s.newCrew(ctx)
	defer c.dismiss()
	c.each(testers, func(ctx context.Context, t *tester) { t.checkBaseline(ctx) })
	c.each(s.withDoubts(), repeatFailures)
	for _, steps := range [][]step{s.essentials(), details()} {
		for _, group := range [][]*tester{testers[:cheap], testers[cheap:]} {
			for _, step := range steps {
				if s.wants(step.serves...) {
					c.each(group, step.take)
					c.each(s.withDoubts(), repeatFailures)
				}
			}
		}
	}
}

// Confirm repeats the failures that have not been repeated yet.
func (s *Suite) Confirm(ctx context.Context) {
	explore.Each(ctx, s.x, s.withDoubts(), func(t *tester) { repeatFailures(ctx, t) })
}

func (st step) take(ctx context.Context, t *tester) {
	if t.x.Works(t.op) && t.x.Callable(t.op) {
		st.do(t, ctx)
		repeatFailures(ctx, t)
	}
}

func (s *Suite) cheapestFirst() []*tester {
	var testers []*tester
	costs := map[*tester]time.Duration{}
	for _, op := range s.x.Ops() {
		t := s.testers[op]
		// Coarse, so that noise does not change the order from run to run.
		testers, costs[t] = append(testers, t), t.cost()/(dear/3)
	}
	slices.SortStableFunc(testers, func(a, b *tester) int { return cmp.Compare(costs[a], costs[b]) })
	return testers
}

// withDoubts lists the testers that have a failure to repeat or shrink.
func (s *Suite) withDoubts() []*tester {
	owners := s.book.owners()
	var testers []*tester
	for _, op := range s.x.Ops() {
		if t := s.testers[op]; owners[t] {
			testers = append(testers, t)
		}
	}
	return testers
}

func repeatFailures(ctx context.Context, t *tester) {
	for !t.x.Stopped(ctx) {
		chore := t.book.nextChore(t)
		if chore == nil {
			return
		}
		chore(ctx)
	}
}
