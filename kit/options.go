package kit

import (
	"crypto/tls"
	"net/http"
	"strings"
	"time"

	"assay/internal/config"
	"assay/plugin"
)

// An Option changes what [New] makes.
type Option func(*options)

type options struct {
	overrides []func(*config.Run)
	handler   http.Handler
	tls       *tls.Config
	wait      time.Duration
	extra     []plugin.Plugin
	defaults  plugin.Settings
}

func overriding(change func(*config.Run)) Option {
	return func(o *options) { o.overrides = append(o.overrides, change) }
}

// WithURL sets the target, which paths are relative to.
func WithURL(url string) Option { return overriding(func(r *config.Run) { r.URL = url }) }

// WithHandler serves h on loopback for the length of the test, as the target.
func WithHandler(h http.Handler) Option { return func(o *options) { o.handler = h } }

// WithToken gives the main user a token. It goes where the definition says, or else as a bearer token.
func WithToken(token string) Option {
	return overriding(func(r *config.Run) { r.Token, r.TokenCommand = token, "" })
}

// WithHeader adds a header to the main user's requests to the target.
func WithHeader(name, value string) Option {
	return overriding(func(r *config.Run) { r.Headers = with(r.Headers, http.CanonicalHeaderKey(name), value) })
}

// WithOtherUser gives a header to a second, unrelated user, named "other". It
// turns on the cross-user checks of [Kit.Generated].
func WithOtherUser(name, value string) Option {
	return overriding(func(r *config.Run) { r.OtherUser = with(r.OtherUser, http.CanonicalHeaderKey(name), value) })
}

// WithAuthFile reads named users from a file, as the flag --auth does.
func WithAuthFile(path string) Option { return overriding(func(r *config.Run) { r.Auth = path }) }

// WithTLS sets the roots and the client certificate for HTTP and WebSocket connections.
func WithTLS(c *tls.Config) Option { return func(o *options) { o.tls = c } }

// WithWait sets how long to wait for an element or a message. The default is 10 seconds.
func WithWait(d time.Duration) Option { return func(o *options) { o.wait = d } }

// WithPlugins registers plugins beside the built-in ones.
func WithPlugins(plugins ...plugin.Plugin) Option {
	return func(o *options) { o.extra = append(o.extra, plugins...) }
}

// WithSetting gives a plugin's key a default, which assay.yaml and
// ASSAY_PLUGIN_<NAME>_<KEY> override.
func WithSetting(name, key, value string) Option {
	name, key = strings.ToLower(name), strings.ToLower(key)
	return func(o *options) { o.defaults = with(o.defaults, name, with(o.defaults[name], key, value)) }
}

// with sets a key in a map that may be nil.
func with[M ~map[string]V, V any](m M, key string, value V) M {
	if m == nil {
		m = M{}
	}
	m[key] = value
	return m
}
