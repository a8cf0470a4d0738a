// Package nethttp is the default rest plugin, on the standard library.
package nethttp

import (
	"context"
	"net"
	"net/http"
	"sync"
	"time"

	"assay/plugin"
)

type config struct {
	HTTP2 bool `key:"http2"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.REST, "nethttp", config{HTTP2: true}, func(_ context.Context, c config) (plugin.RESTDriver, error) {
		return &driver{config: c}, nil
	})
}

type driver struct {
	config
	Pools
}

func (d *driver) Transport(network plugin.Network) http.RoundTripper {
	t := NewTransport(network)
	t.Protocols.SetHTTP2(d.HTTP2)
	d.Keep(t)
	return t
}

// A Pool is a transport that keeps connections between requests.
type Pool interface{ CloseIdleConnections() }

// Pools remembers the transports that a driver has made, to close them with it.
type Pools struct {
	mu   sync.Mutex
	kept []Pool
}

// Keep adds a transport.
func (p *Pools) Keep(pool Pool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kept = append(p.kept, pool)
}

// Close closes the idle connections of every transport.
func (p *Pools) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, pool := range p.kept {
		pool.CloseIdleConnections()
	}
	return nil
}

// NewTransport returns a transport for many concurrent requests to one host.
func NewTransport(network plugin.Network) *http.Transport {
	t := &http.Transport{
		DialContext:     network.Dial,
		TLSClientConfig: network.TLS.Clone(),
		Protocols:       new(http.Protocols),
		// The default of 2 would close and reopen a connection for most concurrent requests.
		MaxIdleConnsPerHost: 1024,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: 10 * time.Second,
		// Asking for gzip would cost CPU at both ends, and add a header that the test did not.
		DisableCompression: true,
		// Most answers then take one read.
		ReadBufferSize: 16 << 10,
	}
	t.Protocols.SetHTTP1(true)
	t.Protocols.SetHTTP2(true)
	if network.Dial == nil {
		t.DialContext = (&net.Dialer{Timeout: 10 * time.Second}).DialContext
		t.Proxy = http.ProxyFromEnvironment
	}
	return t
}
