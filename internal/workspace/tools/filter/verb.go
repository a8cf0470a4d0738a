package filter

import (
	"net/http"
	"slices"
	"strings"

	"assay/internal/catalog"
)

// methodsOf gives the methods that a usual verb stands for, the likeliest first.
func methodsOf(verb string) []string {
	switch verb {
	case "create":
		return []string{http.MethodPost}
	case "get", "list", "fetch", "retrieve":
		return []string{http.MethodGet}
	case "update", "edit":
		return []string{http.MethodPut, http.MethodPatch}
	case "delete", "remove":
		return []string{http.MethodDelete}
	}
	return nil
}

// Verb reads a form of a usual verb, such as "creating" or "deletion", as a word for a filter: the
// verb if the definition uses it, and else its method. It is "" for any other word.
func (x *Index) Verb(word string) string {
	for _, verb := range stems(word) {
		if methodsOf(verb) != nil {
			return x.wordFor(verb)
		}
	}
	return ""
}

// Stem is the definition's word of which a word such as "reversing" is a form, or "".
func (x *Index) Stem(word string) string {
	for _, stem := range stems(word) {
		if len(stem) > 3 && x.entries[Fold(stem)] != nil {
			return stem
		}
	}
	return ""
}

// stems lists the words that a word may be a form of, itself first.
func stems(word string) (all []string) {
	for _, ending := range [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ing", ""}, {"ting", ""}, {"ling", ""}, {"ing", "e"}, {"ed", ""}, {"d", ""}, {"ion", "e"}, {"lation", ""}, {"al", "e"}} {
		if stem, ok := strings.CutSuffix(strings.ToLower(word), ending[0]); ok {
			all = append(all, stem+ending[1])
		}
	}
	return all
}

// Doing narrows a filter to the operation that would create, list, get, update or delete its object: the one with
// the shortest path. If there is no single one, it adds the verb to the filter, which may then match nothing.
func (x *Index) Doing(verb, filter string) string {
	ops, _ := x.Match(filter)
	ops = slices.DeleteFunc(ops, func(op *catalog.Operation) bool {
		one := strings.HasSuffix(op.Path, "}")
		return !slices.Contains(methodsOf(verb), op.Method) || verb == "list" && one || verb == "get" && !one
	})
	depth := func(op *catalog.Operation) int { return strings.Count(op.Path, "/") }
	slices.SortStableFunc(ops, func(a, b *catalog.Operation) int { return depth(a) - depth(b) })
	if len(ops) == 0 || len(ops) > 1 && depth(ops[0]) == depth(ops[1]) {
		return x.wordFor(verb) + " " + filter
	}
	return ops[0].Name()
}

func (x *Index) wordFor(verb string) string {
	if _, strength := x.Lookup(verb); strength != Described {
		for _, method := range methodsOf(verb) {
			if _, strength := x.Lookup(method); strength == Whole {
				return method
			}
		}
	}
	return verb // also if it matches nothing, so that "update orders" does not become "orders"
}
