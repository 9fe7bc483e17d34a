package analysis

import (
	"encoding/binary"
	"sync"
	"sync/atomic"

	"life/engine/cells"
)

// These limits keep the memory of a long search bounded.
const (
	maxMemoEntries  = 1 << 16
	maxMemoKeyBytes = 1 << 10
)

// A memo is a map for several goroutines, which stops growing when it is large.
type memo[K comparable, V any] struct {
	entries sync.Map
	size    atomic.Int64
}

func (m *memo[K, V]) load(key K) (V, bool) {
	entry, _ := m.entries.Load(key)
	value, ok := entry.(V)
	return value, ok
}

func (m *memo[K, V]) store(key K, value V) {
	if m.size.Add(1) < maxMemoEntries {
		m.entries.Store(key, value)
	}
}

// remember moves p so that its corner is at (0, 0), and returns the result of find
// for that shape. If the memo has the result already, find is not called.
func remember[V any](s *splitter, m *memo[string, V], p piece, find func(shape cells.Set) V) V {
	key := s.appendKey(make([]byte, 0, 128), p)
	if found, known := m.load(string(key)); known {
		return found
	}
	found := find(p.set().PlacedAt(cells.Point{}))
	if s.err == nil && len(key) < maxMemoKeyBytes {
		m.store(string(key), found)
	}
	return found
}

// appendKey encodes all that decides the future of p: the rule, whether the
// generation is odd, and the shape.
func (s *splitter) appendKey(key []byte, p piece) []byte {
	key = append(key, s.rule...)
	key = append(key, byte(s.plane.Generation))
	corner := p.corner()
	for _, run := range p {
		key = binary.AppendUvarint(key, uint64(run.Start.X-corner.X))
		key = binary.AppendUvarint(key, uint64(run.Start.Y-corner.Y))
		key = binary.AppendUvarint(key, uint64(run.Len))
		key = binary.AppendUvarint(key, uint64(run.State))
	}
	return key
}
