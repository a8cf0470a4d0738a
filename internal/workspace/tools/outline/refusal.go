package outline

import (
	"maps"
	"net/http"
	"slices"

	"assay/internal/lexicon"
	"assay/internal/resource"
	"assay/internal/schema"
)

// refuse writes a request that breaks the rule and nothing else, and then a control: a request that
// keeps the rule, and so must work. An earlier step with the same operation serves as the control.
func (w *writer) refuse(op *resource.Op, given values, first, last bool) {
	r := request{op: op, on: w.path(op, true), refusal: refusals(op)}
	earlier, repeats := w.worked[op]
	gone := w.namesNothing(op, given) || slices.ContainsFunc(r.on, (*object).gone)
	// The reason for the refusal is either the state of an object or a value.
	ofState := gone || r.misplaced() && (repeats || len(given) == 0 || w.rule.namesState(op))
	if r.values = w.makeUnique(op, w.blamed(op, given, ofState), !repeats); repeats {
		r.values = w.repeated(earlier, r.values)
	}
	switch {
	case gone:
		r.refusal = append(r.refusal, http.StatusNotFound, http.StatusGone)
	case lexicon.Anonymous.In(w.Rule):
		r.as, r.refusal = "anonymous", []int{http.StatusUnauthorized, http.StatusForbidden}
	case lexicon.Outsiders.In(w.Rule) && len(r.on) > 0 && !r.values.any(w.rule.names):
		r.as, r.refusal = "other", []int{http.StatusForbidden, http.StatusNotFound}
	case first && !ofState && len(r.values) == 0:
		w.fail("nothing sets the refused request apart from one that works: add the steps or the values that break the rule")
	case op.Effect == resource.Read && len(r.values) == 0:
		w.doubt("%s only reads, and nothing gives it a reason to be refused", op.Name())
	case repeats && len(r.on) == 0 && !lexicon.Repeating.In(w.Rule) && r.values.any(w.rule.names) && maps.EqualFunc(earlier, r.values, schema.Equal):
		w.doubt("%s is expected to work with the very values that break the rule", op.Name())
	}
	if r.as != "" {
		r.values, ofState = w.acceptable(op, given, false), false
	}
	if !ofState {
		w.ready(r)
	}
	slices.Sort(r.refusal)
	if w.add("step", r); !repeats {
		w.control(r, ofState, last)
	}
}

// control writes the request that differs from a refused one only in keeping the rule. No later step uses what it makes.
func (w *writer) control(refused request, ofState, last bool) {
	objects, kept := w.objects, values{}
	defer func() { w.objects = objects }()
	// If the fault is plain, the other values stay. If not, any that the rule speaks of may be it.
	lacks := func(f *resource.Field, value any) bool { return value == nil || breaks(f, value) }
	plain, named := refused.as != "" || refused.values.any(lacks), refused.values.any(w.rule.names)
	// If it speaks only of an earlier step's value, the control differs in that alone.
	inherited := !named && slices.ContainsFunc(slices.Collect(maps.Values(w.worked)), func(v values) bool { return v.any(w.rule.names) })
	for f, value := range refused.values {
		switch {
		case lacks(f, value):
			kept[f] = anyValid
		case plain || ofState || inherited || named && !w.rule.names(f, value):
			kept[f] = value
		}
	}
	// The very same objects make the best control, if no step follows, and they are fit for it or only have to move on.
	early := ofState && refused.misplaced() && refused.target().state < refused.op.Transition().From && !refused.target().gone()
	if same := (request{op: refused.op, values: kept, on: refused.on}); last && (early || plain && !ofState) {
		w.ready(same)
		w.add("control", same)
		return
	}
	w.objects = slices.DeleteFunc(slices.Clone(objects), func(o *object) bool {
		takes := func(f *resource.Field) bool { return slices.Contains(f.Makers, o.source) }
		return o.source.Effect != resource.Read && (o.suspect() || slices.ContainsFunc(choosable(refused.op), takes))
	})
	w.succeed("control", refused.op, kept)
}

// blamed returns the values of a refused request, without those that the API could refuse though the rule is not about them.
func (w *writer) blamed(op *resource.Op, given values, ofState bool) values {
	kept := given.without(func(f *resource.Field, value any) bool { return value == nil || w.makes(op, f) })
	if demand, fields := w.rule.demand(), choosable(op); !ofState && !kept.any(demand.names) {
		if i := slices.IndexFunc(fields, func(f *resource.Field) bool { return demand.names(f, nil) }); i >= 0 {
			kept[fields[i]] = nil
		}
	}
	explained := ofState || kept.any(w.rule.names)
	dated := kept.any(func(f *resource.Field, value any) bool { return isDate(f) && w.rule.names(f, value) })
	return kept.without(func(f *resource.Field, value any) bool {
		mistyped := schema.TypeOf(value) == schema.String && f.Schema.Kind() != schema.String
		return !w.rule.names(f, value) && (breaks(f, value) && (explained || mistyped) || isDate(f) && explained && !dated)
	})
}

// repeated makes a request like an earlier one that worked, in all but the values that the rule is about.
func (w *writer) repeated(earlier, given values) values {
	if given.any(w.rule.names) {
		given = given.without(func(f *resource.Field, value any) bool { return !w.rule.names(f, value) })
	}
	merged := earlier.without(func(f *resource.Field, value any) bool { return isName(f) && !w.rule.names(f, value) })
	maps.Copy(merged, given)
	return merged
}

// namesNothing reports whether a field of a request is to name an object that the scenario has deleted.
// For a rule about a reference to nothing it makes one and deletes it, since a made-up id could be somebody's.
func (w *writer) namesNothing(op *resource.Op, given values) bool {
	return slices.ContainsFunc(choosable(op), func(f *resource.Field) bool {
		if o := w.latest(w.sources(op, f), true); o != nil && o.gone() {
			return true
		}
		if given[f] == nil || !w.makes(op, f) || !w.rule.names(f, nil) || !lexicon.Existence.In(w.Rule) || w.rule.has("already") {
			return false
		}
		if maker := w.obtain(f.Makers, false).source; maker == nil || len(maker.Undoers()) == 0 {
			w.fail("%s cannot be given an id that is sure to name nothing", f.Path)
		} else {
			w.succeed("setup", maker.Undoers()[0], nil)
		}
		return true
	})
}

// refusals lists the statuses by which an operation may uphold a rule: the usual ones, and
// those of its definition that say nothing of the caller, the path, the method or the load.
func refusals(op *resource.Op) []int {
	rare := []int{http.StatusPaymentRequired, http.StatusPreconditionFailed, http.StatusRequestEntityTooLarge, http.StatusLocked, http.StatusFailedDependency}
	rare = slices.DeleteFunc(rare, func(status int) bool { return !op.Documents(status) })
	return append(rare, http.StatusBadRequest, http.StatusConflict, http.StatusUnprocessableEntity)
}
