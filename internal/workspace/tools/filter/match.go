package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/english"
	"assay/internal/suggest"
)

// Match returns the operations that text names, in the catalog's order. Commas
// and "and" part alternatives, and the words of one must all fit. Text that
// names nothing in particular, such as "all endpoints", gives nil. An
// alternative that matches nothing is an error that offers the nearest names.
func (x *Index) Match(text string) ([]*catalog.Operation, error) {
	matched := map[*catalog.Operation]bool{}
	terms := []string{text}
	if _, strength := x.Lookup(text); strength != Whole {
		terms = strings.Split(strings.NewReplacer(" and ", ",", " or ", ",").Replace(text), ",")
	}
	for _, term := range terms {
		ops, err := x.term(strings.TrimSpace(term))
		if err != nil {
			return nil, err
		}
		for _, op := range ops {
			matched[op] = true
		}
	}
	return x.inOrder(func(op *catalog.Operation) bool { return matched[op] }), nil
}

func (x *Index) inOrder(keep func(*catalog.Operation) bool) []*catalog.Operation {
	var ops []*catalog.Operation
	for _, op := range x.catalog.Operations {
		if keep(op) {
			ops = append(ops, op)
		}
	}
	return ops
}

func (x *Index) term(term string) ([]*catalog.Operation, error) {
	words := slices.DeleteFunc(strings.Fields(term), padding)
	name := strings.Join(words, " ")
	if len(words) == 0 || name == "*" {
		return nil, nil
	}
	if strings.ContainsAny(name, "/*") {
		ops, err := x.catalog.Filter(name)
		// "/issues" may well mean the issues that lie deeper in the paths.
		if e := x.entries[Fold(name)]; err != nil && e != nil && e.strength == Whole {
			return e.best, nil
		}
		return ops, err
	}
	// Folding would make one of "query book" and "query books".
	if ops := x.inOrder(func(op *catalog.Operation) bool { return strings.EqualFold(op.Name(), term) }); ops != nil {
		return ops, nil
	}
	for _, whole := range []string{term, name} {
		if e := x.entries[Fold(whole)]; e != nil && e.strength == Whole {
			return e.best, nil
		}
	}
	if ops := x.common(words); len(ops) > 0 {
		return ops, nil
	}
	return nil, fmt.Errorf("no endpoint matches %.80q: the nearest names are %s", name, strings.Join(x.Nearest(name), ", "))
}

// padding reports whether a word names nothing in particular.
func padding(word string) bool {
	return slices.Contains([]string{
		"a", "all", "an", "any", "api", "apis", "endpoint", "endpoints", "every", "everything", "for",
		"of", "operation", "operations", "the",
	}, strings.ToLower(word))
}

// common finds the operations that all the words fit: by their strongest
// sense if that leaves any, else by any sense. Beside a method only the strongest
// counts: "DELETE refunds" is not the operation that deletes a payment with its refunds.
func (x *Index) common(words []string) []*catalog.Operation {
	best, all := map[*catalog.Operation]int{}, map[*catalog.Operation]int{}
	strict := false
	for _, word := range words {
		e := x.entries[Fold(word)]
		if e == nil {
			guess, _ := x.Guess(word)
			if e = x.entries[Fold(guess)]; e == nil {
				return nil
			}
		}
		strict = strict || e.isMethod()
		for _, op := range e.best {
			best[op]++
		}
		for _, op := range e.all {
			all[op]++
		}
	}
	if ops := x.inOrder(func(op *catalog.Operation) bool { return best[op] == len(words) }); len(ops) > 0 || strict {
		return ops
	}
	return x.inOrder(func(op *catalog.Operation) bool { return all[op] == len(words) })
}

// Nearest lists a few of the API's groups, those most like text first.
func (x *Index) Nearest(text string) []string {
	return suggest.Nearest(text[:min(len(text), 80)], x.Groups(), 5)
}

// Related returns up to n operations that a sentence speaks of, the likeliest
// first. A word counts for more the fewer operations it fits.
func (x *Index) Related(sentence string, n int) []*catalog.Operation {
	score, named := map[*catalog.Operation]float64{}, map[*catalog.Operation]bool{}
	for _, word := range english.Words(sentence) {
		// "refunded" and "shipping" speak of refunds and shipments too.
		e := cmp.Or(x.entries[Fold(word)], x.entries[Fold(x.Stem(word))])
		if e == nil || len(word) < 3 || padding(word) {
			continue
		}
		for _, op := range e.all {
			score[op] += float64(e.strength*e.strength) / float64(len(e.all))
			if e.strength > Described && !e.isMethod() && slices.Contains(e.best, op) {
				named[op] = true
			}
		}
	}
	// A method or a word of a summary only ranks, unless the sentence names nothing.
	ops := x.inOrder(func(op *catalog.Operation) bool { return named[op] || len(named) == 0 && score[op] > 0 })
	slices.SortStableFunc(ops, func(a, b *catalog.Operation) int {
		return cmp.Or(cmp.Compare(score[b], score[a]), cmp.Compare(len(a.Path), len(b.Path)))
	})
	return ops[:min(n, len(ops))]
}
