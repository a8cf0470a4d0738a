package ref

import "hash/crc32"

// Scope holds named values. It never changes, so a copy is a snapshot, and
// goroutines may share one. The zero Scope is empty.
type Scope struct {
	root *binding
	// Last is the outcome of the latest step.
	Last any
	// Seen, if set, is told each value that a reference gives, with the last name in
	// its path and what it was before any filter. It may refuse the value.
	Seen func(name string, source, value any) error
}

// Last is the name of the latest step's outcome.
const Last = "last"

// binding is a node of a tree that branches on the bits of a name's hash, so
// that a scenario with thousands of ids finds or adds one in a dozen steps.
type binding struct {
	name  string
	value any
	below [2]*binding
}

func hash(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

// With returns the scope with one more value, in place of any older one of
// that name. A func() any is called at each use.
func (s Scope) With(name string, value any) Scope {
	s.root = s.root.with(name, value, hash(name))
	return s
}

func (b *binding) with(name string, value any, bits uint32) *binding {
	if b == nil {
		return &binding{name: name, value: value}
	}
	changed := *b
	if b.name == name {
		changed.value = value
	} else {
		changed.below[bits&1] = b.below[bits&1].with(name, value, bits>>1)
	}
	return &changed
}

// Lookup returns the value with a name.
func (s Scope) Lookup(name string) (any, bool) {
	if name == Last {
		return s.Last, s.Last != nil
	}
	for b, bits := s.root, hash(name); b != nil; b, bits = b.below[bits&1], bits>>1 {
		if b.name != name {
			continue
		}
		if fresh, ok := b.value.(func() any); ok {
			return fresh(), true
		}
		return b.value, true
	}
	return nil, false
}

// Names lists the names in the scope, in no order.
func (s Scope) Names() []string { return s.root.names(nil) }

func (b *binding) names(list []string) []string {
	if b == nil {
		return list
	}
	return b.below[1].names(b.below[0].names(append(list, b.name)))
}
