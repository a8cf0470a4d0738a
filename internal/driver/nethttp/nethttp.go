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
	mu   sync.Mutex
	made []*http.Transport
}

func (d *driver) Transport(network plugin.Network) http.RoundTripper {
	t := NewTransport(network)
	t.Protocols.SetHTTP2(d.HTTP2)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.made = append(d.made, t)
	return t
}

func (d *driver) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, t := range d.made {
		t.CloseIdleConnections()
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
