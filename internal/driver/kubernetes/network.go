package kubernetes

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"assay/internal/pause"
	"assay/plugin"
)

// A cluster accepts a NetworkPolicy whether or not its network enforces one. So
// a canary pod gets the same rules. It is ready while it can reach its name
// server, which both faults forbid.
const (
	canaryProbe = `nc -z -w 1 "$(awk '/^nameserver/ {print $2; exit}' /etc/resolv.conf)" 53`
	canaryStart = time.Minute
)

func policyResource() resource {
	return resource{API: "apis/networking.k8s.io/v1", Plural: "networkpolicies"}
}

// blockade is a fault that is a NetworkPolicy.
type blockade struct {
	selector, label string
	// rules are the policy's spec, but for its pods.
	rules   fields
	ingress bool
}

func partition(selector string) blockade {
	return blockade{selector, "cut off", fields{"policyTypes": []string{"Ingress", "Egress"}}, true}
}

func dnsFailure(selector string) blockade {
	const dns, last = 53, 65535
	var ports []fields
	for _, protocol := range []string{"TCP", "UDP", "SCTP"} {
		ports = append(ports, fields{"protocol": protocol, "port": 1, "endPort": dns - 1}, fields{"protocol": protocol, "port": dns + 1, "endPort": last})
	}
	return blockade{selector, "block DNS for", fields{"policyTypes": []string{"Egress"}, "egress": []fields{{"ports": ports}}}, false}
}

func block(ctx context.Context, ns *namespace, b blockade) (*plugin.Disruption, error) {
	pods, err := ns.victims(ctx, b.selector)
	if err != nil {
		return nil, err
	}
	selector, err := parseSelector(b.selector)
	if err != nil {
		return nil, err
	}
	if err := ns.checkPolicies(ctx, pods, b.ingress); err != nil {
		return nil, err
	}
	name := newName("block")
	canary := helper{name: name + "-canary", group: name, node: pods[0].Spec.NodeName, script: idle, probe: canaryProbe}
	apply := func(ctx context.Context, name string, pods labelSelector) error {
		spec := maps.Clone(b.rules)
		spec["podSelector"] = pods
		return ns.call(ctx, http.MethodPost, policyResource(), "", fields{"metadata": fields{"name": name, "labels": fields{managedBy: "assay"}}, "spec": spec}, nil)
	}
	return ns.undoneBy(&plugin.Disruption{
		Label: fmt.Sprintf("%s the pods %s in %s", b.label, b.selector, ns.name),
		Inject: func(ctx context.Context) error {
			if err := ns.hatch(ctx, canary); err != nil {
				return err
			}
			if err := apply(ctx, name, selector); err != nil {
				return err
			}
			return apply(ctx, canary.name, labelSelector{MatchLabels: map[string]string{faultLabel: canary.group}})
		},
		Confirm: func(ctx context.Context) (string, error) {
			ready, running, err := ns.helpers(ctx, canary.group)
			switch {
			case err != nil:
			case running == 0:
				err = errors.New("the canary pod has stopped")
			case ready > 0:
				err = errors.New("a pod under the same NetworkPolicy still reaches its name server, so the cluster does not enforce it")
			}
			return "a pod under the same NetworkPolicy has lost its name server", err
		},
	}, reversal{Resource: policyResource(), Name: name}, reversal{Resource: policyResource(), Name: canary.name}, reversal{Resource: podResource(), Name: canary.name})
}

// hatch starts the canary, and waits until it shows that the network works.
func (ns *namespace) hatch(ctx context.Context, canary helper) error {
	if err := ns.start(ctx, canary); err != nil {
		return err
	}
	for deadline := time.Now().Add(canaryStart); time.Now().Before(deadline); pause.For(ctx, 100*time.Millisecond) {
		if ready, _, err := ns.helpers(ctx, canary.group); err != nil || ready > 0 {
			return err
		}
	}
	return fmt.Errorf("the canary pod did not turn ready; see whether the nodes can pull %s, and its pods reach DNS", ns.image)
}

// checkPolicies refuses pods that a policy covers already. Policies only add up:
// a new one cannot forbid what an old one allows, and may allow what it forbids.
func (ns *namespace) checkPolicies(ctx context.Context, pods []pod, ingress bool) error {
	type policy struct {
		Metadata metadata
		Spec     struct {
			PodSelector labelSelector
			PolicyTypes []string
			Ingress     []any
		}
	}
	policies, err := list[policy](ctx, ns, policyResource(), "")
	if err != nil {
		return err
	}
	for _, p := range policies {
		if !slices.Contains(p.Spec.PolicyTypes, "Egress") && (!ingress || len(p.Spec.Ingress) == 0) {
			continue
		}
		covered, err := ns.pods(ctx, p.Spec.PodSelector.String())
		if err != nil {
			return err
		}
		for _, victim := range pods {
			if slices.ContainsFunc(covered, func(c pod) bool { return c.Metadata.UID == victim.Metadata.UID }) {
				return fmt.Errorf("the NetworkPolicy %s covers %s already, and another cannot take away what it allows; use a proxy fault", p.Metadata.Name, victim.Metadata.Name)
			}
		}
	}
	return nil
}
