package proxy

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"
)

const (
	// inFlight is how many chunks may be on their way, so that a delay does not also limit the rate.
	inFlight = 64
	// slicesASecond is how finely a limited rate is dealt out.
	slicesASecond = 50
)

// harm is a fault as a link sees it.
type harm struct {
	// label has a %s for the upstream.
	label                string
	delay, jitter        time.Duration
	rate                 float64
	reset, swallow, down bool

	// felt is set once any traffic has met it.
	felt atomic.Bool
	over context.Context
	end  context.CancelFunc
}

// link is one connection through a relay.
type link struct {
	relay  *relay
	client *net.TCPConn
	ctx    context.Context
	cut    context.CancelFunc
}

// chunk is what one read gave.
type chunk struct {
	data []byte
	read time.Time
	err  error
}

// carry copies one direction, and reports whether the other may go on.
func (l *link) carry(from, to net.Conn) bool {
	chunks := make(chan chunk, inFlight)
	go l.read(from, chunks)
	for c := range chunks {
		if len(c.data) > 0 && !l.pass(c, to) {
			return false
		}
		if c.err != nil {
			half, ok := to.(interface{ CloseWrite() error })
			return errors.Is(c.err, io.EOF) && ok && half.CloseWrite() == nil
		}
	}
	return false
}

func (l *link) read(from net.Conn, chunks chan<- chunk) {
	defer close(chunks)
	buffer := make([]byte, 32<<10)
	for err := error(nil); err == nil; {
		var n int
		n, err = from.Read(buffer)
		select {
		case chunks <- chunk{bytes.Clone(buffer[:n]), time.Now(), err}:
		case <-l.ctx.Done():
			return
		}
	}
}

// pass does to a chunk what the fault asks, and reports whether the link survives.
func (l *link) pass(c chunk, to net.Conn) bool {
	h := l.relay.harm.Load()
	if h != nil {
		h.felt.Store(true)
	}
	switch {
	case h == nil:
	case h.reset, h.down:
		_ = l.client.SetLinger(0) // so that closing sends a reset; without it the link still ends
		return false
	case h.swallow:
		// The stream has a hole now, so the link cannot outlive the fault.
		select {
		case <-h.over.Done():
		case <-l.ctx.Done():
		}
		return false
	case h.delay > 0 && to == net.Conn(l.client):
		l.wait(h, c.read.Add(h.delay-h.jitter+rand.N(2*h.jitter+1)))
	case h.rate > 0:
		return l.trickle(h, c.data, to)
	}
	_, err := to.Write(c.data)
	return err == nil
}

func (l *link) trickle(h *harm, data []byte, to net.Conn) bool {
	for due := time.Now(); len(data) > 0; {
		n := min(len(data), max(int(h.rate/slicesASecond), 1))
		due = due.Add(time.Duration(float64(n) / h.rate * float64(time.Second)))
		l.wait(h, due)
		if _, err := to.Write(data[:n]); err != nil {
			return false
		}
		data = data[n:]
	}
	return true
}

// wait ends early with the fault or the link.
func (l *link) wait(h *harm, until time.Time) {
	select {
	case <-time.After(time.Until(until)):
	case <-h.over.Done():
	case <-l.ctx.Done():
	}
}
