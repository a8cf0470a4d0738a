// Package signed is a rest plugin that says in a header who is calling.
package signed

import (
	"context"
	"net/http"

	"assay/plugin"
)

type driver struct {
	Name string `key:"name"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.REST, "signed", driver{Name: "tests"},
		func(_ context.Context, d driver) (plugin.RESTDriver, error) { return d, nil })
}

func (d driver) Transport(network plugin.Network) http.RoundTripper {
	return signer{d.Name, &http.Transport{
		TLSClientConfig: network.TLS, DialContext: network.Dial, DisableCompression: true, MaxIdleConnsPerHost: 64,
	}}
}

type signer struct {
	name string
	next http.RoundTripper
}

func (s signer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Signed-By", s.name)
	return s.next.RoundTrip(r)
}
