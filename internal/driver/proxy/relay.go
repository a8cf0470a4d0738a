package proxy

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"

	"assay/plugin"
)

// relay passes the connections that it accepts on to one upstream.
type relay struct {
	listen, upstream string
	dial             plugin.Dial
	harm             atomic.Pointer[harm]

	mu       sync.Mutex
	listener net.Listener
	// cut ends the connections that the listener has accepted.
	cut context.CancelFunc
	// used is set once it has had a connection.
	used, closed bool
}

func newRelay(listen, upstream string, dial plugin.Dial) (*relay, error) {
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	r := &relay{listen: listen, upstream: upstream, dial: dial}
	return r, r.open()
}

func (r *relay) open() error {
	listener, err := net.Listen("tcp", r.listen)
	if err != nil {
		return err
	}
	ctx, cut := context.WithCancel(context.Background())
	r.listener, r.cut = listener, cut
	go func() {
		for {
			client, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err == nil {
				go r.connect(ctx, client.(*net.TCPConn))
			}
		}
	}()
	return nil
}

func (r *relay) shut() {
	r.listener.Close()
	r.cut()
}

func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	r.shut()
}

func (r *relay) address() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.listener.Addr().String()
}

// divert is a [plugin.Dial] that reaches the upstream through the relay. Since
// only the socket changes, the Host header and the TLS name stay.
func (r *relay) divert(ctx context.Context, network, address string) (net.Conn, error) {
	r.mu.Lock()
	closed := r.closed
	r.mu.Unlock()
	if closed || !strings.EqualFold(address, r.upstream) {
		return r.dial(ctx, network, address)
	}
	// The port is not tried while it is closed: another program may have been given it.
	if h := r.harm.Load(); h != nil && h.down {
		h.felt.Store(true)
		return nil, &net.OpError{Op: "dial", Net: network, Err: errors.New("connection refused by the fault")}
	}
	return new(net.Dialer).DialContext(ctx, network, r.address())
}

func (r *relay) begin(h *harm) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	h.over, h.end = context.WithCancel(context.Background())
	if !r.harm.CompareAndSwap(nil, h) {
		return errors.New("the proxy at " + r.listen + " has another fault already; one address takes one at a time")
	}
	if h.down {
		// Those who are refused leave no trace, so it must do that there were some before.
		h.felt.Store(r.used)
		r.shut()
	}
	return nil
}

func (r *relay) end(h *harm) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.harm.Load() != h {
		return nil
	}
	if h.down {
		if err := r.open(); err != nil {
			return err
		}
	}
	r.harm.Store(nil)
	h.end()
	return nil
}

func (r *relay) connect(ctx context.Context, client *net.TCPConn) {
	r.mu.Lock()
	r.used = true
	r.mu.Unlock()
	defer client.Close()
	server, err := r.dial(ctx, "tcp", r.upstream)
	if err != nil {
		return
	}
	defer server.Close()
	l := &link{relay: r, client: client}
	l.ctx, l.cut = context.WithCancel(ctx)
	defer l.cut()

	var open atomic.Int32
	open.Store(2)
	for _, way := range [][2]net.Conn{{client, server}, {server, client}} {
		go func() {
			if !l.carry(way[0], way[1]) || open.Add(-1) == 0 {
				l.cut()
			}
		}()
	}
	<-l.ctx.Done()
}
