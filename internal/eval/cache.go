package eval

// Cache keeps the answers to a question that is asked many times. Its zero value is empty.
type Cache[K comparable, V any] map[K]V

// Get is the answer that is kept for a key, or else a new one. Callers share it, and so must not change it.
func (m *Cache[K, V]) Get(key K, answer func() V) V {
	kept, ok := (*m)[key]
	if !ok {
		if kept = answer(); *m == nil {
			*m = Cache[K, V]{}
		}
		(*m)[key] = kept
	}
	return kept
}

// Once is Get in the one Cache of its types that a deployment keeps.
func Once[K comparable, V any](f *Frame, key K, answer func() V) V {
	return f.deployment.caches.Get((*Cache[K, V])(nil), func() any { return &Cache[K, V]{} }).(*Cache[K, V]).Get(key, answer)
}
