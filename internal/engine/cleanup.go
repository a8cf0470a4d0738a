package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"assay/internal/engine/explore"
	"assay/internal/session"
	"assay/internal/session/policy"
	"assay/result"
)

// Cleanup deletes the objects that a killed run journalled, removes their undos
// from the journal, and returns the ones it could not delete. The undos are in
// the order in which they were written.
func Cleanup(ctx context.Context, config session.Config, journal result.Journal, undos []result.Undo) ([]result.Leftover, error) {
	config.Confined = true
	connection, err := session.New(config)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	var leftovers []result.Leftover
	// A parent may refuse to go before a child that was journalled earlier.
	for pending := slices.Clone(undos); ; {
		leftovers = leftovers[:0]
		var failed []result.Undo
		for _, u := range slices.Backward(pending) {
			leftover, settled, err := undo(ctx, connection, u)
			if err == nil && settled {
				err = journal.Remove(ctx, u.ID)
			}
			if err != nil {
				return nil, err
			}
			if leftover != nil {
				leftovers, failed = append(leftovers, *leftover), slices.Insert(failed, 0, u)
			}
		}
		if len(failed) == 0 || len(failed) == len(pending) {
			return leftovers, nil
		}
		pending = failed
	}
}

// undo sends one journalled delete. Settled means that trying again is of no use.
func undo(ctx context.Context, connection *session.Session, u result.Undo) (leftover *result.Leftover, settled bool, err error) {
	var d explore.Undoing
	if err := json.Unmarshal(u.Data, &d); err != nil {
		return nil, false, fmt.Errorf("the journal's entry for %s cannot be read: %w", u.Label, err)
	}
	leftover = &result.Leftover{Operation: d.Operation, Object: u.Label}
	if d.Method == "" {
		leftover.Reason = "the run was killed before the answer came, so look for it by name"
		return leftover, true, nil
	}
	if !connection.Has(d.As) {
		d.As = session.Main
	}
	// The id may have passed to another object since.
	if d.Witness != "" {
		if ex, err := connection.Send(ctx, session.Request{URL: d.Witness, As: d.As}); err != nil {
			return nil, false, err
		} else if ex.OK() && !strings.Contains(strings.ToLower(string(ex.Body)), d.Tag) {
			return nil, true, nil
		}
	}
	ex, err := connection.Send(ctx, session.Request{Method: d.Method, URL: d.Target, Header: d.Header, Body: d.Body, As: d.As})
	if err != nil {
		return nil, false, err
	}
	if ex.OK() || ex.Status == http.StatusNotFound || ex.Status == http.StatusGone {
		return nil, true, nil
	}
	leftover.Reason = fmt.Sprintf("%s %s answered %d", d.Method, d.Target, ex.Status)
	return leftover, false, nil
}

// Sweep deletes what was created through a session that the policy guards, and
// returns what it could not delete.
func Sweep(ctx context.Context, connection *session.Session, guard *policy.Policy) []result.Leftover {
	return explore.New(explore.Config{Session: connection, Policy: guard, Workers: defaultWorkers}).CleanUp(ctx)
}
