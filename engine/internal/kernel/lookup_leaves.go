package kernel

import (
	"encoding/binary"
	"slices"

	"life/engine/cells"
)

// SmallLeaves is how many of [Leaf] it takes to hold the planes of a [cells.Leaf].
func SmallLeaves(planes int) int { return (planes + len(Leaf{}) - 1) / len(Leaf{}) }

const smallSide = 1 << cells.LeafLevel

// Leaves implements [Stepper]. Four squares share a patch, a quarter each.
func (s *PatchStepper) Leaves(out, store []Leaf, squares [][4]uint32, _ int64, n int) {
	quarter := func(q, side int) int { return q/2*side*PatchSide + q%2*side }
	planes, p := s.Planes(), &s.block
	size := SmallLeaves(planes)
	for four := range slices.Chunk(squares, 4) {
		p.Changed = Mask{}
		for i, leaves := range four {
			for q, at := range leaves {
				p.putLeaf(quarter(i, 2*smallSide)+quarter(q, smallSide), store[at:][:size], planes)
			}
		}
		// Each generation needs one ring fewer around the middles.
		for rings := n - 1; rings >= 0; rings-- {
			s.Step(p, &aroundMiddles[rings])
		}
		for i := range four {
			clear(out[:size])
			fastest.packLeaf(out[:size], (*square)(p.Cells[quarter(i, 2*smallSide)+quarter(3, smallSide/2):]), planes)
			out = out[size:]
		}
	}
}

// A square is the 8×8 cells of a patch that start at some cell, with those between its rows.
type square [(smallSide-1)*PatchSide + smallSide]uint8

// putLeaf unpacks a small leaf to the square that starts at the given cell.
func (p *Patch) putLeaf(corner int, leaf []Leaf, planes int) {
	occupied := fastest.unpackLeaf((*square)(p.Cells[corner:]), leaf, planes)
	changed, shift := p.Changed[corner/64:][:smallSide/2], uint(corner)%64
	for i := range changed {
		changed[i] |= (occupied&0xff | occupied&0xff00<<(PatchSide-8)) << shift
		occupied >>= 16
	}
}

func unpackLeafGo(to *square, leaf []Leaf, planes int) (occupied uint64) {
	var room [3 * len(Leaf{})]uint64
	for p := range planes {
		room[p] = leaf[p/len(Leaf{})][p%len(Leaf{})]
		occupied |= room[p]
	}
	for y := range smallSide {
		binary.LittleEndian.PutUint64(to[y*PatchSide:], unpack(room[:planes], uint(smallSide*y)))
	}
	return occupied
}

func packLeafGo(leaf []Leaf, from *square, planes int) {
	var room [3 * len(Leaf{})]uint64
	for y := range smallSide {
		Pack(room[:planes], uint(smallSide*y), binary.LittleEndian.Uint64(from[y*PatchSide:]))
	}
	for i := range leaf {
		leaf[i] = Leaf(room[i*len(Leaf{}):])
	}
}

// aroundMiddles has the middle of each quarter of a patch, with 0 to 3 rings of cells.
var aroundMiddles = func() (masks [smallSide / 2]Mask) {
	for rings := range masks {
		middle := MaskOf(cells.Box(smallSide/2, smallSide/2, smallSide, smallSide).Grow(int64(rings)))
		for i := range middle {
			masks[rings][i] = middle[i%(len(middle)/2)] * (1 + 1<<(PatchSide/2))
		}
	}
	return masks
}()
