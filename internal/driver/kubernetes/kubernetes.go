// Package kubernetes is the chaos plugin for a cluster. It reads the kubeconfig
// itself and makes plain REST calls, since even the least part of client-go
// would add 4 MB to the memory of every command.
package kubernetes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"assay/plugin"
)

type config struct {
	// Kubeconfig and Context default to those of kubectl.
	Kubeconfig string `key:"kubeconfig"`
	Context    string `key:"context"`
	// Allow lists the places that may be harmed, each as "context/namespace".
	Allow []string `key:"allow"`
	// Image has the sh, nc, awk and dd of the pods that some faults start.
	Image string `key:"image"`
}

// Plugin describes the driver to a registry.
func Plugin() plugin.Plugin {
	return plugin.Define(plugin.Chaos, "kubernetes", config{Image: "busybox:1.37"}, func(_ context.Context, c config) (plugin.Injector, error) {
		return &driver{config: c, usual: sync.OnceValues(func() (*cluster, error) { return connect(c.Kubeconfig, c.Context) })}, nil
	})
}

type driver struct {
	config
	// usual is kept, so that a change of context in mid-run moves no experiment.
	usual func() (*cluster, error)
}

func (d *driver) Plan(ctx context.Context, fault plugin.Fault, _ plugin.Route) (*plugin.Disruption, error) {
	switch f := fault.(type) {
	case plugin.PodKill:
		return plan(ctx, d, f.Namespace, f, podKill)
	case plugin.ScaleDown:
		return plan(ctx, d, f.Namespace, f, scaleDown)
	case plugin.NetworkPartition:
		return plan(ctx, d, f.Namespace, partition(f.Selector), block)
	case plugin.DNSFailure:
		return plan(ctx, d, f.Namespace, dnsFailure(f.Selector), block)
	case plugin.ResourcePressure:
		return plan(ctx, d, f.Namespace, f, pressure)
	case plugin.FluxSuspend:
		return plan(ctx, d, f.Namespace, f, fluxSuspend)
	}
	return nil, errors.New("the kubernetes plugin has no such fault")
}

// plan is the one way to a namespace for a fault, so none can pass the allow-list by.
func plan[F any](ctx context.Context, d *driver, name string, fault F, how func(context.Context, *namespace, F) (*plugin.Disruption, error)) (*plugin.Disruption, error) {
	c, err := d.usual()
	if err != nil {
		return nil, err
	}
	ns, err := d.allowed(c, name)
	if err != nil {
		return nil, err
	}
	return how(ctx, ns, fault)
}

func (d *driver) allowed(c *cluster, name string) (*namespace, error) {
	ns := c.namespace(name)
	ns.image = d.Image
	if place := c.context + "/" + ns.name; !slices.Contains(d.Allow, place) {
		return nil, fmt.Errorf("the namespace %q of the context %q is not on the allow-list; if it may be harmed, add %s to ASSAY_PLUGIN_KUBERNETES_ALLOW", ns.name, c.context, place)
	}
	return ns, nil
}

// CountPods only reads, so it needs no allowance.
func (d *driver) CountPods(ctx context.Context, name, selector string) (ready, total int, err error) {
	c, err := d.usual()
	if err != nil {
		return 0, 0, err
	}
	pods, err := c.namespace(name).pods(ctx, selector)
	return countReady(pods), len(pods), err
}

// undo is the requests that take a fault back, and where they belong.
type undo struct {
	Context   string     `json:"context"`
	Server    string     `json:"server"`
	Namespace string     `json:"namespace"`
	Steps     []reversal `json:"steps"`
}

// reversal patches an object or, with no patch, deletes it.
type reversal struct {
	Resource resource `json:"resource"`
	Name     string   `json:"name"`
	Patch    fields   `json:"patch,omitempty"`
}

// undoneBy gives a fault its undo, which is the same now and after a crash.
func (ns *namespace) undoneBy(d *plugin.Disruption, steps ...reversal) (_ *plugin.Disruption, err error) {
	d.Lift = func(ctx context.Context) error { return ns.reverse(ctx, steps) }
	d.Undo, err = json.Marshal(undo{ns.context, ns.server, ns.name, steps})
	return d, err
}

func (ns *namespace) reverse(ctx context.Context, steps []reversal) (err error) {
	for _, step := range steps {
		method, body := http.MethodDelete, fields{"gracePeriodSeconds": 1}
		if step.Patch != nil {
			method, body = http.MethodPatch, step.Patch
		}
		if failed := ns.call(ctx, method, step.Resource, step.Name, body, nil); !errors.Is(failed, errNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (d *driver) Restore(ctx context.Context, data json.RawMessage) error {
	var u undo
	if err := json.Unmarshal(data, &u); err != nil {
		return err
	}
	c, err := connect(d.Kubeconfig, u.Context)
	if err != nil {
		return err
	}
	if c.server != u.Server {
		return fmt.Errorf("the context %q leads to %s now, and the fault is at %s; use the kubeconfig of the experiment", u.Context, c.server, u.Server)
	}
	ns, err := d.allowed(c, u.Namespace)
	if err != nil {
		return err
	}
	return ns.reverse(ctx, u.Steps)
}
