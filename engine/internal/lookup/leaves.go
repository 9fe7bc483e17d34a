package lookup

import (
	"encoding/binary"
	"slices"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// leafSide is the side of this kernel's leaves.
const leafSide = 1 << cells.LeafLevel

// Leaves implements [kernel.Stepper]. It steps four squares at once, each in a
// quarter of one patch.
func (s *Stepper) Leaves(out, store []kernel.Leaf, squares [][4]uint32, _ int64, n int) {
	patch := &s.leafPatch
	planes := s.Planes()
	size := kernel.SmallLeaves(planes)
	for batch := range slices.Chunk(squares, 4) {
		patch.Changed = Mask{}
		for i, leaves := range batch {
			corner := quarterOffset(i, 2*leafSide)
			for quarter, at := range leaves {
				patch.putLeaf(corner+quarterOffset(quarter, leafSide), store[at:][:size], planes)
			}
		}
		// Only the middles are wanted, so each generation needs one ring of cells
		// fewer around them than the one before.
		for rings := n - 1; rings >= 0; rings-- {
			s.Step(patch, &aroundMiddles[rings])
		}
		for i := range batch {
			const toMiddle = leafSide/2*PatchSide + leafSide/2
			middle := (*square)(patch.Cells[quarterOffset(i, 2*leafSide)+toMiddle:])
			clear(out[:size])
			packLeaf(out[:size], middle, planes)
			out = out[size:]
		}
	}
}

// quarterOffset returns how many cells of a patch lie between the first cell of a
// square and that of one of its quarters. Those are numbered in reading order, and
// have the given side.
func quarterOffset(quarter, side int) int { return quarter/2*side*PatchSide + quarter%2*side }

// A square is the 8×8 cells of a patch that start at some cell. It includes the cells
// that lie between the end of one of its rows and the start of the next.
type square [(leafSide-1)*PatchSide + leafSide]uint8

// putLeaf unpacks a leaf to the square that starts at the given cell, and marks the
// cells that are not in state 0 as changed.
func (p *Patch) putLeaf(corner int, leaf []kernel.Leaf, planes int) {
	occupied := unpackLeaf((*square)(p.Cells[corner:]), leaf, planes)
	changed := p.Changed[corner/64:][:leafSide/2]
	shift := uint(corner) % 64
	for i := range changed {
		// A word of the mask has two rows.
		upper := occupied & 0xff
		lower := occupied >> 8 & 0xff
		changed[i] |= (upper | lower<<PatchSide) << shift
		occupied >>= 16
	}
}

const wordsPerLeaf = len(kernel.Leaf{})

// leafPlanes has room for one word of each plane, rounded up to whole values of
// [kernel.Leaf].
type leafPlanes [3 * wordsPerLeaf]uint64

// unpackLeafGo copies a leaf to a square. It returns a bit for each cell that is not
// in state 0.
func unpackLeafGo(to *square, leaf []kernel.Leaf, planes int) (occupied uint64) {
	var words leafPlanes
	for p := range planes {
		words[p] = leaf[p/wordsPerLeaf][p%wordsPerLeaf]
		occupied |= words[p]
	}
	for y := range leafSide {
		binary.LittleEndian.PutUint64(to[y*PatchSide:], unpack(words[:planes], uint(leafSide*y)))
	}
	return occupied
}

// packLeafGo copies a square to a leaf, which must be clear.
func packLeafGo(leaf []kernel.Leaf, from *square, planes int) {
	var words leafPlanes
	for y := range leafSide {
		Pack(words[:planes], uint(leafSide*y), binary.LittleEndian.Uint64(from[y*PatchSide:]))
	}
	for i := range leaf {
		leaf[i] = kernel.Leaf(words[i*wordsPerLeaf:])
	}
}

// aroundMiddles[n] has the middle of each quarter of a patch, with n rings of cells
// around it.
var aroundMiddles = func() (masks [leafSide / 2]Mask) {
	for rings := range masks {
		middle := cells.Box(leafSide/2, leafSide/2, leafSide, leafSide)
		northWest := MaskOf(middle.Grow(int64(rings)))
		for i := range northWest {
			west := northWest[i%(len(northWest)/2)] // the lower half repeats the upper
			masks[rings][i] = west | west<<(PatchSide/2)
		}
	}
	return masks
}()
