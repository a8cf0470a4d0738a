package kubernetes

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"assay/plugin"
)

func podKill(ctx context.Context, ns *namespace, f plugin.PodKill) (*plugin.Disruption, error) {
	pods, err := ns.victims(ctx, f.Selector)
	if err != nil {
		return nil, err
	}
	count, before := cmp.Or(f.Count, 1), len(pods)
	pods = slices.DeleteFunc(pods, func(p pod) bool {
		return !slices.Contains(p.Metadata.OwnerReferences, struct{ Controller bool }{true})
	})
	if count < 1 || count > len(pods) {
		return nil, fmt.Errorf("cannot kill %d: the selector %q matches %d ready, of which a controller would replace %d", count, f.Selector, before, len(pods))
	}
	rand.Shuffle(len(pods), func(i, j int) { pods[i], pods[j] = pods[j], pods[i] })
	pods = pods[:count]
	var names []string
	for _, p := range pods {
		names = append(names, p.Metadata.Name)
	}
	return &plugin.Disruption{
		Label: fmt.Sprintf("kill %d of the pods %s in %s", count, f.Selector, ns.name),
		Inject: func(ctx context.Context) error {
			for _, p := range pods {
				// With no grace at all, the pod would be forgotten while it may still run.
				options := fields{"gracePeriodSeconds": 1, "preconditions": fields{"uid": p.Metadata.UID}}
				if err := ns.call(ctx, http.MethodDelete, podResource(), p.Metadata.Name, options, nil); err != nil {
					return err
				}
			}
			return nil
		},
		Confirm: func(ctx context.Context) (string, error) {
			living, err := ns.pods(ctx, f.Selector)
			for _, p := range living {
				if slices.ContainsFunc(pods, func(victim pod) bool { return victim.Metadata.UID == p.Metadata.UID }) {
					return "", fmt.Errorf("%s still runs", p.Metadata.Name)
				}
			}
			return "gone or terminating: " + strings.Join(names, ", "), err
		},
		Mended: func(ctx context.Context) error {
			living, err := ns.pods(ctx, f.Selector)
			return cmp.Or(err, fewer(countReady(living), before))
		},
	}, nil
}

func fewer(ready, before int) error {
	if ready < before {
		return fmt.Errorf("%d of %d pods are ready", ready, before)
	}
	return nil
}
