package tag

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/property"
)

func TestTokensAreUniqueAndKnownWhereverTheyShow(t *testing.T) {
	l, other := Of("gjkmnp"), Of("qrstvw")
	seen := map[string]bool{}
	property.Check(t, func(t *rapid.T) {
		token := l.Token()
		text := rapid.StringMatching(`[\w .-]{0,20}`).Draw(t, "before") + token + rapid.StringMatching(`([.@-][\w.]{0,20})?`).Draw(t, "after")
		if seen[token] || l.TokenIn(text) != token || other.Tagged(token) || Find("Test "+token+"@x") != l.Text() {
			t.Fatalf("%q in %q: seen before %t, found %q", token, text, seen[token], l.TokenIn(text))
		}
		seen[token] = true
	})
}

func TestATokenOutlastsAChangeOfCase(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		l := Of(rapid.StringMatching("["+letters+"]{6}").Draw(t, "letters"))
		l.tokens.Store(rapid.Int64Range(0, 1e6).Draw(t, "count"))
		token := l.Token()
		for _, text := range []string{strings.ToUpper(token), strings.ToUpper(token[:1]) + token[1:]} {
			if got := l.TokenIn(text); got != token {
				t.Fatalf("found %q in %q, want %q", got, text, token)
			}
		}
	})
}

func TestIDsAndNamesHoldNoTag(t *testing.T) {
	l := New()
	for _, name := range []string{"pkgmgr", "pkgmgr-cli", "pkgmgrservice", "xpkgmgrd"} {
		if Find(name) != "" {
			t.Errorf("%q is taken for a token", name)
		}
	}
	property.Check(t, func(t *rapid.T) {
		if id := rapid.StringMatching(`[0-9a-fA-F-]{0,40}`).Draw(t, "id"); l.Tagged(id) || Find(id) != "" {
			t.Fatalf("%q is taken to hold a tag", id)
		}
	})
}
