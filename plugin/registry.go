package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

// A Registry holds configured plugins and starts each on first use. Two
// registries share nothing. It is safe for concurrent use.
type Registry struct {
	slots  []*slot
	chosen map[string]string // the name of each kind's driver

	mu      sync.Mutex
	started []io.Closer
	closed  bool
}

// slot is a plugin and, once it has started, its value.
type slot struct {
	Plugin
	start starter
	turn  chan struct{} // held while starting; a channel so that waiting can be cancelled
	value any
}

// NewRegistry checks the settings against the plugins, and starts nothing.
// The first plugin of a kind is its default. A later one with the same kind
// and name replaces the earlier.
func NewRegistry(settings Settings, plugins ...Plugin) (*Registry, error) {
	var distinct []Plugin
	for _, p := range plugins {
		if i := slices.IndexFunc(distinct, func(q Plugin) bool { return q.kind == p.kind && q.name == p.name }); i >= 0 {
			distinct[i] = p
		} else {
			distinct = append(distinct, p)
		}
	}
	settings = settings.canonical()
	if err := settings.check(distinct); err != nil {
		return nil, err
	}
	r := &Registry{chosen: map[string]string{}}
	for _, p := range distinct {
		start, err := p.configure(settings)
		if err != nil {
			return nil, err
		}
		r.slots = append(r.slots, &slot{Plugin: p, start: start, turn: make(chan struct{}, 1)})
		if r.chosen[p.kind] == "" || canonical(settings[canonical(p.kind)][driverKey]) == canonical(p.name) {
			r.chosen[p.kind] = p.name
		}
	}
	return r, nil
}

// Get returns the configured implementation of kind, started.
func Get[T any](ctx context.Context, r *Registry, kind Kind[T]) (T, error) {
	return GetNamed(ctx, r, kind, r.chosen[string(kind)])
}

// GetNamed is [Get] for a caller that chooses the implementation itself.
func GetNamed[T any](ctx context.Context, r *Registry, kind Kind[T], name string) (T, error) {
	var zero T
	i := slices.IndexFunc(r.slots, func(s *slot) bool { return s.kind == string(kind) && s.name == name })
	if i < 0 {
		return zero, unknownDriver(string(kind), name, r.Names(string(kind)))
	}
	value, err := r.start(ctx, r.slots[i])
	if err != nil {
		return zero, fmt.Errorf("%s: %w", name, err)
	}
	typed, ok := value.(T)
	if !ok {
		return zero, fmt.Errorf("plugin %s (%s) is a %T, which is not what this kind needs", kind, name, value)
	}
	return typed, nil
}

// Names lists the implementations of a kind, its default first.
func (r *Registry) Names(kind string) []string {
	var names []string
	for _, s := range r.slots {
		if s.kind == kind {
			names = append(names, s.name)
		}
	}
	return names
}

var errClosed = errors.New("the registry is closed")

// start starts s unless it has started. A failed start is tried again on the next use.
func (r *Registry) start(ctx context.Context, s *slot) (any, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.isClosed() {
		return nil, errClosed
	}
	if s.value != nil {
		return s.value, nil
	}
	value, err := s.start(ctx)
	if err != nil {
		return nil, err
	}
	if closer, ok := value.(io.Closer); ok && !r.keep(closer) {
		return nil, errors.Join(errClosed, closer.Close())
	}
	s.value = value
	return value, nil
}

func (r *Registry) isClosed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.closed
}

// keep notes c for Close, and reports whether that is still to come.
func (r *Registry) keep(c io.Closer) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.started = append(r.started, c)
	}
	return !r.closed
}

// Close closes the plugins that were started, the latest first.
func (r *Registry) Close() error {
	r.mu.Lock()
	started := r.started
	r.started, r.closed = nil, true
	r.mu.Unlock()

	var errs []error
	for _, c := range slices.Backward(started) {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}
