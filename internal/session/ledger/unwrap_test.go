package ledger

import (
	"testing"

	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/property"
	"assay/internal/resource"
	"assay/internal/session/wire"
)

func TestUnwrap(t *testing.T) {
	for body, want := range map[string]string{
		`[{"id":1}]`: `[{"id":1}]`,
		`{"data":{"items":[{"id":1}]},"total":1}`:      `[{"id":1}]`,
		`{"orders":[{"id":1}],"data":[{"id":2}]}`:      `[{"id":1}]`,
		`{"hits":[{"id":1}],"took":3}`:                 `[{"id":1}]`,
		`{"code":0,"result":{"id":1}}`:                 `[{"id":1}]`,
		`{"id":1,"items":[{"id":2}]}`:                  `[{"id":1,"items":[{"id":2}]}]`,
		`{"data":{"a":"b"},"metadata":{"name":"x"}}`:   `[{"data":{"a":"b"},"metadata":{"name":"x"}}]`,
		`{"items":[{"id":1}],"metadata":{"page":"1"}}`: `[{"id":1}]`,
	} {
		value, _ := wire.ParseJSON([]byte(body))
		if got, _ := wire.JSON(Unwrap(value, nil, resource.Nouns{"order"}).Items); string(got) != want {
			t.Errorf("Unwrap(%s) = %s, want %s", body, got, want)
		}
	}
}

func TestTokensAreUniqueAndKnownWhereverTheyShow(t *testing.T) {
	l, other := New(resource.New(&catalog.Catalog{}), nil), New(resource.New(&catalog.Catalog{}), nil)
	seen := map[string]bool{}
	property.Check(t, func(t *rapid.T) {
		token := l.Token()
		text := rapid.StringMatching(`[\w .-]{0,20}`).Draw(t, "before") + token + rapid.StringMatching(`([.@-][\w.]{0,20})?`).Draw(t, "after")
		if seen[token] || l.tokenIn(text) != token || other.Tagged(token) {
			t.Fatalf("%q in %q: seen before %t, found %q", token, text, seen[token], l.tokenIn(text))
		}
		seen[token] = true
	})
}
