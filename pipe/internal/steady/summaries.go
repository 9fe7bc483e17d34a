package steady

import (
	"hash/maphash"

	"life/engine/cells"
)

// summaries remembers the summaries of the latest generations, which must follow one
// another without a gap. It keeps only a key of 64 bits for each.
type summaries struct {
	depth   int
	seed    maphash.Seed
	entries []entry          // the latest generation, and up to depth before it
	latest  map[uint64]int64 // for each key in entries, the latest generation that had it
}

type entry struct {
	generation int64
	key        uint64
	distance   int64 // back to the previous generation with the same key, or 0
}

func newSummaries(depth int) summaries {
	return summaries{depth: depth, seed: maphash.MakeSeed(), latest: map[uint64]int64{}}
}

func (s *summaries) add(generation int64, summary cells.Summary) {
	if len(s.entries) > s.depth {
		oldest := s.entries[0]
		s.entries = s.entries[1:]
		if s.latest[oldest.key] == oldest.generation {
			delete(s.latest, oldest.key)
		}
	}
	e := entry{generation: generation, key: maphash.Comparable(s.seed, summary)}
	if previous, seen := s.latest[e.key]; seen {
		e.distance = generation - previous
	}
	s.latest[e.key] = generation
	s.entries = append(s.entries, e)
}

// likeLatest yields the earlier generations that have the latest one's key, nearest first.
func (s *summaries) likeLatest(yield func(generation int64) bool) {
	i := len(s.entries) - 1
	for s.entries[i].distance > 0 {
		i -= int(s.entries[i].distance)
		if i < 0 || !yield(s.entries[i].generation) {
			return
		}
	}
}

func (s *summaries) clear() {
	s.entries = nil
	clear(s.latest)
}
