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
	// Replay, if set, makes the cells of an earlier generation again. Then the
	// history holds only a few megabytes of them, and is as exact.
	Replay func(generation int64) cells.Set

	finder  repeatFinder
	entries []entry
	dropped int   // how many of the oldest entries have no cells
	bytes   int64 // of the others
}

type entry struct {
	Pattern
	fingerprint uint64
	checksum    uint64 // of the cells that were dropped, or 0
}

// Add remembers f. It returns the distance to the latest remembered frame that
// f repeats, or 0.
func (h *History) Add(f Pattern) (period int64) {
	checksum := sync.OnceValue(f.Cells.Checksum)
	fingerprint, period := h.finder.add(f, func(generation int64) Pattern {
		i, _ := slices.BinarySearchFunc(h.entries, generation, func(e entry, g int64) int { return cmp.Compare(e.Generation, g) })
		e := h.entries[i]
		// Huge patterns often share a fingerprint, and a replay is costly. One that
		// is not made leaves no cells, which f cannot repeat unless it is empty.
		if i < h.dropped && (e.checksum == 0 || f.Cells.Empty() || e.checksum == checksum()) {
			e.Cells = h.Replay(generation)
		}
		return e.Pattern
	})
	h.entries, h.bytes = append(h.entries, entry{Pattern: f, fingerprint: fingerprint}), h.bytes+f.Cells.Size()
	for len(h.entries) > h.Depth {
		h.finder.forget(h.entries[0].fingerprint)
		h.bytes -= h.entries[0].Cells.Size()
		h.entries[0] = entry{}
		h.entries, h.dropped = h.entries[1:], max(h.dropped-1, 0)
	}
	h.dropCells()
	return period
}

func (h *History) dropCells() {
	const mostHeld, mostSummed = 8 << 20, 1 << 30
	for ; h.Replay != nil && h.bytes > mostHeld && h.dropped < len(h.entries)-1; h.dropped++ {
		e := &h.entries[h.dropped]
		if e.Cells.FlatSize() < mostSummed {
			e.checksum = e.Cells.Checksum()
		}
		h.bytes -= e.Cells.Size()
		e.Cells = cells.Set{}
	}
}
