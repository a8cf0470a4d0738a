package ref

// Scope holds named values. It never changes, so a copy is a snapshot, and
// goroutines may share one. The zero Scope is empty.
type Scope struct {
	newest *binding
	// Last is the outcome of the latest step.
	Last any
	// Seen, if set, is told each value that a reference gives, with the last name in
	// its path. It may refuse the value.
	Seen func(name string, value any) error
}

// Last is the name of the latest step's outcome.
const Last = "last"

type binding struct {
	name  string
	value any
	older *binding
}

// With returns the scope with one more value, which hides any older one of
// that name. A func() any is called at each use.
func (s Scope) With(name string, value any) Scope {
	s.newest = &binding{name, value, s.newest}
	return s
}

// Lookup returns the value with a name.
func (s Scope) Lookup(name string) (any, bool) {
	if name == Last {
		return s.Last, s.Last != nil
	}
	for b := s.newest; b != nil; b = b.older {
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

// Names lists the names in the scope, newest first.
func (s Scope) Names() []string {
	var names []string
	for b := s.newest; b != nil; b = b.older {
		names = append(names, b.name)
	}
	return names
}
