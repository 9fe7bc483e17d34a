package kernel

import (
	"context"

	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
)

// bitwise is the kernel of a rule that tests a cell's live neighbours, and lets
// a cell that fails decay.
type bitwise struct {
	*backEnd
	rule     rule.Rule
	circuits [2]*circuit // for even and odd generations, if the range is 1

	usesConwayTiles bool // whether [backEnd.conwayTiles] exists and suits the rule
}

func newBitwise(r rule.Rule, b *backEnd) *bitwise {
	k := &bitwise{backEnd: b, rule: r}
	if r.Family() == rule.LargerThanLife {
		return k
	}
	even := background.Table(r, 0)
	odd := background.Table(r, 1)
	k.circuits[0] = b.compile(even)
	k.circuits[1] = k.circuits[0]
	if odd != even {
		k.circuits[1] = b.compile(odd)
	}
	isConway := odd == even && k.circuits[0].kind == conway && k.Planes() == 1
	k.usesConwayTiles = isConway && b.conwayTiles != nil
	return k
}

func (k *bitwise) Rule() rule.Rule { return k.rule }
func (k *bitwise) LeafLevel() int  { return cells.LeafLevel + 1 }
func (k *bitwise) Planes() int     { return cells.PlanesFor(k.rule.States()) }

func (k *bitwise) Cost() int {
	const gatesPerConway = 24
	cost := 1 + 2*(k.Planes()-1)
	if c := k.circuits[0]; c.kind == anyTable {
		cost += c.network.Len() / gatesPerConway
	}
	return cost
}

func (k *bitwise) Phase(generation int64) int {
	if k.circuits[0] == k.circuits[1] {
		return 0
	}
	return int(generation & 1)
}

func (k *bitwise) LayoutFor(cols int) Layout {
	l := Layout{Words: (cols + 63) / 64, Reach: k.rule.Range()}
	l.Margin = (l.Reach + 63) / 64
	width := k.vectorWords
	if k.gainsByWideVectors(l.Words) {
		width = widestVector
		l.Wide = true
	}
	wholeVectors := func(words int) int { return (words + width - 1) / width * width }
	l.Pitch = wholeVectors(l.Words) + wholeVectors(2*l.Margin)
	l.Lead = wholeVectors(l.Margin) - l.Margin
	return l
}

// gainsByWideVectors reports whether rows of so many words should be stepped by
// [backEnd.wideColumns]. With decaying states they should not: the longer padding and
// the processor's lower clock would slow the decay by more than the circuit gains.
func (k *bitwise) gainsByWideVectors(words int) bool {
	c := k.circuits[0]
	hasWideLoop := c != nil && k.wideColumns[c.kind] != nil
	return hasWideLoop && words > k.vectorWords && k.Planes() == 1
}

// A stepper holds one goroutine's buffers, which grow as they are needed.
type stepper struct {
	*bitwise
	scratch     [2]*scratch // for each circuit
	batch, next [][]uint64  // for each plane, the blocks before and after a generation
	visits      []visit
	counter     rowCounter // if the range is above 1
}

func (k *bitwise) NewStepper() Stepper         { return k.newStepper() }
func (k *bitwise) NewTileStepper() TileStepper { return k.newStepper() }

func (k *bitwise) newStepper() *stepper {
	if k.rule.Family() == rule.LargerThanLife {
		counting, _ := k.rule.Counting()
		return &stepper{bitwise: k, counter: k.newRowCounter(counting)}
	}
	even := k.newScratch(k.circuits[0])
	odd := even
	if k.circuits[1] != k.circuits[0] {
		odd = k.newScratch(k.circuits[1])
	}
	return &stepper{bitwise: k, scratch: [2]*scratch{even, odd}}
}

// Columns are walked this many rows at a time, so that they stay in the cache.
const columnHeight = 80

func (s *stepper) Rows(ctx context.Context, next, current [][]uint64, l Layout, n int, generation int64) {
	if s.counter != nil {
		s.counter.rows(ctx, next[0], current[0], l, n)
	} else {
		s.applyCircuit(next[0], current[0], l, n, generation)
	}
	if hasDecay := len(current) > 1; hasDecay {
		s.decay(next, current, l.Reach*l.Pitch, (l.Reach+n)*l.Pitch)
	}
}

// applyCircuit steps n rows of live cells under a rule of range 1.
func (s *stepper) applyCircuit(next, current []uint64, l Layout, n int, generation int64) {
	// The assembly checks no bounds, so they are checked here.
	_ = next[(n+1)*l.Pitch-1]
	_ = current[(n+1+SpareRows)*l.Pitch-1]

	c := s.circuits[generation&1]
	scratch := s.scratch[generation&1]
	for y := 0; y < n; y += columnHeight {
		to := next[(y+1)*l.Pitch+l.Margin:]
		from := current[y*l.Pitch:]
		height := min(columnHeight, n-y)
		if l.Wide {
			s.wideColumns[c.kind](c, scratch, to, from, l.Pitch, height, l.Words)
			continue
		}
		for x := 0; x < l.Words; x += s.vectorWords {
			s.column[c.kind](c, scratch, to[x:], from[x:], l.Pitch, height)
		}
	}
}
