package kernel

import (
	"context"
	"encoding/binary"
	"slices"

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
	flat    flatTable
}

func newLookup(r rule.Rule) *Lookup {
	k := &Lookup{rule: r, diagram: r.RuleTable().Diagram()}
	k.planFlat()
	return k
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
func (s *PatchStepper) Tiles(_, _ []uint64, _ []*Group, _ int64, _ int) {
	panic("kernel: a Lookup steps patches, not tiles")
}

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
		for i, square := range four {
			for q, at := range square {
				p.putLeaf(quarter(i, 2*smallSide)+quarter(q, smallSide), store[at:][:size], planes)
			}
		}
		// Each generation needs one ring fewer around the middles.
		for rings := n - 1; rings >= 0; rings-- {
			s.Step(p, &aroundMiddles[rings])
		}
		for i := range four {
			p.getLeaf(quarter(i, 2*smallSide)+quarter(3, smallSide/2), out[:size], planes)
			out = out[size:]
		}
	}
}

// putLeaf unpacks a small leaf to the square that starts at the given cell.
func (p *Patch) putLeaf(corner int, leaf []Leaf, planes int) {
	// A state is the number in the planes above 0, plus 1 if any plane is set.
	occupied := leaf[0][0]
	var r0, r1, r2, r3, r4, r5, r6, r7 uint64
	bytes := &bytesOf
	add := func(word uint64, times uint64) {
		r0, r1 = r0*times+bytes[uint8(word)], r1*times+bytes[uint8(word>>8)]
		r2, r3 = r2*times+bytes[uint8(word>>16)], r3*times+bytes[uint8(word>>24)]
		r4, r5 = r4*times+bytes[uint8(word>>32)], r5*times+bytes[uint8(word>>40)]
		r6, r7 = r6*times+bytes[uint8(word>>48)], r7*times+bytes[word>>56]
	}
	for plane := uint(planes - 1); plane > 0; plane-- {
		word := leaf[plane/4][plane%4]
		occupied |= word
		add(word, 2)
	}
	add(occupied, 1)
	square := (*[7*PatchSide + smallSide]uint8)(p.Cells[corner:])
	for y, row := range [...]uint64{r0, r1, r2, r3, r4, r5, r6, r7} {
		binary.LittleEndian.PutUint64(square[y*PatchSide:], row)
	}
	changed, shift := p.Changed[corner/64:][:smallSide/2], uint(corner)%64
	for i := range changed {
		changed[i] |= (occupied&0xff | occupied&0xff00<<(PatchSide-8)) << shift
		occupied >>= 16
	}
}

// getLeaf is the inverse of putLeaf.
func (p *Patch) getLeaf(corner int, leaf []Leaf, planes int) {
	var room [3 * len(Leaf{})]uint64
	for y := range smallSide {
		Pack(room[:planes], uint(smallSide*y), binary.LittleEndian.Uint64(p.Cells[corner+y*PatchSide:]))
	}
	for i := range leaf {
		leaf[i] = Leaf(room[i*len(Leaf{}):])
	}
}

var bytesOf = func() (table [256]uint64) {
	for bits := range table {
		table[bits] = toBytes(uint8(bits))
	}
	return table
}()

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
