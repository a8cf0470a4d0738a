package outline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/english"
	"assay/internal/lexicon"
	"assay/internal/resource"
)

// writer turns one outline into the steps of a scenario.
type writer struct {
	Task
	rule  rule
	steps []map[string]any
	// counts holds the last number given out after each word.
	counts map[string]int
	// objects are those that later steps may use, oldest first.
	objects []*object
	// worked holds the values of the outline's latest step in which an operation succeeds.
	worked map[*resource.Op]values
	// prefixes holds what makes each of the model's names unique.
	prefixes map[string]string
	// open holds the operations whose steps are being written, since two may each name the other.
	open []*resource.Op
	// tried holds the names of the operations that the steps call, and of the fields that they choose a value for.
	tried map[string]bool
	// faults say why the steps may not test the rule, and err why they cannot be written at all.
	faults []string
	err    error
}

// request is a step that is yet to be written.
type request struct {
	op     *resource.Op
	values values
	// on holds the object for each slot of the path.
	on []*object
	// refusal holds the statuses to expect, if the request is not to succeed.
	refusal []int
	as      string
}

func write(t Task, o *outline, offered []*resource.Op) (*writer, error) {
	if len(o.Steps) == 0 || len(o.Steps) > 10 {
		return nil, errors.New("it needs from one to five steps")
	}
	w := &writer{
		Task: t, rule: english.Words(t.Rule),
		counts: map[string]int{}, worked: map[*resource.Op]values{}, prefixes: map[string]string{}, tried: map[string]bool{},
	}
	for i, s := range o.Steps {
		switch op, last := t.op(s.Operation), i == len(o.Steps)-1; {
		case op != nil && s.Expect == "refusal":
			w.refuse(op, s.values(op), i == 0, last)
		case op != nil && s.Expect == "success":
			w.worked[op] = w.acceptable(op, s.values(op), last)
			w.succeed("step", op, w.worked[op])
		default:
			w.fail("there must be a listed operation, and success or refusal to expect")
		}
		if w.err != nil {
			return nil, fmt.Errorf("in step %d, %w", i+1, w.err)
		}
	}
	for _, name := range w.rule.subjects(offered) {
		if !w.tried[name] {
			w.doubt("the rule speaks of %s, but no step uses it", name)
		}
	}
	if lexicon.Forbidding.In(t.Rule) && !slices.ContainsFunc(o.Steps, func(s step) bool { return s.Expect == "refusal" }) {
		w.doubt("the rule forbids something, but no step expects a refusal")
	}
	return w, nil
}

func (w *writer) fail(format string, args ...any) { w.err = cmp.Or(w.err, fmt.Errorf(format, args...)) }

func (w *writer) doubt(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !slices.Contains(w.faults, fault) {
		w.faults = append(w.faults, fault)
	}
}

func (w *writer) warning() string {
	if len(w.faults) == 0 {
		return ""
	}
	return "The steps may not test the rule: " + strings.Join(w.faults, "; ") + "."
}

func (w *writer) scenario() string {
	description := strings.TrimSpace(strings.TrimSuffix(w.Rule, ".") + ". " + w.warning())
	text, _ := json.Marshal(map[string]any{"name": w.Name, "description": description, "steps": w.steps})
	return strings.ReplaceAll(string(text), standIn, "${unique}")
}

// succeed writes a request that is to work, after all that it needs. It returns the object that this makes.
func (w *writer) succeed(role string, op *resource.Op, chosen values) *object {
	if slices.Contains(w.open, op) {
		w.fail("%s needs an object that only it can make", op.Name())
		return &object{}
	}
	r := request{op: op, values: chosen, on: w.path(op, false)}
	w.ready(r)
	return w.add(role, r)
}

// add writes one request as a "setup", a "step" of the outline or a "control", and notes what it does to the objects.
func (w *writer) add(role string, r request) *object {
	if !confined(r.op) {
		w.fail("%s would change what the scenario did not make", r.op.Name())
	}
	w.open = append(w.open, r.op)
	call := w.call(r)
	w.open = w.open[:len(w.open)-1]
	for _, o := range r.on {
		o.outlined = o.outlined || role == "step"
	}
	w.tried[r.op.Name()] = true
	for f, value := range r.values {
		w.tried[f.Name] = w.tried[f.Name] || value != anyValid
	}
	w.counts[role]++
	id := fmt.Sprint(role, w.counts[role])
	written := map[string]any{"id": id, "http": call, "expect": map[string]any{"status": "2xx"}}
	if w.steps = append(w.steps, written); r.as != "" {
		written["as"] = r.as
	}
	if r.refusal != nil {
		written["expect"] = map[string]any{"status": r.refusal}
		return nil
	}
	return w.note(r, &object{source: r.op, step: id, parents: r.on, outlined: role == "step"})
}
