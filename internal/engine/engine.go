// Package engine runs the generated tests: it reaches a catalog's operations
// on a live API, checks them, and cleans up. It knows no database, screen or model.
package engine

import (
	"context"
	"errors"
	"time"

	"assay/internal/catalog"
	"assay/internal/session"
	"assay/result"
)

// Options describe one run. Zero values are the defaults.
type Options struct {
	Catalog *catalog.Catalog
	// Session says where the API is and who calls it.
	Session session.Config
	// Writes is "none", "own" (the default) or "all".
	Writes string
	// Only and Exclude filter the operations; Allow releases held ones.
	Only, Exclude, Allow []string
	// Categories defaults to all. "negative" is required_fields and boundary.
	Categories []string
	// RulesDir is a folder of user-written categories. It need not exist.
	RulesDir string
	// Params holds real values for parameters and fields, by name.
	Params map[string]string
	// Working names the operations that are known to have answered 2xx before.
	Working []string

	Seed    uint64
	MaxTime time.Duration
	Workers int

	// KeepTraffic fills the run's Traffic.
	KeepTraffic bool
	Journal     result.Journal
	// Progress is called a few times a second, from one goroutine.
	Progress func(result.Progress)
}

var errPending = errors.New("engine: under construction")

// Run tests the API. The error is for bad options only: a target that is down
// or refuses the credentials gives an inconclusive run. When ctx ends, Run
// still cleans up and returns what it has.
func Run(context.Context, Options) (*result.Run, error) { return nil, errPending }

// Plan says what Run would do, and sends nothing.
func Plan(Options) (*result.Plan, error) { return nil, errPending }

// Probe checks that the target answers and accepts the credentials, with a few
// reads. Its error names the cause and the fix.
func Probe(context.Context, Options) error { return errPending }

// Categories lists the built-in categories and those in rulesDir.
func Categories(rulesDir string) ([]string, error) {
	return []string{"status_codes", "schema", "required_fields", "boundary", "authentication", "authorization", "workflow", "security"}, nil
}

// Cleanup deletes the objects that a killed run journalled, removes their
// undos from the journal, and returns the ones it could not delete.
func Cleanup(context.Context, session.Config, result.Journal, []result.Undo) ([]result.Leftover, error) {
	return nil, errPending
}
