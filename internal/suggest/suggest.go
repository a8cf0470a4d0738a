// Package suggest finds what a mistyped name was meant to be.
package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b, ignoring case.
func Distance(a, b string) int {
	s, t := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	older, old, row := make([]int, len(t)+1), make([]int, len(t)+1), make([]int, len(t)+1)
	for j := range row {
		row[j] = j
	}
	for i := range s {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range t {
			replace := old[j]
			if s[i] != t[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && s[i] == t[j-1] && s[i-1] == t[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(t)]
}

// Nearest returns up to n of the names, those closest to word first.
func Nearest(word string, names []string, n int) []string {
	distance := make(map[string]int, len(names))
	for _, name := range names {
		distance[name] = Distance(word, name)
	}
	sorted := slices.Clone(names)
	slices.SortFunc(sorted, func(a, b string) int {
		return cmp.Or(cmp.Compare(distance[a], distance[b]), cmp.Compare(a, b))
	})
	sorted = slices.Compact(sorted)
	return sorted[:min(n, len(sorted))]
}

// Hint ends an error about an unknown word: it offers the name that the word
// is close to, or else lists the names.
func Hint(word string, names []string) string {
	const listed = 12
	nearest := Nearest(word, names, listed)
	switch {
	case len(nearest) == 0:
		return "there are none to choose from"
	case Distance(word, nearest[0]) <= max(1, len(word)/3):
		return fmt.Sprintf("did you mean %q?", nearest[0])
	case len(names) > listed:
		return "the nearest are " + strings.Join(nearest[:3], ", ")
	default:
		slices.Sort(nearest)
		return "choose from " + strings.Join(nearest, ", ")
	}
}
