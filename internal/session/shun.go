package session

import (
	"context"
	"net/http"
	"net/http/httptrace"
	"sync"
)

// shunned holds the HTTP/1 connections that last carried a 5xx, by local address.
// Many servers close one after a crash without saying so, and the next request
// on it would be blamed for dropping it.
type shunned struct{ addresses sync.Map }

// roundTrip sends a request on any connection but those.
func (s *shunned) roundTrip(ctx context.Context, transport http.RoundTripper, req *http.Request) (*http.Response, error) {
	var local string
	var closed bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		local = got.Conn.LocalAddr().String()
		_, crashed := s.addresses.LoadAndDelete(local)
		if closed = crashed && got.Reused; closed {
			got.Conn.Close()
		}
	}})
	for {
		resp, err := transport.RoundTrip(req.WithContext(ctx))
		if err == nil && resp.StatusCode >= http.StatusInternalServerError && resp.ProtoMajor == 1 && !resp.Close && local != "" {
			s.addresses.Store(local, true)
		}
		if err == nil || !closed {
			return resp, err
		}
		// Nothing was written, so any method may go again.
		if closed = false; req.GetBody != nil {
			req.Body, _ = req.GetBody()
		}
	}
}
