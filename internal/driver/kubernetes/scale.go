package kubernetes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"assay/plugin"
)

// scale is the scale subresource of a workload.
type scale struct {
	Metadata metadata
	Spec     struct{ Replicas int }
	Status   struct{ Selector string }
}

func scaleDown(ctx context.Context, ns *namespace, f plugin.ScaleDown) (*plugin.Disruption, error) {
	if (f.Deployment == "") == (f.StatefulSet == "") {
		return nil, errors.New("name one deployment or one statefulset")
	}
	r, name := resource{"apis/apps/v1", "deployments", "scale"}, cmp.Or(f.Deployment, f.StatefulSet)
	if f.StatefulSet != "" {
		r.Plural = "statefulsets"
	}
	var before scale
	if err := ns.call(ctx, http.MethodGet, r, name, nil, &before); err != nil {
		return nil, err
	}
	if f.To < 0 || f.To >= before.Spec.Replicas {
		return nil, fmt.Errorf("%s has %d replicas, so it cannot be scaled down to %d", name, before.Spec.Replicas, f.To)
	}
	pods, err := ns.victims(ctx, before.Status.Selector)
	if err != nil {
		return nil, err
	}
	if f.StatefulSet != "" {
		if err := ns.keepsVolumes(ctx, name); err != nil {
			return nil, err
		}
	}
	// With the uid, a later workload of the same name is left alone.
	to := func(n int) fields {
		return fields{"metadata": fields{"uid": before.Metadata.UID}, "spec": fields{"replicas": n}}
	}
	return ns.undoneBy(&plugin.Disruption{
		Label:  fmt.Sprintf("scale %s in %s from %d to %d", name, ns.name, before.Spec.Replicas, f.To),
		Inject: func(ctx context.Context) error { return ns.call(ctx, http.MethodPatch, r, name, to(f.To), nil) },
		Confirm: func(ctx context.Context) (string, error) {
			left, err := ns.pods(ctx, before.Status.Selector)
			if len(left) > f.To {
				err = fmt.Errorf("%d pods still run; if something scales it back up, such as Flux, suspend that too", len(left))
			}
			return fmt.Sprintf("%d of %d pods are left", len(left), before.Spec.Replicas), err
		},
		Mended: func(ctx context.Context) error {
			now, err := ns.pods(ctx, before.Status.Selector)
			return cmp.Or(err, fewer(countReady(now), min(len(pods), before.Spec.Replicas)))
		},
	}, reversal{r, name, to(before.Spec.Replicas)})
}

// keepsVolumes refuses a StatefulSet whose data would go with its replicas.
func (ns *namespace) keepsVolumes(ctx context.Context, name string) error {
	var set struct {
		Spec struct {
			PersistentVolumeClaimRetentionPolicy struct{ WhenScaled string }
		}
	}
	err := ns.call(ctx, http.MethodGet, resource{API: "apis/apps/v1", Plural: "statefulsets"}, name, nil, &set)
	if set.Spec.PersistentVolumeClaimRetentionPolicy.WhenScaled == "Delete" {
		return fmt.Errorf("%s deletes its volumes when it is scaled down, and that cannot be undone", name)
	}
	return err
}
