package analysis

import (
	"cmp"
	"slices"
	"sync"

	"life/engine/cells"
)

// A History remembers the latest frames of a run, to notice a steady state.
type History struct {
	Depth int // how many frames it remembers
	// Replay, if set, makes the cells of an earlier generation again. Then the history
	// holds only a few megabytes of cells, and still gives the same answers.
	Replay func(generation int64) cells.Set

	finder  repeatFinder
	entries []entry // oldest first
	dropped int     // how many of the oldest entries have no cells
	bytes   int64   // the size of the cells of the other entries
}

type entry struct {
	Pattern
	fingerprint uint64
	checksum    uint64 // of the cells, if they were dropped and were not too large to read; or 0
}

// Add remembers f. It returns the distance to the latest remembered frame that
// f repeats, or 0.
func (h *History) Add(f Pattern) (period int64) {
	checksum := sync.OnceValue(f.Cells.Checksum)
	fingerprint, period := h.finder.add(f, func(generation int64) Pattern {
		i := h.indexOf(generation)
		e := h.entries[i]
		if i >= h.dropped {
			return e.Pattern
		}
		// A fingerprint reads only part of a huge pattern, so huge frames often share
		// one. The checksum saves replaying most of them. Such a frame is returned without
		// cells, which is safe as long as f has some: f cannot be taken to repeat it.
		surelyDiffers := e.checksum != 0 && !f.Cells.Empty() && e.checksum != checksum()
		if !surelyDiffers {
			e.Cells = h.Replay(generation)
		}
		return e.Pattern
	})
	h.entries = append(h.entries, entry{Pattern: f, fingerprint: fingerprint})
	h.bytes += f.Cells.Size()
	for len(h.entries) > h.Depth {
		h.forgetOldest()
	}
	if h.Replay != nil {
		h.dropCells()
	}
	return period
}

func (h *History) indexOf(generation int64) int {
	i, _ := slices.BinarySearchFunc(h.entries, generation, func(e entry, generation int64) int {
		return cmp.Compare(e.Generation, generation)
	})
	return i
}

func (h *History) forgetOldest() {
	oldest := &h.entries[0]
	h.finder.forget(oldest.fingerprint)
	h.bytes -= oldest.Cells.Size()
	*oldest = entry{} // The slice's array would keep its cells alive.
	h.entries = h.entries[1:]
	h.dropped = max(h.dropped-1, 0)
}

// dropCells frees the cells of the oldest entries until the rest are small enough. The
// latest entry always keeps its cells.
func (h *History) dropCells() {
	const (
		mostHeld   = 8 << 20
		mostSummed = 1 << 30 // A tree that is larger than this when flat takes too long to read.
	)
	for h.bytes > mostHeld && h.dropped < len(h.entries)-1 {
		e := &h.entries[h.dropped]
		if e.Cells.FlatSize() < mostSummed {
			e.checksum = e.Cells.Checksum()
		}
		h.bytes -= e.Cells.Size()
		e.Cells = cells.Set{}
		h.dropped++
	}
}
