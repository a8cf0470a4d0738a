package explore

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

	"assay/internal/resource"
	"assay/internal/session"
)

// turns lets requests overlap until the API shows that it cannot take that, as
// one whose database locks does. From then on each write goes alone.
type turns struct {
	gate  sync.RWMutex
	alone atomic.Bool
	// suspected holds the operations that were repeated alone, and trials counts them.
	suspected sync.Map
	trials    atomic.Int64
}

// maxTrialsAlone bounds how often all workers are stopped to test for that.
const maxTrialsAlone = 8

func (x *Explorer) call(ctx context.Context, c Case, alone bool) (*session.Exchange, error) {
	if alone || x.turns.alone.Load() && c.Op.Effect != resource.Read {
		x.turns.gate.Lock()
		defer x.turns.gate.Unlock()
	} else {
		x.turns.gate.RLock()
		defer x.turns.gate.RUnlock()
	}
	return x.Session.Call(ctx, session.Call{Op: c.Op.Operation, Input: c.Input, As: c.As})
}

// crowded reports whether a crash is worth repeating with no other request in flight.
func (x *Explorer) crowded(t *Trial) bool {
	repeatable := t.Op.Method != http.MethodPost && t.Op.Method != http.MethodPatch || t.Op.Effect == resource.Create && x.Works(t.Op)
	if t.Status != http.StatusInternalServerError || t.Altered || t.Guessed || !repeatable || x.Workers == 1 || x.turns.alone.Load() {
		return false
	}
	_, before := x.turns.suspected.LoadOrStore(t.Op, true)
	return !before && x.turns.trials.Add(1) <= maxTrialsAlone
}
