package plugin

import "time"

// Faults lists the built-in faults, each as its zero value.
func Faults() []Fault {
	return []Fault{
		PodKill{},
		ScaleDown{},
		NetworkPartition{},
		DNSFailure{},
		ResourcePressure{},
		FluxSuspend{},
		Latency{},
		Bandwidth{},
		Reset{},
		Timeout{},
		Down{},
	}
}

// PodKill deletes running pods, for their controller to replace.
type PodKill struct {
	Selector  string `key:"selector" required:"yes" doc:"Labels of the pods, such as app=payments."`
	Count     int    `key:"count" doc:"How many to kill. The default is 1."`
	Namespace string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (PodKill) Kind() (injector, name string) { return "kubernetes", "pod_kill" }

// ScaleDown takes replicas from a Deployment or a StatefulSet.
type ScaleDown struct {
	Deployment  string `key:"deployment" doc:"The name of a Deployment."`
	StatefulSet string `key:"statefulset" doc:"The name of a StatefulSet, in place of a Deployment."`
	To          int    `key:"to" doc:"The replicas to leave. The default is 0."`
	Namespace   string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (ScaleDown) Kind() (injector, name string) { return "kubernetes", "scale_down" }

// NetworkPartition cuts pods off from all traffic, by a NetworkPolicy.
type NetworkPartition struct {
	Selector  string `key:"selector" required:"yes" doc:"Labels of the pods, such as app=payments."`
	Namespace string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (NetworkPartition) Kind() (injector, name string) { return "kubernetes", "network_partition" }

// DNSFailure keeps pods from reaching port 53, by a NetworkPolicy.
type DNSFailure struct {
	Selector  string `key:"selector" required:"yes" doc:"Labels of the pods, such as app=payments."`
	Namespace string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (DNSFailure) Kind() (injector, name string) { return "kubernetes", "dns_failure" }

// ResourcePressure starts a greedy pod on each node that runs a selected pod.
type ResourcePressure struct {
	Selector  string `key:"selector" required:"yes" doc:"Labels of the pods, such as app=payments."`
	CPU       int    `key:"cpu" doc:"How many cores to keep busy."`
	Memory    string `key:"memory" doc:"How much memory to hold, such as 512Mi."`
	Namespace string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (ResourcePressure) Kind() (injector, name string) { return "kubernetes", "resource_pressure" }

// FluxSuspend suspends a Flux Kustomization, so that it does not revert other faults.
type FluxSuspend struct {
	Kustomization string `key:"kustomization" required:"yes" doc:"Its name."`
	Namespace     string `key:"namespace" doc:"The default is that of the context."`
}

// Kind implements [Fault].
func (FluxSuspend) Kind() (injector, name string) { return "kubernetes", "flux_suspend" }

// Latency delays the answers.
type Latency struct {
	Delay    time.Duration `key:"delay" required:"yes" doc:"How much later they come."`
	Jitter   time.Duration `key:"jitter" doc:"How far the delay varies each way."`
	Upstream string        `key:"upstream" doc:"The host:port whose traffic is disturbed. The default is the target."`
	Listen   string        `key:"listen" doc:"An address at which the proxy serves other programs, such as 127.0.0.1:15432."`
}

// Kind implements [Fault].
func (Latency) Kind() (injector, name string) { return "proxy", "latency" }

// Bandwidth slows each connection down, in both directions.
type Bandwidth struct {
	Rate     string `key:"rate" required:"yes" doc:"Bytes a second, such as 64KB/s."`
	Upstream string `key:"upstream" doc:"The host:port whose traffic is disturbed. The default is the target."`
	Listen   string `key:"listen" doc:"An address at which the proxy serves other programs, such as 127.0.0.1:15432."`
}

// Kind implements [Fault].
func (Bandwidth) Kind() (injector, name string) { return "proxy", "bandwidth" }

// Reset resets each connection that sends anything.
type Reset struct {
	Upstream string `key:"upstream" doc:"The host:port whose traffic is disturbed. The default is the target."`
	Listen   string `key:"listen" doc:"An address at which the proxy serves other programs, such as 127.0.0.1:15432."`
}

// Kind implements [Fault].
func (Reset) Kind() (injector, name string) { return "proxy", "reset" }

// Timeout swallows all traffic, and leaves the connections open.
type Timeout struct {
	Upstream string `key:"upstream" doc:"The host:port whose traffic is disturbed. The default is the target."`
	Listen   string `key:"listen" doc:"An address at which the proxy serves other programs, such as 127.0.0.1:15432."`
}

// Kind implements [Fault].
func (Timeout) Kind() (injector, name string) { return "proxy", "timeout" }

// Down closes the connections, and refuses new ones.
type Down struct {
	Upstream string `key:"upstream" doc:"The host:port whose traffic is disturbed. The default is the target."`
	Listen   string `key:"listen" doc:"An address at which the proxy serves other programs, such as 127.0.0.1:15432."`
}

// Kind implements [Fault].
func (Down) Kind() (injector, name string) { return "proxy", "down" }
