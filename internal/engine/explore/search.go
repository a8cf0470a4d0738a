package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/ledger"
	"assay/internal/session/policy"
	"assay/internal/session/wire"
)

// search is the progress made on an operation that does not work yet.
type search struct {
	// tried holds the signatures of the requests sent.
	tried map[string]bool
	// paths holds the signatures of the paths that were given up on.
	paths map[string]bool
	// step counts the changes of approach made.
	step int
	// sent counts requests, and refused those in a row that no value could have saved.
	sent, refused int
	salt          uint64
	// enriched is set for a create that has been sent with more than it needs.
	enriched bool
}

// Bounds on the search for one operation.
const (
	triesPerSweep = 14
	triesInAll    = 48
	pathsPerSweep = 4
	refusalsInAll = 8
)

// hopeless reports whether more tries would be wasted.
func (s *search) hopeless() bool { return s.sent >= triesInAll || s.refused >= refusalsInAll }

// effort says how hard one sweep tries.
type effort struct {
	// guesses bounds the requests that the API's complaints did not lead to.
	guesses int
	// shared lets a disruptive operation use up an object that others use too.
	shared bool
}

// seek tries to make an operation work.
func (x *Explorer) seek(ctx context.Context, op *resource.Op, e effort) {
	shared := e.shared
	st := x.states[op]
	s := &st.search
	r, _ := x.recipeOf(op)
	approaches := x.approaches(op)
	sw := sweep{search: s, explorer: x}
	for budget, idle := triesPerSweep, 0; budget > 0 && idle < 3*triesPerSweep && !s.hopeless() && !x.Stopped(ctx); idle++ {
		if makers, _ := x.targetMakers(op); op.Disrupts {
			if r.fresh = !shared && len(makers) > 0; !shared && !r.fresh && op.OnItem() && x.shares(op) {
				return
			}
		}
		o := order{op: op, recipe: r, salt: s.salt, choose: sw.choose, held: sw.held}
		t, err := x.attempt(ctx, o, sw.worth)
		switch {
		case t.OK():
			if x.succeed(t); len(s.paths) > 0 && len(t.Held) == 0 {
				x.Ledger.Commend(t.Scope)
			}
			return
		case t != nil:
			budget--
			s.sent++
			r, sw.held = t.recipe, nil
			if r.fresh && r.after == nil {
				sw.held = t.Held // a refused request left them as they were
			}
			if repaired, ok := sw.diagnose(t); ok {
				r, sw.home = repaired, nil
				x.remember(op, r, false)
				continue
			}
			if t.Guessed || t.Status == 0 || t.Status == http.StatusTooManyRequests {
				return
			}
			if e.guesses--; e.guesses == 0 {
				budget = 0
			}
			if sw.blamesPath(t) {
				continue
			}
		case errors.Is(err, errNoPath) && !sw.exhausted:
			sw.exhausted, sw.path, sw.home = true, sw.home, nil
		case errors.Is(err, errTried) && sw.home != nil:
			sw.path, sw.home = sw.home, nil
		case !errors.Is(err, errTried):
			st.mu.Lock()
			st.obstacle = err
			st.mu.Unlock()
			if r.shape == firstRecipe(op).shape || s.sent == 0 {
				return
			}
		}
		if s.step >= len(approaches) {
			s.step = 0 // the next sweep has new objects to try them with
			x.remember(op, recipe{shape: firstRecipe(op).shape, rules: r.rules}, false)
			return
		}
		if r = approaches[s.step](recipe{shape: firstRecipe(op).shape, rules: r.rules}); r.after != nil {
			sw.held = nil
		}
		x.remember(op, r, false)
		s.step++
	}
}

// shares reports whether the object that an operation would act on is one that others use.
func (x *Explorer) shares(op *resource.Op) bool {
	paths, _ := x.bind(op, nil, x.generator(op, 0))
	return len(paths) > 0
}

// Try sends an operation's first request once. It returns nil if it cannot be sent.
func (x *Explorer) Try(ctx context.Context, op *resource.Op) *Trial {
	t, _ := x.attempt(ctx, order{op: op, recipe: firstRecipe(op)}, nil)
	if t.OK() {
		x.succeed(t)
	}
	return t
}

// succeed records the recipe that worked, and offers what it made to all.
func (x *Explorer) succeed(t *Trial) {
	r := t.recipe
	r.path, r.fresh = t.Scope, r.fresh || t.Op.Disrupts
	x.remember(t.Op, r, true)
	if !t.Op.Disrupts {
		share(t)
	}
}

func share(t *Trial) {
	for _, o := range slices.Concat(t.Made, t.Held) {
		o.Share()
	}
}

