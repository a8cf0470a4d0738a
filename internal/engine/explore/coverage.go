package explore

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"assay/internal/resource"
	"assay/internal/session/policy"
	"assay/result"
)

// Coverage says whether an operation was reached and, if not, why and what would help.
func (x *Explorer) Coverage(op *resource.Op) result.Coverage {
	s := x.states[op]
	s.mu.Lock()
	defer s.mu.Unlock()
	c := result.Coverage{Operation: op.Name(), Tags: op.Tags, Reached: s.answered}
	refusal, refused := errors.AsType[*policy.Refusal](s.obstacle)
	missing, isMissing := errors.AsType[*MissingError](s.obstacle)
	if held := x.Policy.Held(op); held != nil {
		refusal, refused = held, true
	}
	if s.last != nil && !s.answered {
		c.Status = s.last.Status
	}
	switch {
	case s.answered:
	case op.Flaw != "":
		c.Reason = "the definition is flawed: " + op.Flaw
	case s.last != nil && s.last.Guessed && (s.last.Status == http.StatusNotFound || s.last.Status == http.StatusBadRequest):
		lacks(&c, guessedNames(s.last))
	case s.last != nil && s.last.Status == 0:
		c.Reason = s.last.Exchange.Err.Error()
	case s.last != nil:
		c.Reason = strings.TrimSuffix(fmt.Sprintf("answered %d: %s", s.last.Status, x.Message(s.last.Exchange)), ": ")
	case refused:
		c.Reason, c.Fix, c.Held = refusal.Error(), refusal.Fix, true
	case isMissing:
		lacks(&c, missing.Names)
	case s.obstacle != nil:
		c.Reason = s.obstacle.Error()
	default:
		c.Reason, c.Fix = "the run ended before it was tried", "--max-time"
	}
	return c
}

func lacks(c *result.Coverage, names []string) {
	c.Reason, c.Missing = (&MissingError{names}).Error(), names
	c.Fix = "--param " + strings.Join(names, "=VALUE --param ") + "=VALUE"
}

func guessedNames(t *Trial) []string {
	var names []string
	for _, b := range t.Scope {
		if b.Score <= scoreGuess {
			names = append(names, paramNames(b.Slot)...)
		}
	}
	return names
}

// Failure returns the most telling answer of an operation that never gave a 2xx, or nil.
func (x *Explorer) Failure(op *resource.Op) *Trial {
	s := x.states[op]
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.answered {
		return nil
	}
	return s.last
}
