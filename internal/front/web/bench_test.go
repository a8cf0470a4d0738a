package web_test

import (
	"maps"
	"net/http"
	"slices"
	"testing"

	"assay/internal/config"
)

// BenchmarkPages fetches each page of a project with 1,000 operations, whose runs have 50,000 checks and 200 findings.
func BenchmarkPages(b *testing.B) {
	s := newSite(b, config.Config{})
	pages := s.furnish(1000, "some words")
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if p := s.get(pages[name]); p.status != http.StatusOK {
					b.Fatalf("%s answered %d", p.path, p.status)
				}
			}
		})
	}
}
