package session

import (
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// fatalStreak is how many refused connections, or how many different
	// operations that stop working, in a row mean that the target has died.
	fatalStreak = 3
	// silentStreak is the same for operations that give no answer and never have.
	silentStreak = 12
	// restartTime is how long a target may be away and still be taken to be restarting.
	restartTime = 3 * time.Second
	// suspectsKept is how many requests are kept from each side of the first failure.
	suspectsKept = 4
	// maxTracked bounds what is remembered by operation, as raw paths have no end.
	maxTracked = 10_000
)

// health tells a dead target from an operation that fails on its own.
type health struct {
	mu     sync.Mutex
	worked map[string]bool
	// before holds the last requests that were answered, and after the first
	// that failed since.
	before, after []*Exchange
	refused       int
	// broken holds the operations that have stopped working, and silent those that gave no answer.
	broken, silent []string
	// since is when the first request failed, if none has been answered after it.
	since time.Time
}

func (h *health) note(operation string, x *Exchange) {
	h.mu.Lock()
	defer h.mu.Unlock()
	gateway := x.Status >= http.StatusBadGateway && x.Status <= http.StatusGatewayTimeout && !x.limited()
	if (x.Err != nil || gateway) && h.since.IsZero() {
		h.since = time.Now()
	}
	switch {
	case errors.Is(x.Err, ErrDown):
		h.refused++
	case gateway || errors.Is(x.Err, ErrTimeout) || errors.Is(x.Err, ErrDropped):
		if len(h.after) < suspectsKept {
			h.after = append(h.after, x)
		}
		if h.worked[operation] && !slices.Contains(h.broken, operation) {
			h.broken = append(h.broken, operation)
		}
		if !gateway && !slices.Contains(h.silent, operation) {
			h.silent = append(h.silent, operation)
		}
	case x.Err == nil:
		if h.worked == nil {
			h.worked = map[string]bool{}
		}
		if len(h.worked) < maxTracked {
			h.worked[operation] = true
		}
		// A failure just before this answer may be the blow that the target dies of.
		h.before = append(append(h.before, h.after...), x)
		h.before = slices.Delete(h.before, 0, max(0, len(h.before)-suspectsKept))
		h.after, h.refused, h.broken, h.silent, h.since = nil, 0, nil, nil, time.Time{}
	}
}

// Away reports whether the target as a whole has stopped answering, so that a
// request which fails is not to blame, and whether it may still be only restarting.
func (s *Session) Away() (away, briefly bool) {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	away = len(h.worked) > 0 && (h.refused > 0 || max(len(h.broken), len(h.silent)) > 1)
	return away, away && time.Since(h.since) < restartTime
}

// Died reports whether a target that used to answer has stopped, and returns
// the last requests that reached it, oldest first. An answer revives it.
func (s *Session) Died() (last []*Exchange, died bool) {
	h := &s.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.worked) == 0 || h.refused < fatalStreak && len(h.broken) < fatalStreak && len(h.silent) < silentStreak || time.Since(h.since) < restartTime {
		return nil, false
	}
	last = slices.Concat(h.before, h.after)
	slices.SortStableFunc(last, func(a, b *Exchange) int { return a.Started.Compare(b.Started) })
	return last, true
}
