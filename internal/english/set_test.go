package english_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/english"
	"assay/internal/property"
)

func TestASetHoldsJustItsWords(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		set, word := rapid.StringMatching(`[ab ]{0,12}`).Draw(t, "set"), rapid.StringMatching(`[ab ]{0,3}`).Draw(t, "word")
		if got, want := english.Set(set).Has(word), slices.Contains(strings.Fields(set), word); got != want {
			t.Fatalf("Set(%q).Has(%q) = %v", set, word, got)
		}
	})
}
