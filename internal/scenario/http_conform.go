package scenario

import (
	"cmp"

	"assay/internal/session"
)

// conform holds an answer against the definition, if its operation is in there.
func (x *execution) conform(a *httpAction, exchange *session.Exchange) {
	op := cmp.Or(exchange.Op, a.op)
	if op == nil {
		return
	}
	x.reach(op, exchange.Status)
}
