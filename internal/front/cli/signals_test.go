package cli

import (
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyALaterInterruptSkipsTheCleanup(t *testing.T) {
	for name, c := range map[string]struct {
		second os.Signal
		after  time.Duration
		skips  bool
	}{
		"doubled":              {os.Interrupt, 0, false},
		"passed on by wrapper": {os.Interrupt, 100 * time.Millisecond, false},
		"supervisor's repeat":  {syscall.SIGTERM, time.Second, false},
		"second Ctrl-C":        {os.Interrupt, 300 * time.Millisecond, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			signals, interrupts := make(chan os.Signal), 0
			go func() {
				signals <- os.Interrupt
				time.Sleep(c.after)
				signals <- c.second
				close(signals)
			}()
			if skips := insists(signals, func() { interrupts++ }); skips != c.skips || interrupts != 1 {
				t.Errorf("%s: skips is %v, after %d interrupts", name, skips, interrupts)
			}
		})
	}
}
