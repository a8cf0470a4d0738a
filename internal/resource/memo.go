package resource

import "sync"

// memo keeps what has been worked out for each key. Its zero value is ready for concurrent use.
type memo[K comparable, V any] struct {
	mu    sync.RWMutex
	known map[K]V
}

// get returns the value of a key. Derive may use the memo, and if several
// callers race, all get the first result.
func (m *memo[K, V]) get(key K, derive func() V) V {
	m.mu.RLock()
	value, ok := m.known[key]
	m.mu.RUnlock()
	if ok {
		return value
	}
	value = derive()
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, ok := m.known[key]; ok {
		return first
	}
	if m.known == nil {
		m.known = map[K]V{}
	}
	m.known[key] = value
	return value
}
