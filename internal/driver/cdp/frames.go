package cdp

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// frames follows a page's events, to know where scripts can run and what is loading.
type frames struct {
	mu        sync.Mutex
	worlds    map[cdp.FrameID]string // the id of each frame's execution context
	loading   map[cdp.FrameID]bool
	requested map[cdp.FrameID]time.Time // navigations that have yet to start
	changed   chan struct{}
}

func newFrames() *frames {
	return &frames{
		worlds:    map[cdp.FrameID]string{},
		loading:   map[cdp.FrameID]bool{},
		requested: map[cdp.FrameID]time.Time{},
		changed:   make(chan struct{}, 1),
	}
}

func (f *frames) observe(event any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExecutionContextCreated:
		var aux struct {
			FrameID   cdp.FrameID
			IsDefault bool
		}
		if json.Unmarshal(e.Context.AuxData, &aux) == nil && aux.IsDefault {
			f.worlds[aux.FrameID] = e.Context.UniqueID
		}
	case *cdppage.EventFrameRequestedNavigation:
		if e.Disposition == "currentTab" {
			f.requested[e.FrameID] = time.Now()
		}
	case *cdppage.EventFrameStartedLoading:
		f.loading[e.FrameID] = true
		delete(f.requested, e.FrameID)
	case *cdppage.EventFrameStoppedLoading:
		delete(f.loading, e.FrameID)
	case *cdppage.EventFrameDetached:
		delete(f.loading, e.FrameID)
		delete(f.requested, e.FrameID)
		delete(f.worlds, e.FrameID)
	default:
		return
	}
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

func (f *frames) world(frame cdp.FrameID) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.worlds[frame]
}

// settle waits until a frame is neither loading nor about to.
func (f *frames) settle(ctx context.Context, frame cdp.FrameID) error {
	// A request that has not started by then never will: another program handles the link.
	const startsWithin = 2 * time.Second
	for {
		f.mu.Lock()
		loading, left := f.loading[frame], time.Until(f.requested[frame].Add(startsWithin))
		f.mu.Unlock()

		var abandoned <-chan time.Time
		if left > 0 {
			abandoned = time.After(left)
		} else if !loading {
			return nil
		}
		select {
		case <-f.changed:
		case <-abandoned:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
