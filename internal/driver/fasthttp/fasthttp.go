// Package fasthttp is the rest plugin that trades HTTP/2 and HTTP proxies for speed.
//
// It writes and parses with the fasthttp library, but keeps its own
// connections. The library's client knows no context, sends a dropped request
// up to five times, and rewrites paths: a tester can afford none of these.
package fasthttp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"
	"sync"

	"github.com/valyala/fasthttp"

	"assay/internal/driver/nethttp"
	"assay/plugin"
)

type config struct {
	MaxHeader int `key:"max_header"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.REST, "fasthttp", config{MaxHeader: 64 << 10}, func(_ context.Context, c config) (plugin.RESTDriver, error) {
		return &driver{config: c}, nil
	})
}

type driver struct {
	config
	nethttp.Pools
}

func (d *driver) Transport(network plugin.Network) http.RoundTripper {
	t := &transport{network: network, maxHeader: d.MaxHeader, idle: map[origin][]*conn{}}
	d.Keep(t)
	return t
}

type transport struct {
	network   plugin.Network
	maxHeader int

	mu   sync.Mutex
	idle map[origin][]*conn
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	req := fasthttp.AcquireRequest()
	defer fasthttp.ReleaseRequest(req)
	if err := fill(req, r); err != nil {
		return nil, err
	}
	ctx := r.Context()
	for {
		c, reused, err := t.acquire(ctx, origin{r.URL.Scheme, r.URL.Host})
		if err != nil {
			return nil, err
		}
		b := &body{ctx: ctx, transport: t, conn: c, unwatch: context.AfterFunc(ctx, c.close)}
		answered, err := c.send(req)
		if err == nil {
			var resp *http.Response
			if resp, err = b.readHead(r); err == nil {
				return resp, nil
			}
		}
		b.release(false)
		// As net/http does: the server may have closed an idle connection at
		// the moment it was taken, and a request that only reads can go again.
		if answered || !reused || ctx.Err() != nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
			return nil, cmp.Or(ctx.Err(), err)
		}
		t.CloseIdleConnections() // so that the second try is the last
	}
}

// fill copies r into req. The target is set as a header field, where the library does not parse it.
func fill(req *fasthttp.Request, r *http.Request) error {
	if r.Body != nil {
		defer r.Body.Close()
		if _, err := io.Copy(req.BodyWriter(), r.Body); err != nil {
			return err
		}
	}
	h := &req.Header
	h.SetNoDefaultContentType(true)
	h.SetMethod(cmp.Or(r.Method, http.MethodGet))
	h.SetRequestURI(r.URL.RequestURI())
	h.SetHost(cmp.Or(r.Host, r.URL.Host))
	if _, set := r.Header["User-Agent"]; !set {
		h.SetUserAgent("Go-http-client/1.1") // some servers refuse a request with none
	}
	if r.Close {
		h.SetConnectionClose()
	}
	for name, values := range r.Header {
		if name == "Host" || name == "Content-Length" || name == "Transfer-Encoding" {
			continue
		}
		for _, value := range values {
			if name == "" || strings.ContainsAny(name, ": \r\n\x00") || strings.ContainsAny(value, "\r\n\x00") {
				return fmt.Errorf("invalid header field %q", name)
			}
			h.Add(name, value)
		}
	}
	return nil
}

// body is an answer being read. It holds its connection until it is closed or at its end.
type body struct {
	ctx       context.Context
	transport *transport
	conn      *conn
	unwatch   func() bool

	stream io.Reader
	left   int64 // bytes still promised by Content-Length, or negative
	reuse  bool
	err    error
	once   sync.Once
}

func (b *body) readHead(r *http.Request) (*http.Response, error) {
	parsed := &b.conn.response
	parsed.Reset()
	parsed.StreamBody, parsed.SkipBody = true, r.Method == http.MethodHead
	parsed.Header.SetNoDefaultContentType(true)
	if err := parsed.Read(b.conn.reader); err != nil {
		if _, ok := errors.AsType[*fasthttp.ErrSmallBuffer](err); ok {
			return nil, fmt.Errorf("the answer's headers are over %d bytes: raise ASSAY_PLUGIN_REST_MAX_HEADER", b.transport.maxHeader)
		}
		return nil, err
	}
	status := parsed.StatusCode()
	resp := &http.Response{
		StatusCode: status, Status: strconv.Itoa(status) + " " + string(parsed.Header.StatusMessage()),
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: make(http.Header, 8), ContentLength: max(-1, int64(parsed.Header.ContentLength())),
		Body: b, Request: r, TLS: b.conn.tls, Close: parsed.ConnectionClose(),
	}
	for name, value := range parsed.Header.All() {
		if key := textproto.CanonicalMIMEHeaderKey(string(name)); key != "Transfer-Encoding" {
			resp.Header[key] = append(resp.Header[key], string(value))
		}
	}
	b.stream, b.left = parsed.BodyStream(), resp.ContentLength
	b.reuse = !resp.Close && !r.Close && status != http.StatusSwitchingProtocols
	if b.stream == nil || b.left == 0 {
		resp.Body = http.NoBody
		b.release(b.reuse)
	}
	return resp, nil
}

func (b *body) Read(p []byte) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	n, err := b.stream.Read(p)
	if b.left > 0 {
		if b.left -= int64(n); b.left == 0 {
			err = io.EOF
		} else if err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
	}
	if err != nil {
		if err != io.EOF {
			err = cmp.Or(b.ctx.Err(), err)
		}
		b.err = err
		b.release(b.reuse && err == io.EOF)
	}
	return n, err
}

func (b *body) Close() error {
	b.release(false)
	return nil
}

func (b *body) release(reuse bool) {
	b.once.Do(func() {
		if b.unwatch() && reuse {
			b.transport.put(b.conn)
		} else {
			b.conn.close()
		}
	})
}
