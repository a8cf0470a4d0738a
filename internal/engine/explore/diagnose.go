package explore

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"assay/internal/resource"
	"assay/internal/schema"
	"assay/internal/session"
	"assay/internal/session/policy"
	"assay/internal/session/wire"
)

// diagnose returns a recipe that answers what the API said, if it said anything of use.
func (s *seeker) diagnose(t *Trial) (recipe, bool) {
	if t.Status == http.StatusConflict && !s.recalled {
		s.salt++
	}
	if t.Status < http.StatusBadRequest && !errors.Is(t.Exchange.Err, session.ErrDropped) || t.Status == http.StatusUnauthorized {
		s.refused = refusalsInAll
		return recipe{}, false
	}
	if t.Status == http.StatusPreconditionRequired && t.Op.Param("header", "If-Match") != nil {
		place := t.Op.ParamRoot(t.Op.Param("header", "If-Match")).Place
		return t.recipe.including(place), !t.recipe.rules[place].include
	}
	if r := t.recipe; t.Op.Body == nil && t.Op.Effect != resource.Read && !r.blank && (t.Status == http.StatusUnsupportedMediaType || t.said().has("content-type", "content type", "json")) {
		r.blank = true
		return r, true
	}
	// A refusal is about a value only if it quotes one.
	forbidden := policy.Forbidden(t.Exchange)
	quotes := (forbidden || t.Status == http.StatusNotFound) && slices.ContainsFunc(t.complaints(), func(c complaint) bool {
		return slices.ContainsFunc(s.suspects(t, c), func(suspect suspect) bool {
			return suspect.present && (s.Ledger.Tagged(suspect.value) && strings.Contains(c.text, wire.Text(suspect.value)) ||
				schema.TypeOf(suspect.value) == schema.String && slices.Contains(quoted(c.text), suspect.value))
		})
	})
	if forbidden && !quotes {
		// Some APIs answer so to a bad value, or for an object in the wrong state.
		said := t.said()
		switch {
		case s.recalled:
		case len(t.Op.Slots) == 0 && t.Op.Body == nil || t.Status == http.StatusNotImplemented:
			s.refused = refusalsInAll
		case said == "" || said.has("forbidden", "permission", "denied", "admin", "disabled", "scope", "privilege", "authoriz", "method not allowed"):
			s.refused += refusalsInAll / 2
		default:
			s.refused++
		}
		return recipe{}, false
	}
	if !s.recalled {
		s.refused = 0
	}
	if r, ok := s.readdress(t); ok {
		return r, true
	}
	if t.Guessed || t.Status == http.StatusNotFound && !quotes && (len(t.Scope) > 0 || !t.said().asksFor()) {
		return recipe{}, false
	}
	return s.repair(t)
}

// readdress returns the recipe with ids in its path, if names may be why it was refused.
func (x *Explorer) readdress(t *Trial) (recipe, bool) {
	r := t.recipe
	r.byID = true
	return r, !t.recipe.byID && (t.Status == http.StatusNotFound || t.said().has("uuid", " id ")) && x.signPath(x.Ledger.ByID(t.Scope)) != x.signPath(t.Scope)
}

// blamesState reports whether an answer may mean that the target is not ready for the operation.
func (x *Explorer) blamesState(t *Trial) bool {
	if t.Status == http.StatusNotFound && t.Op.Effect == resource.Create || t.Status >= http.StatusInternalServerError {
		return false
	}
	if t.Status == http.StatusNotFound && t.Op.Effect == resource.Read && !t.Op.OnItem() && !t.Guessed {
		return true // a part, such as a receipt, may come with a later state
	}
	return !slices.Contains([]int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusUnprocessableEntity}, t.Status) || t.Op.Body == nil && t.Status != http.StatusNotFound ||
		t.said().has("state", "status", "yet", "only", "cannot", "can't", "before", "first", "empty", "transition", " no ", "is not", "must be")
}

// blamesPath moves on to other objects if they may be what is wrong, and reports
// whether it did. If they fare no better, it goes back to the first.
func (s *seeker) blamesPath(t *Trial) bool {
	answer := fmt.Sprint(t.Status, len(t.Message()))
	lost := t.Status == http.StatusNotFound || t.Status == http.StatusConflict || t.Op.Body == nil
	probing := s.home != nil
	if !probing || answer != s.answer && !lost {
		s.home, s.answer = t.Scope, answer
	}
	// With a body, the fault is more often there: the two take turns.
	if len(t.Scope) == 0 || len(t.Held) > 0 || s.moves >= pathsPerAttempt || t.Op.Body != nil && s.moves > s.step/2 && !s.recalled {
		s.path, s.home = s.home, nil
		return false
	}
	s.spent[s.signPath(t.Scope)], s.path = true, nil
	if !s.recalled {
		s.moves++
	}
	return true
}
