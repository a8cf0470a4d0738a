package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine/explore"
	"assay/internal/resource"
	"assay/internal/secret"
	"assay/internal/session"
	"assay/internal/session/policy"
	"assay/internal/session/watch"
	"assay/result"
)

// guarded returns the configuration of an explorer whose session has the write
// policy and the watch, and those guards for another session to share.
func guarded(o Options) (_ explore.Config, guards []session.Guard, _ error) {
	level, levelErr := policy.ParseLevel(o.Writes)
	excluded, excludeErr := filter(o.Catalog, "--exclude", o.Exclude)
	allowed, allowErr := filter(o.Catalog, "--allow", o.Allow)
	used, useErr := filter(o.Catalog, "--use", o.Use)
	effects, effectsErr := effectsOf(o.Catalog, o.Effects)
	if err := cmp.Or(levelErr, excludeErr, allowErr, useErr, effectsErr); err != nil {
		return explore.Config{}, nil, err
	}
	model := resource.New(o.Catalog, effects)
	if len(used) > 0 && !slices.ContainsFunc(used, func(op *catalog.Operation) bool { return model.Op(op).Effect == resource.Read }) {
		return explore.Config{}, nil, fmt.Errorf("--use: %s is no read; name the list that shows the objects, such as 'GET /products'", used[0].Name())
	}
	files, err := readUploads(model, o.Uploads)
	if err != nil {
		return explore.Config{}, nil, err
	}
	config := explore.Config{
		Policy:   policy.New(model, policy.Options{Level: level, Allow: allowed, Use: used, Params: o.Params}),
		Excluded: excluded, Files: files, Seed: o.Seed, Workers: cmp.Or(o.Workers, defaultWorkers), Journal: o.Journal,
	}
	if level == policy.All {
		allowed = o.Catalog.Operations
	}
	var queries []*catalog.Operation
	for _, op := range model.Ops {
		if op.ListsByPost() {
			queries = append(queries, op.Operation)
		}
	}
	config.Watch = watch.New(watch.Config{
		Catalog: o.Catalog, Tag: config.Policy.Ledger.Tag, Queries: queries, Allowed: allowed, Used: used, Given: slices.Collect(maps.Values(o.Params)),
	})
	guards = []session.Guard{config.Policy, config.Watch}
	o.Session.Catalog, o.Session.Guards = o.Catalog, guards
	config.Session, err = session.New(o.Session)
	return config, guards, err
}

func filter(c *catalog.Catalog, setting string, terms []string) ([]*catalog.Operation, error) {
	ops, err := c.Filter(terms...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	return ops, nil
}

// effectsOf gives each operation the effect of the narrowest filter that matches it.
func effectsOf(c *catalog.Catalog, given map[string]string) (map[*catalog.Operation]resource.Effect, error) {
	effects, widths := map[*catalog.Operation]resource.Effect{}, map[*catalog.Operation]int{}
	for _, term := range slices.Sorted(maps.Keys(given)) {
		ops, err := filter(c, "effects", []string{term})
		if err != nil {
			return nil, err
		}
		effect := resource.Effect(strings.ToLower(given[term]))
		if !slices.Contains(resource.Effects(), effect) {
			return nil, fmt.Errorf("effects: %q cannot be %q; give read, create, update, delete or action", term, given[term])
		}
		for _, op := range ops {
			if width, set := widths[op]; !set || len(ops) < width {
				effects[op], widths[op] = effect, len(ops)
			}
		}
	}
	return effects, nil
}

// Escort puts requests that somebody else builds, as a drafted scenario does, under
// the same guards as a generated run.
type Escort struct {
	// Guards go in the configuration of the session that sends the requests.
	Guards   []session.Guard
	explorer *explore.Explorer
}

// NewEscort returns an escort under the write settings of a run. It sends nothing.
func NewEscort(o Options) (*Escort, error) {
	config, guards, err := guarded(o)
	if err != nil {
		return nil, err
	}
	x := explore.New(config)
	return &Escort{slices.Concat([]session.Guard{x.Escort()}, guards), x}, nil
}

// JournalIn keeps what the requests create in a journal. It is for before the first of them.
func (e *Escort) JournalIn(journal result.Journal) { e.explorer.Journal = journal }

// Redactor knows the secrets that the requests may hold.
func (e *Escort) Redactor() *secret.Redactor { return e.explorer.Session.Redactor() }

// Token returns a new word with the run's tag.
func (e *Escort) Token() string { return e.explorer.Ledger.Token() }

// CleanUp deletes what the requests created, and enters the account in their run.
func (e *Escort) CleanUp(ctx context.Context, run *result.Run) {
	defer e.explorer.Session.Close()
	earlier := run.LeftBehind
	e.explorer.CleanUp(ctx).Enter(run)
	run.LeftBehind = append(earlier, run.LeftBehind...)
}