// sweep is one round of a search.
type sweep struct {
	*search
	explorer *Explorer
	// path is the one being worked on, and held the objects made for it.
	path []ledger.Binding
	held []*ledger.Object
	// home is the path to go back to while another is tried, and answer what it gave.
	home   []ledger.Binding
	answer string
	// moves counts the paths given up on in this round. Once exhausted, the best one is kept to.
	moves     int
	exhausted bool
}

// choose keeps to the current path, or takes the best that was not given up on.
func (s *sweep) choose(paths [][]ledger.Binding) []ledger.Binding {
	for _, path := range paths {
		if s.path == nil && s.moves%2 == 1 && isNewName(path) && slices.ContainsFunc(paths, func(p []ledger.Binding) bool { return !isNewName(p) && !guessed(p) }) {
			continue // a new name has just failed, so try one that exists
		}
		if signature := s.signPath(path); s.path == nil && (s.exhausted || !s.paths[signature]) && (!guessed(path) || guessed(paths[0])) ||
			s.path != nil && signature == s.signPath(s.path) {
			s.path = path
			return path
		}
	}
	if s.path != nil {
		s.path = nil
		return s.choose(paths)
	}
	return nil
}

func isNewName(path []ledger.Binding) bool {
	return len(path) > 0 && path[len(path)-1].Score == scoreNewName
}

// signPath tells paths apart by their objects, and by how much has happened to those.
func (s *sweep) signPath(path []ledger.Binding) string {
	var signature strings.Builder
	for _, b := range path {
		switch {
		case b.Object != nil:
			fmt.Fprint(&signature, b.Values, s.explorer.Ledger.Activity(b.Object)/3)
		case !s.explorer.Ledger.Unique(b.Values[len(b.Values)-1]):
			fmt.Fprint(&signature, b.Values)
		}
	}
	return signature.String()
}

// worth reports whether a request differs from all before it in more than its new names.
func (s *sweep) worth(c Case) bool {
	var signature strings.Builder
	fmt.Fprint(&signature, c.Input.MediaType, len(c.Setup), c.recipe.after != nil && len(c.Setup) > 0)
	if !c.recipe.fresh {
		signature.WriteString(s.signPath(c.Scope))
	}
	for _, t := range c.Setup {
		signature.WriteString(t.Op.Name())
	}
	c.Op.Walk(c.Input, func(f *resource.Field, value any) bool {
		text := ""
		if !schema.TypeOf(value).Has(schema.Object | schema.Array) {
			text = wire.Text(value)
		}
		if at := strings.Index(text, s.explorer.Ledger.Tag()); at >= 0 && (!f.Refers() || !s.explorer.Ledger.Names(text)) {
			text = text[:at] + text[min(at+ledger.TokenLength, len(text)):]
		}
		signature.WriteString(f.Path + "=" + text[:min(len(text), 24)] + ";")
		return true
	})
	seen := s.tried[signature.String()]
	s.tried[signature.String()] = true
	return !seen
}

// diagnose returns a recipe that answers what the API said, if it said anything of use.
func (s *sweep) diagnose(t *Trial) (recipe, bool) {
	if t.Status == http.StatusConflict {
		s.salt++
	}
	if t.Status < http.StatusBadRequest || t.Status == http.StatusUnauthorized {
		s.refused = refusalsInAll
		return recipe{}, false
	}
	if t.Status == http.StatusPreconditionRequired && t.Op.Param("header", "If-Match") != nil {
		place := t.Op.ParamRoot(t.Op.Param("header", "If-Match")).Place
		return t.recipe.including(place), !t.recipe.rules[place].include
	}
	// A refusal is about a value only if it quotes one.
	quotes := slices.ContainsFunc(complaints(t.Exchange), func(c complaint) bool {
		return slices.ContainsFunc(s.explorer.suspects(t, c), func(suspect suspect) bool {
			return suspect.present && (s.explorer.Ledger.Tagged(suspect.value) && strings.Contains(c.text, wire.Text(suspect.value)) ||
				schema.TypeOf(suspect.value) == schema.String && slices.Contains(quoted(c.text), suspect.value))
		})
	})
	if forbidden := policy.Forbidden(t.Exchange); forbidden && !quotes {
		// Some APIs answer so to a bad value, or for an object in the wrong state.
		said := statement(strings.ToLower(s.explorer.Message(t.Exchange)))
		switch s.refused++; {
		case len(t.Op.Slots) == 0 && t.Op.Body == nil || t.Status == http.StatusNotImplemented:
			s.refused = refusalsInAll
		case said == "" || said.has("forbidden", "permission", "denied", "admin", "disabled", "scope", "privilege", "authoriz", "method not allowed"):
			s.refused += refusalsInAll/2 - 1
		}
		return recipe{}, false
	}
	s.refused = 0
	if t.Guessed || t.Status == http.StatusNotFound && !quotes {
		return recipe{}, false
	}
	return s.explorer.repair(t)
}

