package check

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine/explore"
	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/secret"
	"assay/internal/session/ledger"
	"assay/result"
)

// watchSchema holds an answer against the definition.
func (t *tester) watchSchema(trial *explore.Trial, p *probe) {
	ex := trial.Exchange
	if !t.wants(conformance) || ex.Truncated || !Promises(t.op.Operation, trial.Status) || !t.answersForItself(trial, p) {
		return
	}
	name, failed := "answer "+strconv.Itoa(trial.Status), false
	for _, problem := range conform(t.op.Operation, trial.Status, trial.Header, ex.Body, ex.JSON) {
		switch {
		case problem.kind == "":
			t.book.note("More than one branch of a oneOf fits the answers of %s.", t.op.Name())
		case !trial.OK() || !t.excused(trial, problem):
			t.fail(p, t.departure(trial, p, name, problem))
			failed = true
		}
	}
	if !failed {
		t.record(conformance, name, result.Passed, "")
	}
}

// answersForItself reports whether the operation is to blame for the form of an
// answer. A crash is a finding already, a success may only repeat a bad value,
// and a strange path may have reached nothing but the router.
func (t *tester) answersForItself(trial *explore.Trial, p *probe) bool {
	switch {
	case trial.OK():
		return !p.rough && !isLoginPage(trial)
	case p.rough && p.place.In == catalog.InPath:
		return trial.Status == http.StatusUnprocessableEntity
	}
	return trial.Status < http.StatusInternalServerError
}

// isLoginPage reports whether a success is only a form that asks for a password.
func isLoginPage(trial *explore.Trial) bool {
	return isPage(trial) && strings.Contains(strings.ReplaceAll(string(trial.Exchange.Body), `"`, ""), "type=password")
}

func isPage(trial *explore.Trial) bool {
	return catalog.Essence(trial.Header.Get("Content-Type")) == "text/html"
}

// excused reports whether the run itself may have brought a problem about: by
// asking for only some fields, or by storing bad values.
func (t *tester) excused(trial *explore.Trial, problem Problem) bool {
	for key := range trial.Input.Params {
		if problem.kind == missingProperty && key.In == catalog.InQuery && projects(key.Name) {
			return true
		}
	}
	if problem.pointer == "" || !t.polluted.Load() || t.creates() {
		return false
	}
	if target := trial.Target(); slices.Contains(trial.Held, target) && !target.Shared() {
		return false
	}
	return !t.showsHeld(trial, problem.pointer)
}

// projects reports whether a query parameter chooses the fields of the answer.
func projects(name string) bool {
	return slices.ContainsFunc(schema.Words(name), func(word string) bool {
		return slices.Contains([]string{"fields", "select", "projection", "attributes", "columns", "only", "omit", "exclude", "mask"}, word)
	})
}

// showsHeld reports whether a pointer leads into a list's item for the very object that the read was sent for.
func (t *tester) showsHeld(trial *explore.Trial, pointer string) bool {
	value, _ := trial.Exchange.JSON()
	for _, token := range strings.Split(pointer, "/")[1:] {
		if items, ok := value.([]any); ok {
			i, _ := strconv.Atoi(token)
			return len(trial.Held) > 0 && i < len(items) && t.isAbout(items[i], trial.Held[0])
		}
		members, _ := value.(map[string]any)
		value = members[token]
	}
	return false
}

// isAbout reports whether a value describes an object of the run: it has the
// object's id if both have one, and otherwise one of the names it was made with.
func (s *Suite) isAbout(value any, o *ledger.Object) bool {
	members, _ := value.(map[string]any)
	named, marks := false, s.marksOf(o)
	for name, member := range members {
		if own, ok := s.x.Ledger.Value(o, name); ok && resource.AttrOf("", name).IsID(o.Nouns) {
			if !schema.Equal(own, member) {
				return false
			}
			named = len(marks) == 0
		}
	}
	return named || slices.ContainsFunc(s.marks(value), func(mark string) bool {
		return slices.ContainsFunc(marks, func(own string) bool { return strings.EqualFold(own, mark) })
	})
}

// marksOf lists the tagged texts that an object was made with, other than the names of what it refers to.
func (s *Suite) marksOf(o *ledger.Object) []string {
	if o.Maker == nil {
		return nil
	}
	return s.newMarks(s.x.Model.Op(o.Maker.Op), o.Maker.Input)
}

func (s *Suite) newMarks(op *resource.Op, in catalog.Input) []string {
	var marks []string
	if op.Names && !op.Link {
		params := op.Target().Params
		marks = s.marks(in.Params[params[len(params)-1].Key()])
	}
	op.Walk(in, func(f *resource.Field, value any) bool {
		if _, isText := value.(string); isText && f.In == resource.InBody && !(f.Refers() && f.Named) {
			marks = append(marks, s.marks(value)...)
		}
		return true
	})
	return marks
}

func (t *tester) departure(trial *explore.Trial, p *probe, check string, problem Problem) failure {
	f := failure{
		category: conformance, check: check, kind: problem.kind, part: problem.part, source: problem.source,
		expected: problem.Expected, actual: problem.Actual, trial: trial, before: p.history, want: &result.Want{Conforms: true},
	}
	if problem.pointer != "" && t.x.Session.Redactor().Holds(string(trial.Exchange.Body)) {
		f.actual = secret.Mask // the start of a secret would not be recognised
	}
	if !trial.OK() {
		f.cause, f.severity, f.part = " in an error", result.Low, f.part+" ("+strconv.Itoa(trial.Status)+")"
	}
	return f
}
