package hashlife

import (
	"sync/atomic"

	"life/engine/internal/kernel"
)

// This file finds out which way a square moves; see layers.go for why that matters.
//
// A square moves in a direction if, eight generations on, it holds what it holds now,
// shifted that way as far as a glider or a lightweight spaceship flies. The outer eight
// cells are not compared, since their future depends on what lies outside. Each further
// eight generations must then shift it again, everywhere that the square alone decides.
//
// So its cells never leave their lanes. If two layers move along one axis, on lanes that
// are far enough apart, they never touch; see lanes.go.

// stride is the generations over which a move is checked. It is also how far a cell's
// influence spreads in that time.
const stride = kernel.LeafSide / 2

// An axis is a line along which spaceships fly, forwards or backwards.
type axis struct {
	dx, dy   int // one cell forwards
	distance int // how many such cells a spaceship flies in a stride
}

var axes = [...]axis{
	{dx: 1, dy: 1, distance: 2},
	{dx: -1, dy: 1, distance: 2},
	{dx: 1, dy: 0, distance: 4},
	{dx: 0, dy: 1, distance: 4},
}

// A directions is a set of the eight directions. Bit i is forwards along axes[i], and
// the bit that is len(axes) higher is backwards.
type directions uint32

const (
	forwards     directions = 1<<len(axes) - 1
	backwards               = forwards << len(axes)
	anyDirection            = forwards | backwards
)

// neverTouch reports whether the layers of a square fly past each other, the first one
// forwards and the second backwards. Either may be empty, but the other must still fly,
// or it might give off a glider that belongs in the empty one.
func (w *worker) neverTouch(l layers, level int) bool {
	sharedAxes := w.directionsOf(l[0], level) & forwards
	if sharedAxes != 0 {
		sharedAxes &= w.directionsOf(l[1], level) >> len(axes)
	}
	if l[0] == 0 || l[1] == 0 {
		return sharedAxes != 0
	}
	for a := range axes {
		if sharedAxes&(1<<a) != 0 && w.keepApart(l, level, a) {
			return true
		}
	}
	return false
}

// directionsOf returns the directions in which a node moves. Usually that is none or
// one, but a square that is empty except near its edges moves in several.
func (w *worker) directionsOf(n id, level int) directions {
	if n == 0 {
		return anyDirection
	}
	const known = anyDirection + 1 // tells an empty set from one that was never stored
	stored := &w.directions.Items[n]
	if d := directions(atomic.LoadUint32(stored)); d != 0 {
		return d &^ known
	}

	var d directions
	if level == w.round.blockLevel {
		d = w.blockDirections(w.nodes.Items[n].children)
	} else {
		d = w.commonDirections(n, level)
	}
	if !w.outOfRoom {
		atomic.StoreUint32(stored, uint32(d|known))
	}
	return d
}

// commonDirections returns the directions that all nine parts of a node move in. Its four
// children are not enough, since each leaves the cells along its edges unchecked.
func (w *worker) commonDirections(n id, level int) directions {
	d := anyDirection
	corners := &w.nodes.Items[n].children
	for _, corner := range corners {
		d &= w.directionsOf(corner, level-1)
		if d == 0 {
			return 0
		}
	}
	var between [5]quad
	fillBetween(&between, w.nodes.Items, corners)
	for i := range between {
		part := w.findNode(&between[i], hashQuad(&between[i]))
		d &= w.directionsOf(part, level-1)
	}
	return d
}

// blockDirections steps a block by a stride, and compares its middle with the cells
// that a move in each direction would have brought there.
func (w *worker) blockDirections(leaves quad) (d directions) {
	var before [2 * kernel.LeafSide]uint64
	for q, n := range leaves {
		leaf := &w.leafCells(n)[0]
		for y := range kernel.LeafSide {
			before[q/2*kernel.LeafSide+y] |= leaf.Row(y) << (q % 2 * kernel.LeafSide)
		}
	}
	w.block[0] = leaves
	after := &w.stepLeaves(w.block[:], stride)[0]

	hasMovedBy := func(dx, dy int) bool {
		for y := range kernel.LeafSide {
			if uint16(before[stride+y-dy]>>(stride-dx)) != uint16(after.Row(y)) {
				return false
			}
		}
		return true
	}
	for i, a := range axes {
		if hasMovedBy(a.dx*a.distance, a.dy*a.distance) {
			d |= 1 << i
		}
		if hasMovedBy(-a.dx*a.distance, -a.dy*a.distance) {
			d |= 1 << (i + len(axes))
		}
	}
	return d
}
