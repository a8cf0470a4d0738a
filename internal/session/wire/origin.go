package wire

import (
	"cmp"
	"net/url"
	"strings"
)

// SameOrigin reports whether two addresses have the same scheme, host and port.
// A WebSocket address counts as the HTTP one that its handshake goes to.
func SameOrigin(a, b *url.URL) bool {
	return a != nil && b != nil && secure(a) == secure(b) && port(a) == port(b) && strings.EqualFold(a.Hostname(), b.Hostname())
}

func secure(u *url.URL) bool { return u.Scheme == "https" || u.Scheme == "wss" }

func port(u *url.URL) string {
	if secure(u) {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}
