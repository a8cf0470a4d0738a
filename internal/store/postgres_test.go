//go:build integration

package store

import (
	"strings"
	"testing"

	"assay/internal/testprog"
)

func TestPostgres(t *testing.T) {
	newDatabase := testprog.Postgres(t)
	runSuite(t, func(t *testing.T) Options { return Options{Home: t.TempDir(), DatabaseURL: newDatabase(t)} })
}

func TestABadDatabaseURLDoesNotShowItsPassword(t *testing.T) {
	_, err := Open(t.Context(), Options{DatabaseURL: "postgres://me:hunter2@:bad port/db"})
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("got %v", err)
	}
}

func BenchmarkPostgresHistory(b *testing.B) {
	benchmarkHistory(b, Options{Home: b.TempDir(), DatabaseURL: testprog.Postgres(b)(b)})
}
