// Package check holds the categories of generated tests, one file each.
package check

import (
	"context"

	"assay/internal/engine/explore"
	"assay/result"
)

// Options choose what a [Suite] checks.
type Options struct {
	// Categories defaults to all. "negative" is required_fields and boundary.
	Categories []string
	// RulesDir is a folder of user-written categories. It need not exist.
	RulesDir string
	// Working names the operations that are known to have answered 2xx before.
	Working []string
}

// Suite runs the chosen categories and collects their verdicts.
type Suite struct{}

// New returns a suite, or an error for an unknown category or a bad rule.
func New(Options) (*Suite, error) { return &Suite{}, nil }

// Categories lists the built-in categories and those in rulesDir.
func Categories(string) ([]string, error) {
	return []string{"status_codes", "schema", "required_fields", "boundary", "authentication", "authorization", "workflow", "security"}, nil
}

// Attach gives the suite its explorer, before any request is sent.
func (s *Suite) Attach(*explore.Explorer) {}

// Observe is told of every request that the explorer sends, from any goroutine.
func (s *Suite) Observe(*explore.Trial) {}

// Run does the checks that send requests of their own, until they are done or ctx ends.
func (s *Suite) Run(context.Context) {}

// Confirm repeats the failures that have not been repeated yet.
func (s *Suite) Confirm(context.Context) {}

// Progress counts the checks and findings so far.
func (s *Suite) Progress() (result.Summary, int) { return result.Summary{}, 0 }

// Results returns the checks, the findings and the notes. It sends nothing.
func (s *Suite) Results() ([]result.Check, []result.Finding, []string) { return nil, nil, nil }
