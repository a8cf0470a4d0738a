// Package session is the one way to the API under test, so that scope, the
// write policy, credentials, pacing and redaction each exist once.
package session

import (
	"net/http"
	"net/url"
	"time"
)

// Config says where an API is and who calls it.
type Config struct {
	// BaseURL is what the definition's paths are appended to.
	BaseURL   *url.URL
	Transport http.RoundTripper
	// Rate limits requests a second; 0 is no limit.
	Rate float64
	// Timeout limits one exchange.
	Timeout time.Duration
}
