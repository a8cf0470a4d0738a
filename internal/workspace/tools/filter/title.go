package filter

import (
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/suggest"
)

// Title finds the title, such as a scenario's, of which a text has the most words, and gives the share of its words that
// those are. It gives no title if two fit as well, or if the text has a number that the title lacks: "checkout v2" is not "checkout v1".
func Title(text string, titles []string) (best string, share float64) {
	said, most := english.Words(text), 0.0
	for _, title := range titles {
		words := english.Words(title)
		absent := slices.DeleteFunc(slices.Clone(words), func(w string) bool {
			return slices.ContainsFunc(said, func(s string) bool {
				return Fold(s) == Fold(w) && (!padding(w) || len(words) == 1) || len(w) > 4 && suggest.Distance(s, w) <= Slips(w)
			})
		})
		// Of two titles with as many of the words, the shorter is nearer.
		found := float64(len(words) - len(absent))
		if score := found - float64(len(absent))/100; score > most {
			best, share, most = title, found/float64(len(words)), score
		} else if score == most {
			best = ""
		}
	}
	if slices.ContainsFunc(said, func(s string) bool {
		return strings.ContainsAny(s, "0123456789") && !slices.Contains(english.Words(best), s)
	}) {
		return "", share
	}
	return best, share
}