// blamesPath moves on to other objects if they may be what is wrong, and reports
// whether it did. If they fare no better, it goes back to the first.
func (s *sweep) blamesPath(t *Trial) bool {
	answer := fmt.Sprint(t.Status, len(s.explorer.Message(t.Exchange)))
	lost := t.Status == http.StatusNotFound || t.Status == http.StatusConflict || t.Op.Body == nil
	probing := s.home != nil
	if !probing || answer != s.answer && !lost {
		s.home, s.answer = t.Scope, answer
	}
	// Bad input is more often the fault of the input.
	if len(t.Scope) == 0 || len(t.Held) > 0 || s.exhausted || !lost && (probing || s.step%3 != 1 && !isNewName(t.Scope)) ||
		t.Op.Body != nil && s.moves > s.step {
		s.path, s.home = s.home, nil
		return false
	}
	s.paths[s.signPath(t.Scope)], s.path = true, nil
	s.moves++
	s.exhausted = s.moves > pathsPerSweep
	return true
}

// approach changes a recipe when the API's answer gives no clue.
type approach func(recipe) recipe

func reshaped(change func(*shape)) approach {
	return func(r recipe) recipe {
		change(&r.shape)
		return r
	}
}

// approaches lists what to try on an operation, the likeliest first.
func (x *Explorer) approaches(op *resource.Op) []approach {
	const singles, preludes = 6, 8
	all := []approach{reshaped(func(s *shape) { s.refer = true }), nextReferences(op)}
	first := x.preludes(op)
	first = first[:min(len(first), preludes)]
	for len(first) > 0 && first[0].Near(op) {
		all, first = append(all, after(first[0], first[0].Disrupts)), first[1:]
	}
	all = append(all,
		reshaped(func(s *shape) { s.breadth, s.echo = basics, false }),
		reshaped(func(s *shape) { s.breadth, s.refer = linked, true }),
		reshaped(func(s *shape) { s.breadth, s.refer = basics, true }),
		reshaped(func(s *shape) { s.freshRefs = true }),
		reshaped(func(s *shape) { s.empty = true }),
		nextReferences(op),
		reshaped(func(s *shape) { s.echo = !s.echo }),
		reshaped(func(s *shape) { s.breadth, s.echo = full, false }),
		reshaped(func(s *shape) { s.flags = true }),
	)
	for i := range op.Recorded {
		all = append(all, reshaped(func(s *shape) { s.recorded = (i + 2) % (len(op.Recorded) + 1) }))
	}
	for _, v := range slices.Concat(mediaVariants(op), branchVariants(op)) {
		all = append(all, v.apply)
	}
	for _, prelude := range first {
		all = append(all, after(prelude, true))
	}
	for _, variants := range [][]Variant{enumVariants(op, true), optionVariants(op)} {
		for _, v := range variants[:min(len(variants), singles)] {
			all = append(all, v.apply)
		}
	}
	return all
}

// nextReferences moves each required reference on to its next object.
func nextReferences(op *resource.Op) approach {
	return func(r recipe) recipe {
		for _, f := range op.RequiredReferences() {
			r = r.with(f.Place, func(r *rule) { r.pick++ })
		}
		return r
	}
}

func after(prelude *resource.Op, fresh bool) approach {
	return reshaped(func(s *shape) { s.after, s.fresh = prelude, s.fresh || fresh })
}

// preludes lists the writes that may put an operation's target in the state it needs.
func (x *Explorer) preludes(op *resource.Op) []*resource.Op {
	if len(op.Slots) == 0 {
		return nil
	}
	preludes := x.filter(x.Model.Ops, func(other *resource.Op, _ *state) bool {
		if other == op || other.Effect == resource.Read || other.Effect == resource.Delete || len(other.Slots) == 0 || !x.Works(other) {
			return false
		}
		if r, _ := x.recipeOf(other); r.after == op {
			return false
		}
		// What has a long list of things to do with it is no state machine.
		return other.Near(op) || other.Target().Kind == op.Target().Kind && !other.OnItem() && other.Effect != resource.Update && op.Effect != resource.Read && x.Model.Acts(op.Target().Kind) <= 12
	})
	rank := func(other *resource.Op) int {
		if other.Near(op) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(preludes, func(a, b *resource.Op) int { return cmp.Compare(rank(a), rank(b)) })
	return preludes
}
