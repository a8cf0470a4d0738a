// Package proxy is the chaos plugin that needs no cluster: a TCP proxy in this
// process, between the test and its target or between two other programs.
package proxy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"assay/plugin"
)

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.Chaos, "proxy", struct{}{}, func(context.Context, struct{}) (plugin.Injector, error) {
		return &driver{public: map[string]*relay{}}, nil
	})
}

type driver struct {
	mu sync.Mutex
	// public holds the relays that serve other programs, by address. They outlive
	// their experiment, as those programs have no other way to the upstream.
	public map[string]*relay
}

func (d *driver) Plan(_ context.Context, fault plugin.Fault, route plugin.Route) (*plugin.Disruption, error) {
	h, upstream, listen, err := read(fault)
	if err != nil {
		return nil, err
	}
	if upstream = cmp.Or(upstream, route.Address); upstream == "" {
		return nil, errors.New("there is no target whose traffic to disturb: give --url, or an upstream")
	}
	if _, _, err := net.SplitHostPort(upstream); err != nil || strings.Contains(upstream, "/") {
		return nil, fmt.Errorf("the upstream %q is not host:port, such as localhost:5432", upstream)
	}
	disruption := &plugin.Disruption{Label: fmt.Sprintf(h.label, upstream), Passive: true}
	var r *relay
	if listen != "" {
		r, err = d.serve(listen, upstream)
	} else if r, err = newRelay("127.0.0.1:0", upstream, route.Dial); err == nil {
		disruption.Dial, disruption.Close = r.divert, r.close
	}
	if err != nil {
		return nil, err
	}
	disruption.Inject = func(context.Context) error { return r.begin(h) }
	disruption.Lift = func(context.Context) error { return r.end(h) }
	disruption.Confirm = func(context.Context) (string, error) {
		if h.felt.Load() {
			return "traffic to " + upstream + " met the fault", nil
		}
		return "", fmt.Errorf("no traffic to %s passed through the proxy at %s", upstream, r.address())
	}
	return disruption, nil
}

func read(fault plugin.Fault) (h *harm, upstream, listen string, err error) {
	switch f := fault.(type) {
	case plugin.Latency:
		if f.Delay <= 0 || f.Jitter < 0 || f.Jitter > f.Delay {
			err = errors.New("the delay must be more than 0s, and at least the jitter")
		}
		return &harm{label: "delay the answers of %s by " + spread(f.Delay, f.Jitter), delay: f.Delay, jitter: f.Jitter}, f.Upstream, f.Listen, err
	case plugin.Bandwidth:
		amount := strings.TrimSpace(strings.TrimSuffix(f.Rate, "/s"))
		rate, err := humanize.ParseBytes(amount)
		if err != nil || rate == 0 || !strings.HasSuffix(amount, "B") { // kb could be bits
			err = fmt.Errorf("the rate %q is not bytes a second, such as 64KB/s", f.Rate)
		}
		return &harm{label: "limit the traffic of %s to " + humanize.Bytes(rate) + "/s", rate: float64(rate)}, f.Upstream, f.Listen, err
	case plugin.Reset:
		return &harm{label: "reset the connections to %s", reset: true}, f.Upstream, f.Listen, nil
	case plugin.Timeout:
		return &harm{label: "swallow the traffic of %s", swallow: true}, f.Upstream, f.Listen, nil
	case plugin.Down:
		return &harm{label: "refuse the connections to %s", down: true}, f.Upstream, f.Listen, nil
	}
	return nil, "", "", errors.New("the proxy has no such fault")
}

func spread(delay, jitter time.Duration) string {
	if jitter == 0 {
		return delay.String()
	}
	return fmt.Sprintf("%s ± %s", delay, jitter)
}

func (d *driver) serve(listen, upstream string) (*relay, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if r := d.public[listen]; r != nil && r.upstream == upstream {
		return r, nil
	}
	// A bare port is not opened to the network unasked.
	host, port, err := net.SplitHostPort(listen)
	if err != nil {
		host, port = "", listen
	}
	r, err := newRelay(net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), upstream, nil)
	if err != nil {
		return nil, fmt.Errorf("the proxy cannot listen at %s: %w", listen, err)
	}
	d.public[listen] = r
	return r, nil
}

// Restore has nothing to do: the proxy's faults die with its process.
func (*driver) Restore(context.Context, json.RawMessage) error { return nil }

func (d *driver) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range d.public {
		r.close()
	}
	return nil
}
