package hashlife

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"life/engine/internal/kernel"
)

// A lane is a line of cells along an axis. A spaceship on that axis is back on the same
// lanes after every stride. This file finds the lanes that a square takes up.

// lane returns the number of the lane through (x, y).
func (a axis) lane(x, y int) int { return x*a.dy - y*a.dx }

// reach returns by how many lanes two cells can differ, if some cell feels both within
// a stride. They are then at most two strides apart in x, and likewise in y.
func (a axis) reach() int { return 2 * stride * (a.dx*a.dx + a.dy*a.dy) }

// A strip is the lanes from start up to, but not including, end. A cell's strip covers its
// own lane and the reach after it. So two cells are within reach only if their strips overlap.
type strip struct{ start, end int32 }

const (
	// maxStrips is how many strips describe a square. If it has more streams than that,
	// the closest ones share a strip, which can only make layers seem to touch.
	maxStrips = len(kernel.Leaf{})
	// maxStripLevel is the highest level whose lanes fit in a strip.
	maxStripLevel = 29
)

// keepApart reports whether no lane of one layer is within reach of a lane of the other.
func (w *worker) keepApart(l layers, level, axisIndex int) bool {
	if level > maxStripLevel {
		return false
	}
	strips := w.appendStrips(w.strips[:0], l[0], level, axisIndex)
	countOfFirst := len(strips)
	strips = w.appendStrips(strips, l[1], level, axisIndex)
	w.strips = strips

	for _, a := range strips[:countOfFirst] {
		for _, b := range strips[countOfFirst:] {
			if a.start < b.end && b.start < a.end {
				return false
			}
		}
	}
	return true
}

// appendStrips appends the strips of a square, whose top-left cell is on lane 0.
//
// A node remembers its strips along one axis. Its word in w.lanes has the index of that
// axis in the upper half, and the id of the strips in the lower; see [worker.storeStrips].
func (w *worker) appendStrips(list []strip, n id, level, axisIndex int) []strip {
	a := axes[axisIndex]
	if n == 0 {
		return list
	}
	if isLeaf(n) {
		return append(list, leafStrip(&w.leafCells(n)[0], a))
	}
	tag := uint64(axisIndex) << 32
	stored := &w.lanes.Items[n]
	if word := atomic.LoadUint64(stored); id(word) != 0 && word&tagBits == tag {
		return w.appendStoredStrips(list, id(word))
	}

	own := len(list)
	for q, child := range w.nodes.Items[n].children {
		from := len(list)
		list = w.appendStrips(list, child, level-1, axisIndex)
		offset := int32(a.lane(q%2, q/2) << (level - 1))
		for i := from; i < len(list); i++ {
			list[i].start += offset
			list[i].end += offset
		}
	}
	strips := joinStrips(list[own:])
	atomic.StoreUint64(stored, tag|uint64(w.storeStrips(strips)))
	return list[:own+len(strips)]
}

// leafStrip returns one strip that covers all the cells of a leaf.
func leafStrip(leaf *kernel.Leaf, a axis) strip {
	lowest, highest := math.MaxInt32, math.MinInt32
	for y := range kernel.LeafSide {
		row := leaf.Row(y)
		if row == 0 {
			continue
		}
		left := a.lane(bits.TrailingZeros64(row), y)
		right := a.lane(bits.Len64(row)-1, y)
		lowest = min(lowest, left, right)
		highest = max(highest, left, right)
	}
	return strip{int32(lowest), int32(highest + 1 + a.reach())}
}

// joinStrips joins the closest strips, in place, until none overlap and at most maxStrips are left.
func joinStrips(strips []strip) []strip {
	slices.SortFunc(strips, func(a, b strip) int { return cmp.Compare(a.start, b.start) })
	gapAfter := func(i int) int32 { return strips[i+1].start - strips[i].end }
	for len(strips) > 1 {
		closest := 0
		for i := range len(strips) - 1 {
			if gapAfter(i) < gapAfter(closest) {
				closest = i
			}
		}
		if gapAfter(closest) > 0 && len(strips) <= maxStrips {
			break
		}
		strips[closest].end = max(strips[closest].end, strips[closest+1].end)
		strips = slices.Delete(strips, closest+1, closest+2)
	}
	return strips
}

// storeStrips returns an id for a list of strips, or 0 if there is no room.
//
// Millions of squares have the same few lists, since a stream keeps to its lanes. The
// store already holds one copy of each leaf for all workers, so a list is stored as if it
// were a leaf, with a strip in each word. No node refers to it, so a collection drops it.
func (w *worker) storeStrips(strips []strip) id {
	var words [1]kernel.Leaf
	for i, s := range strips {
		words[0][i] = uint64(uint32(s.start))<<32 | uint64(uint32(s.end))
	}
	return w.findLeaf(words[:], hashLeaf(words[:]))
}

// appendStoredStrips undoes [worker.storeStrips].
func (w *worker) appendStoredStrips(list []strip, stored id) []strip {
	for _, word := range w.leafCells(stored)[0] {
		if word != 0 {
			list = append(list, strip{int32(word >> 32), int32(word)})
		}
	}
	return list
}
