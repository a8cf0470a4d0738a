// Package pause is a sleep that a context can end.
package pause

import (
	"context"
	"time"
)

// For waits for a time, and reports whether it was over before ctx ended.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
