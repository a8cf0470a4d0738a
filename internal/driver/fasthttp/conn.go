package fasthttp

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"syscall"
	"time"

	"github.com/valyala/fasthttp"

	"assay/plugin"
)

type origin struct{ scheme, host string }

type conn struct {
	net.Conn
	socket    syscall.RawConn // nil if the dialer's connection has none
	origin    origin
	tls       *tls.ConnectionState
	reader    *bufio.Reader
	writer    *bufio.Writer
	response  fasthttp.Response
	idleSince time.Time
}

func (c *conn) close() { _ = c.Close() }

// send writes a request and waits for the first byte of an answer.
func (c *conn) send(req *fasthttp.Request) error {
	writeErr := cmp.Or(req.Write(c.writer), c.writer.Flush())
	if _, network := errors.AsType[net.Error](writeErr); writeErr != nil && !network {
		return writeErr
	}
	// A server may refuse a large body and hang up: its answer is worth more than the write error.
	if _, err := c.reader.Peek(1); err != nil {
		return cmp.Or(writeErr, err)
	}
	return nil
}

// usable reports whether an idle connection is still open and silent. Where
// the system cannot tell, it must have been in use just now.
func (c *conn) usable() bool {
	if c.reader.Buffered() > 0 {
		return false
	}
	if quiet, known := isQuiet(c.socket); known {
		return quiet
	}
	return time.Since(c.idleSince) < time.Second
}

// reuse returns an idle connection, or nil.
func (t *transport) reuse(o origin) *conn {
	for {
		c := t.take(o)
		if c == nil || c.usable() {
			return c
		}
		c.close()
	}
}

func (t *transport) take(o origin) *conn {
	t.mu.Lock()
	defer t.mu.Unlock()
	idle := t.idle[o]
	if len(idle) == 0 {
		return nil
	}
	t.idle[o] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

func (t *transport) put(c *conn) {
	c.idleSince = time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.idle[c.origin] = append(t.idle[c.origin], c)
}

// CloseIdleConnections is what [net/http.Client] looks for in a transport.
func (t *transport) CloseIdleConnections() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, idle := range t.idle {
		for _, c := range idle {
			c.close()
		}
	}
	clear(t.idle)
}

func (t *transport) dial(ctx context.Context, o origin) (*conn, error) {
	c, err := connect(ctx, t.network, o)
	if err == nil {
		c.reader, c.writer = bufio.NewReaderSize(c.Conn, t.maxHeader), bufio.NewWriter(c.Conn)
	}
	return c, err
}

// connect opens a connection that has no buffers yet.
func connect(ctx context.Context, network plugin.Network, o origin) (*conn, error) {
	port, ok := map[string]string{"http": "80", "https": "443"}[o.scheme]
	if !ok {
		return nil, fmt.Errorf("unsupported protocol scheme %q", o.scheme)
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	dial, u := network.Dial, url.URL{Host: o.host}
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	raw, err := dial(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port)))
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: raw, origin: o}
	if system, ok := raw.(syscall.Conn); ok {
		c.socket, _ = system.SyscallConn()
	}
	if o.scheme == "https" {
		config := cmp.Or(network.TLS.Clone(), new(tls.Config))
		config.ServerName, config.NextProtos = cmp.Or(config.ServerName, u.Hostname()), nil
		secure := tls.Client(raw, config)
		if err := secure.HandshakeContext(ctx); err != nil {
			raw.Close()
			return nil, err
		}
		c.Conn, c.tls = secure, new(secure.ConnectionState())
	}
	return c, nil
}
