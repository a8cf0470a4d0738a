// Package outline drafts a scenario for a business rule, with a model that may be very small.
//
// The model gives only an outline: a few operations, the values that the rule is about, and whether
// each step works or is refused. Code writes the rest from the definition, and sends nothing. It
// makes the objects that a step names, takes them to the state that it needs, and fills in valid
// values. It writes no clean-up, since a draft's run deletes what it can prove that it made.
//
// Three things keep a pass honest. A draft writes only to what it made. A refused request breaks the
// rule and nothing else, and a control that keeps the rule must work. And a fault that code can see
// in an outline goes back to the model once, and to the user as a warning if it stays.
package outline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/plugin"
)

// Task is a rule to draft, and what is known of its API.
type Task struct {
	// Name is the scenario's, and Rule is in the user's words.
	Name, Rule string
	// API has the taught requests as its samples. Related holds the operations that the rule may be about, and at least one.
	API     *resource.Model
	Related []*catalog.Operation
	// Repairs holds, by operation, what a run had to change to reach it.
	Repairs map[string][]string
}

// Draft asks a model for an outline, and hands its scenario to save, which may refuse it. A second
// outline is saved over the first unless it has more faults. The warning names those of the one that stands.
func Draft(ctx context.Context, m plugin.Model, t Task, save func(scenario string) error) (warning string, err error) {
	ops := t.offered()
	if len(ops) == 0 {
		return "", fmt.Errorf("a draft changes only what it makes, so it cannot call %s: write this scenario yourself", t.Related[0].Name())
	}
	var saved *writer
	_, err = plugin.Ask(ctx, m, prompt(t.Rule, ops), func(o *outline) error {
		w, err := write(t, o, ops)
		if err != nil || saved != nil && len(w.faults) > len(saved.faults) {
			return err
		}
		if err := save(w.scenario()); err != nil {
			return err
		}
		if saved = w; len(w.faults) > 0 {
			return errors.New(strings.Join(w.faults, "; "))
		}
		return nil
	})
	if saved == nil {
		return "", err
	}
	return saved.warning(), nil
}

// An outline is the model's answer.
type outline struct{ Steps []step }

type step struct {
	Operation, Expect string
	Values            []struct {
		Field string
		Value any
	}
}

// offered returns the related operations that a draft may call, and those that make the objects in their paths.
func (t Task) offered() (ops []*resource.Op) {
	const most = 16
	for _, related := range t.Related {
		if op := t.op(related.Name()); confined(op) {
			ops = append(ops, op)
		}
	}
	for i := 0; i < len(ops) && len(ops) < most; i++ {
		for _, slot := range ops[i].Slots {
			if len(slot.Makers) > 0 && !slices.Contains(ops, slot.Makers[0]) {
				ops = append(ops, slot.Makers[0])
			}
		}
	}
	return ops
}

// op returns the operation with exactly that name, or nil.
func (t Task) op(name string) *resource.Op {
	if i := slices.IndexFunc(t.API.Ops, func(op *resource.Op) bool { return op.Name() == name }); i >= 0 {
		return t.API.Ops[i]
	}
	return nil
}
