package session

import (
	"crypto/tls"
	"net/http"
	"sync"

	"assay/plugin"
)

// detour holds connections of its own, so that none that is open already bypasses it.
type detour struct {
	dial plugin.Dial

	mu         sync.Mutex
	transports map[*tls.Config]http.RoundTripper
}

// Via returns the session with its requests on connections that dial opens.
// Users, cookies and all else are shared, and logins keep to the usual way.
func (s *Session) Via(dial plugin.Dial) *Session {
	diverted := *s
	diverted.detour = &detour{dial: dial, transports: map[*tls.Config]http.RoundTripper{}}
	return &diverted
}

// Dial is what opens the session's connections. It is nil for the system's way.
func (s *Session) Dial() plugin.Dial {
	if s.detour != nil {
		return s.detour.dial
	}
	return s.config.Dial
}

func (d *detour) transport(s *shared, config *tls.Config) http.RoundTripper {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.transports[config] == nil {
		d.transports[config] = s.newTransport(plugin.Network{TLS: config, Dial: d.dial})
	}
	return d.transports[config]
}
