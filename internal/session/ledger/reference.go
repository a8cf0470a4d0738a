package ledger

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session/wire"
)

// Reference is a value for a field that names an object.
type Reference struct {
	Value  any
	Object *Object
	score  int
}

// References returns the values that a field may refer to objects by, best first.
func (l *Ledger) References(f *resource.Field, scope []Binding, held []*Object) []Reference {
	l.mu.Lock()
	defer l.mu.Unlock()
	var references []Reference
	for _, o := range l.related(f.Nouns, f.Want, held) {
		kin, ok := kinship(o, scope)
		affinity := o.Nouns.Affinity(f.Nouns)
		if !ok || o.Tie || len(o.Scope) > 0 && kin <= 0 && len(scope) > 0 && o.Origin != Made {
			continue
		}
		score := kin + o.Origin.score() + scoreMention*affinity + min(len(o.touched), 10)
		switch {
		case slices.ContainsFunc(scope, func(b Binding) bool { return b.Object == o }):
			score -= scoreSibling // another object is likelier meant than the one in the path
		case slices.Contains(held, o) && affinity > 0:
			score += scoreHeld
		case o.Self:
			score += scoreSelf
		case o.alias:
			score -= Made.score() - scoreSibling
		}
		for i, fit := range l.fittings(o, f.Want) {
			if i < 2 && (fit.fit >= resource.FitNamed+30 || affinity > 0 && fit.fit >= resource.FitHandle) {
				references = append(references, Reference{typed(fit.value, f.Leaf()), o, score + fit.fit - 4*i*scoreFirstGuess})
			}
		}
	}
	slices.SortStableFunc(references, func(a, b Reference) int { return cmp.Compare(b.score, a.score) })
	seen := map[string]bool{}
	return slices.DeleteFunc(references, func(r Reference) bool {
		repeated := seen[wire.Text(r.Value)]
		seen[wire.Text(r.Value)] = true
		return repeated
	})
}

// Whose says where the value of a field that may refer to an object came from.
func (l *Ledger) Whose(f *resource.Field, value any, scope []Binding) Origin {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, origin := l.referent(f, value, scope)
	return origin
}

// Refers returns the object that the value of a field names, or nil.
func (l *Ledger) Refers(f *resource.Field, value any, scope []Binding) *Object {
	l.mu.Lock()
	defer l.mu.Unlock()
	o, _ := l.referent(f, value, scope)
	return o
}

func (l *Ledger) referent(f *resource.Field, value any, scope []Binding) (*Object, Origin) {
	spelt := wire.Text(value)
	var found *Object
	origin, bestRank := Example, 0
	for _, o := range l.byValue[spelt] {
		kin, ok := kinship(o, scope)
		affinity := o.Nouns.Affinity(f.Nouns)
		if !ok || o.Tie || o.Origin < origin || o.Origin == Inner && kin < scoreParent || affinity == 0 && kin < scoreParent && !isOpaque(value) {
			continue
		}
		// Under an existing parent, a value that one of ours holds may be anyone's.
		inside := kin >= scoreParent && Anchor(o.Scope) != nil
		for i, fit := range l.fittings(o, f.Want) {
			// The id of some other object, held by one of ours, is not ours.
			own := fit.Holder == nil && (fit.declared || fit.Identifies(o.Nouns) || inside && !fit.IsKey())
			sure := affinity > 0 && (i == 0 || !f.Want.Numeric && schema.TypeOf(fit.value) == schema.String) || isOpaque(value) || l.Tagged(value) || fit.fit >= resource.FitNamed+30 && f.Role != resource.Key
			rank := 100*int(o.Origin) + 4*affinity
			if !o.Gone() {
				rank += 2
			}
			if o.Maker != nil {
				rank++
			}
			if own && sure && fit.text == spelt && rank >= bestRank {
				found, origin, bestRank = o, o.Origin, rank
			}
		}
	}
	given, isGiven := l.Given(nil, f.Path, f.Name)
	switch {
	case l.unique(value):
		origin = Made
	case origin < Given && isGiven && slices.Contains(strings.Split(wire.Text(given), ","), spelt):
		origin = Given
	case origin == Example && l.isExisting(f.Nouns, value):
		origin = Existing
	}
	return found, origin
}

// Taken reports whether an object that is not the run's is known by a value.
func (l *Ledger) Taken(nouns resource.Nouns, value any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.isExisting(nouns, value)
}

// IsSelf reports whether a value identifies the caller's own account.
func (l *Ledger) IsSelf(value any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.byValue[wire.Text(value)], func(o *Object) bool {
		return o.Self && slices.ContainsFunc(o.attrs, func(a attr) bool { return a.Identifies(o.Nouns) && a.text == wire.Text(value) })
	})
}

// Holds reports whether an object of the run already has a value in a property
// of this name, so that sending it back changes nothing.
func (l *Ledger) Holds(o *Object, name string, value any) bool {
	held := false
	schema.Walk(l.Doc(o), func(_, property string, there any) {
		held = held || property == name && schema.Equal(there, value)
	})
	return held
}
