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
