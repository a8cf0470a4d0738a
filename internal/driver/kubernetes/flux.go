package kubernetes

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"assay/plugin"
)

type kustomization struct {
	Metadata metadata
	Spec     struct{ Suspend *bool }
}

func (k kustomization) suspended() bool { return k.Spec.Suspend != nil && *k.Spec.Suspend }

func fluxSuspend(ctx context.Context, ns *namespace, f plugin.FluxSuspend) (*plugin.Disruption, error) {
	r := resource{API: "apis/kustomize.toolkit.fluxcd.io/v1", Plural: "kustomizations"}
	get := func(ctx context.Context) (k kustomization, err error) {
		err = ns.call(ctx, http.MethodGet, r, f.Kustomization, nil, &k)
		return k, err
	}
	before, err := get(ctx)
	if errors.Is(err, errNotFound) || f.Kustomization == "" {
		return nil, fmt.Errorf("there is no Flux Kustomization %q in the namespace %s", f.Kustomization, ns.name)
	} else if err != nil {
		return nil, err
	}
	to := func(suspend *bool) fields {
		return fields{"metadata": fields{"uid": before.Metadata.UID}, "spec": fields{"suspend": suspend}}
	}
	return ns.undoneBy(&plugin.Disruption{
		Label: fmt.Sprintf("suspend the Kustomization %s in %s", f.Kustomization, ns.name),
		Inject: func(ctx context.Context) error {
			return ns.call(ctx, http.MethodPatch, r, f.Kustomization, to(new(true)), nil)
		},
		Confirm: func(ctx context.Context) (string, error) {
			now, err := get(ctx)
			if err == nil && !now.suspended() {
				err = errors.New("something has resumed it")
			}
			return "spec.suspend is true", err
		},
	}, reversal{r, f.Kustomization, to(before.Spec.Suspend)})
}
