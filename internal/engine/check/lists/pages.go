package lists

import (
	"context"
	"fmt"
	"slices"

	"assay/internal/engine/probe"
	"assay/result"
)

// checkPages walks the list in short pages, and in a few long ones that reach its end with one that is not full.
func (l *list) checkPages(ctx context.Context) {
	queries := []query{nil}
	if l.size != nil {
		long := len(l.whole.rows)/3 + 1
		for len(l.whole.rows)%long == 0 {
			long++
		}
		if queries = []query{l.sized(nil, small)}; long != small {
			queries = append(queries, l.sized(nil, long))
		}
	}
	for _, by := range l.pagers {
		for _, q := range queries {
			l.checkWalk(ctx, q, by)
		}
	}
}

// checkWalk judges pages that depart from the whole list only if they do so twice in three walks.
// An item that comes and goes during a walk shifts its pages and leaves the whole list as it was.
func (l *list) checkWalk(ctx context.Context, q query, by pager) {
	p := l.probe("pages by " + by.name)
	for i := range 3 {
		r := l.walk(ctx, q, by)
		paged := l.ids(page{rows: rowsOf(r.pages)})
		if agrees := slices.Equal(paged, probe.First(l.ids(l.whole), len(paged))); agrees == (i == 0) {
			l.judgePages(ctx, p, l.whole, r)
			return
		}
	}
	l.Doubt(p, "the pages departed from the whole list in one walk of three")
}

// reading is the first few pages of a list.
type reading struct {
	by    pager
	pages []page
	// ended is set if the list ended with them.
	ended bool
}

func (l *list) walk(ctx context.Context, q query, by pager) reading {
	const most = 5
	r := reading{by: by}
	for len(r.pages) < most {
		current := l.read(ctx, q)
		if !current.OK() {
			return r
		}
		// Some lists answer a page beyond the end with the last one, or the first.
		isOld := slices.ContainsFunc(r.pages, func(p page) bool { return slices.Equal(l.ids(p), l.ids(current)) })
		if len(current.rows) == 0 || isOld {
			r.ended = !isOld
			return r
		}
		r.pages = append(r.pages, current)
		if q = by.next(q, r.pages); q == nil {
			r.ended = true
			return r
		}
	}
	return r
}

func rowsOf(pages []page) (rows []row) {
	for _, p := range pages {
		rows = append(rows, p.rows...)
	}
	return rows
}

// upTo returns a failure that shows on the i-th page, with the pages before it. A test can repeat it unless its cursor is one that it cannot follow.
func (r reading) upTo(i int, kind probe.Kind, part string, want *result.Want) probe.Failure {
	f := probe.Failure{Kind: kind, Part: part, Trial: r.pages[i].Trial}
	for _, p := range r.pages[:i] {
		f.Reads = append(f.Reads, p.Trial)
	}
	if want != nil && !r.by.opaque {
		f.Want, want.Cursor = want, r.by.cursor
	}
	return f
}

// judgePages holds some pages against one long page of the same list.
func (l *list) judgePages(ctx context.Context, p *probe.Probe, long page, r reading) {
	all, paged := l.ids(long), l.ids(page{rows: rowsOf(r.pages)})
	// departure is the first place at which the pages have another item than the long one.
	departure := 0
	for departure < min(len(all), len(paged)) && all[departure] == paged[departure] {
		departure++
	}
	failure := func(kind probe.Kind, at int, actual string) {
		f := l.departing(long, r, kind, min(at, departure))
		f.Expected, f.Actual = "each item on one page", actual
		l.fail(ctx, p, f)
	}
	for i, id := range paged {
		if first := slices.Index(paged, id); first < i && (len(all) > i || !l.isComplete(long) || departure < len(all)) {
			failure(pagesOverlap, i, fmt.Sprintf("the same item in places %d and %d of the pages", first+1, i+1))
			return
		}
	}
	missing := slices.IndexFunc(all, func(id string) bool { return !slices.Contains(paged, id) })
	// Pages that keep the long one's order have passed an item if they show one that comes after it.
	inOrder := slices.IsSortedFunc(probe.First(paged, max(0, len(all)-1)), func(a, b string) int { return rank(all, a) - rank(all, b) })
	isPassed := missing >= 0 && inOrder && missing < len(paged) && rank(all, paged[missing]) == missing+1
	switch total := l.totalOf(long); {
	case len(paged) == 0:
		l.Doubt(p, "the pages could not be read")
	case missing >= 0 && (r.ended || isPassed):
		failure(pagesSkip, missing, fmt.Sprintf("item %d of the whole list on none of the %d pages", missing+1, len(r.pages)))
	case r.ended && l.size == nil && len(paged) < total && len(r.pages) > 1:
		failure(pagesSkip, len(paged), fmt.Sprintf("%d items on all pages, of a total of %d", len(paged), total))
	case len(r.pages) > 1:
		l.Pass(p)
	}
}

// rank is an item's place in a list. One that the list lacks comes after all.
func rank(all []string, id string) int {
	if i := slices.Index(all, id); i >= 0 {
		return i
	}
	return len(all)
}

// departing returns the failure that the pages have another item at some place than a long page has, or none.
func (l *list) departing(long page, r reading, kind probe.Kind, place int) probe.Failure {
	i, at := 0, place
	for ; i < len(r.pages)-1 && at >= len(r.pages[i].rows); i++ {
		at -= len(r.pages[i].rows)
	}
	var want *result.Want
	if at < len(r.pages[i].rows) && place < len(long.rows) {
		want = &result.Want{Status: []string{"2xx"}, Same: map[string]string{r.pages[i].pathOf(at, l.key): long.pathOf(place, l.key)}}
	}
	f := r.upTo(i, kind, r.by.name, want)
	if long.Trial != r.pages[0].Trial {
		f.Reads = slices.Insert(f.Reads, 0, long.Trial)
	}
	return f
}
