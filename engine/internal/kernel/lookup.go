package kernel

import (
	"context"
	"encoding/binary"

	"life/engine/cells"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

// A Lookup is the kernel of a rule table with more than two states. As gates such
// a table would take thousands, so cells are unpacked to a byte each, and looked up
// in its diagram one by one. That is dear, so its leaves are small, and in place of
// tiles it steps a [Patch], in which only the cells near a change are looked up.
type Lookup struct {
	rule    rule.Rule
	diagram *ruletable.Diagram
}

// Rule implements [Kernel].
func (k *Lookup) Rule() rule.Rule { return k.rule }

// Planes implements [Kernel].
func (k *Lookup) Planes() int { return cells.PlanesFor(k.rule.States()) }

// Cost implements [Kernel].
func (k *Lookup) Cost() int { return 200 }

// Phase implements [Kernel].
func (k *Lookup) Phase(int64) int { return 0 }

// LeafLevel implements [Kernel].
func (k *Lookup) LeafLevel() int { return cells.LeafLevel }

// LayoutFor implements [Kernel].
func (k *Lookup) LayoutFor(cols int) Layout {
	words := (cols + 63) / 64
	return Layout{Words: words, Margin: 1, Pitch: words + 2, Reach: 1}
}

// NewStepper returns a [*PatchStepper].
func (k *Lookup) NewStepper() Stepper { return k.NewPatchStepper() }

// toBytes turns each bit of a byte into a byte of a word.
func toBytes(bits uint8) uint64 {
	return (uint64(bits)*eachByte&0x8040201008040201 + 0x7f*eachByte) >> 7 & eachByte
}

// toBits is the inverse of toBytes. It ignores all but the lowest bit of each byte.
func toBits(bytes uint64) uint64 { return bytes & eachByte * 0x0102040810204080 >> 56 }

const eachByte = 0x0101010101010101

// notZero has a 1 in each byte that is not 0.
func notZero(bytes uint64) uint64 {
	return (bytes&(0x7f*eachByte) + 0x7f*eachByte | bytes) >> 7 & eachByte
}

// unpack returns the states of 8 cells, from the given bit on in a word of each
// plane. By [cells.State.Bits], a state is 1 more than the number in the planes above 0.
func unpack(planes []uint64, from uint) (states uint64) {
	for p, word := range planes[1:] {
		states |= toBytes(uint8(word>>(from&63))) << (p & 7)
	}
	return states + (notZero(states) | toBytes(uint8(planes[0]>>(from&63))))
}

// Pack adds the states of 8 cells, a byte each, to a word of each plane from the given bit on.
func Pack(planes []uint64, from uint, states uint64) {
	occupied := notZero(states)
	above := states - occupied
	planes[0] |= toBits(occupied&^notZero(above)) << (from & 63)
	for p := 1; p < len(planes); p, above = p+1, above>>1 {
		planes[p] |= toBits(above) << (from & 63)
	}
}

// Rows implements [Stepper]. Unlike a bitwise kernel, it reads the margins of every plane.
func (s *PatchStepper) Rows(ctx context.Context, next, current [][]uint64, l Layout, n int, _ int64) {
	var room cells.Leaf
	word := room[:len(current)]
	unpackRow := func(row []uint8, y int) []uint8 {
		row = row[:0]
		for at := y * l.Pitch; at < (y+1)*l.Pitch; at++ {
			for p, plane := range current {
				word[p] = plane[at]
			}
			for from := uint(0); from < 64; from += 8 {
				row = binary.LittleEndian.AppendUint64(row, unpack(word, from))
			}
		}
		return row
	}
	spare, row, below := s.rows[0], unpackRow(s.rows[1], 0), unpackRow(s.rows[2], 1)
	for y := 1; y <= n && ctx.Err() == nil; y++ {
		above := row
		row, below, spare = below, unpackRow(spare, y+1), above
		for at := l.Margin; at < l.Margin+l.Words; at++ {
			clear(word)
			for from := uint(0); from < 64; from += 8 {
				var states uint64
				for i := range 8 {
					x := 64*at + int(from) + i - 1
					states |= uint64(s.diagram.Next((*[3]uint8)(above[x:]), (*[3]uint8)(row[x:]), (*[3]uint8)(below[x:]))) << (8 * i)
				}
				Pack(word, from, states)
			}
			for p, plane := range next {
				plane[y*l.Pitch+at] = word[p]
			}
		}
	}
	s.rows = [3][]uint8{spare, row, below}
}

// Tiles must not be called: patches take the place of tiles.
func (s *PatchStepper) Tiles(_, _ []uint64, _ []Visit, _ int64, _ int) {
	panic("kernel: a Lookup steps patches, not tiles")
}

// SmallLeaves is how many of [Leaf] it takes to hold the planes of a [cells.Leaf].
func SmallLeaves(planes int) int { return (planes + len(Leaf{}) - 1) / len(Leaf{}) }

// Leaves implements [Stepper]. Each square takes a corner of a patch.
func (s *PatchStepper) Leaves(out, store []Leaf, squares [][4]uint32, _ int64, n int) {
	const side = 1 << cells.LeafLevel
	planes := s.Planes()
	size, p := SmallLeaves(planes), &s.block
	var room [3 * len(Leaf{})]uint64
	for i, square := range squares {
		p.Changed = Mask{}
		for q, at := range square {
			for j, words := range store[at:][:size] {
				*(*Leaf)(room[j*len(words):]) = words
			}
			corner := q/2*side*PatchSide + q%2*side
			for y := range side {
				states, cell := unpack(room[:planes], uint(side*y)), corner+y*PatchSide
				binary.LittleEndian.PutUint64(p.Cells[cell:], states)
				p.Changed[cell/64] |= toBits(notZero(states)) << (cell % 64)
			}
		}
		// Each generation needs one ring fewer around the middle.
		for ring := n - 1; ring >= 0; ring-- {
			s.Step(p, &aroundMiddle[ring])
		}
		clear(room[:])
		for y := range side {
			Pack(room[:planes], uint(side*y), binary.LittleEndian.Uint64(p.Cells[(y+side/2)*PatchSide+side/2:]))
		}
		for j := range size {
			out[i*size+j] = Leaf(room[j*len(Leaf{}):])
		}
	}
}

// aroundMiddle has the middle of a square of four small leaves, with 0 to 3 rings of cells.
var aroundMiddle = [...]Mask{MaskOf(cells.Box(4, 4, 8, 8)), MaskOf(cells.Box(3, 3, 10, 10)), MaskOf(cells.Box(2, 2, 12, 12)), MaskOf(cells.Box(1, 1, 14, 14))}
