package plugin

import (
	"context"
	"encoding/json"
)

// Chaos is the kind that injects faults. Each [Fault] names its implementation,
// so one experiment can use several.
const Chaos Kind[Injector] = "chaos"

// An Injector does harm on purpose, and takes it back.
type Injector interface {
	// Plan checks that a fault is allowed and has something to act on, and does no harm yet.
	Plan(ctx context.Context, fault Fault, route Route) (*Disruption, error)
	// Restore performs a [Disruption.Undo] of a process that has died. It may be
	// given one whose fault was never injected, or is undone already.
	Restore(ctx context.Context, undo json.RawMessage) error
}

// Route is how a test reaches its target.
type Route struct {
	// Address is "host:port", or empty if there is no target.
	Address string
	// Dial is nil for the system's way.
	Dial Dial
}

// A Disruption is a fault that is ready to be injected. Only Label and Inject must be set.
type Disruption struct {
	// Label says in words what is done, and to what.
	Label string
	// Undo is stored before the injection, for [Injector.Restore]. It holds no secret.
	Undo json.RawMessage
	// Dial takes the place of the route's for the whole experiment.
	Dial Dial

	Inject func(context.Context) error
	// Confirm says how the fault is known to have taken effect. It is tried until it has no error.
	Confirm func(context.Context) (evidence string, err error)
	// Passive marks a fault that shows only in traffic. It is confirmed at its end, not at its start.
	Passive bool
	// Lift undoes the fault, also one that was injected in part. It is nil for a fault that is over at once.
	Lift func(context.Context) error
	// Mended is part of the steady state after the injection. Its error says what is still amiss.
	Mended func(context.Context) error
	// Close releases what Plan took.
	Close func()
}

// A PodCounter is an [Injector] that can also look at a cluster.
type PodCounter interface {
	// CountPods leaves out the pods that are terminating or have finished.
	CountPods(ctx context.Context, namespace, selector string) (ready, total int, err error)
}

// A Fault describes some harm. [Faults] lists the built-in ones.
type Fault interface {
	// Kind gives the name of the [Injector], and that of the fault.
	Kind() (injector, name string)
}

// Custom is a fault for an [Injector] of your own.
type Custom struct {
	Injector, Name string
	With           map[string]any
}

// Kind implements [Fault].
func (c Custom) Kind() (injector, name string) { return c.Injector, c.Name }
