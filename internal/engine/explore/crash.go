package explore

import (
	"fmt"
	"runtime/debug"
)

// crash carries a worker's panic, and the stack that it began on, to another goroutine.
type crash struct {
	cause any
	stack []byte
}

func newCrash(cause any) crash {
	if inner, ok := cause.(crash); ok {
		return inner
	}
	return crash{cause, debug.Stack()}
}

func (c crash) Error() string { return fmt.Sprintf("%v\n\n%s", c.cause, c.stack) }
