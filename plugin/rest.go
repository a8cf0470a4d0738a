package plugin

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
)

// REST is the kind that carries HTTP requests.
const REST Kind[RESTDriver] = "rest"

// A RESTDriver makes HTTP transports.
type RESTDriver interface {
	// Transport returns a transport with its own pool of connections. It sends
	// a request as it is given, and leaves redirects, cookies and compressed
	// bodies to its caller.
	Transport(Network) http.RoundTripper
}

// Network says how to reach a server. The zero value is the system's way.
type Network struct {
	// TLS holds custom roots and client certificates.
	TLS *tls.Config
	// Dial, if set, opens every connection, and no HTTP proxy is used. The
	// Host header and the TLS name stay those of the request.
	Dial Dial
}

// Dial opens a connection, as [net.Dialer.DialContext] does.
type Dial = func(ctx context.Context, network, address string) (net.Conn, error)
