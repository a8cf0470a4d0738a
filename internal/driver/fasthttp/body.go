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
	"sync"

	"github.com/valyala/fasthttp"
)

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
		b.left -= int64(n)
	}
	whole := b.left == 0 || b.left < 0 && errors.Is(err, io.EOF)
	switch {
	case whole:
		b.err = io.EOF
	case errors.Is(err, io.EOF):
		b.err = io.ErrUnexpectedEOF
	case err != nil:
		b.err = cmp.Or(b.ctx.Err(), err)
	default:
		return n, nil
	}
	b.release(b.reuse && whole)
	return n, b.err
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
