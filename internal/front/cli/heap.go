package cli

import (
	"os"
	"runtime/debug"
)

// collectLess is for reading a definition, a suite or a run. Nearly all that it
// allocates stays in use, so collecting early frees nothing. It returns its undo.
func collectLess() func() { return growHeap(400) }

// growHeap lets the heap grow by a percentage between collections, unless the
// user chose otherwise. It returns its undo.
func growHeap(percent int) func() {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}
