package kernel

import (
	"life/engine/internal/gates"
	"life/engine/internal/memory"
)

// A backEnd is the inner loops for one kind of processor. All give the same results.
type backEnd struct {
	name        string
	vectorWords int // how many words of a row its loops take at once

	// column steps a strip that is n rows high and one vector wide. The slice current
	// starts one word to the left of the row above the strip.
	column [circuitKinds]columnLoop
	// blocks steps each [block] of current by one generation.
	blocks [circuitKinds]blocksLoop
	// wideColumns does what column does for all the strips across rows of so many words.
	// Its vectors always have widestVector words. It may be nil.
	wideColumns [circuitKinds]func(c *circuit, s *scratch, next, current []uint64, pitch, n, words int)
	// assemble turns a network into machine code. It returns nil if it cannot.
	assemble func(*gates.Network) *memory.Program

	// Each of these is described at its version in Go, such as [ageGo].
	age         func(next, current [][]uint64, from, to int, lastAge uint64)
	gatherTiles func(blocks, store []uint64, visits []visit)
	commitTiles func(store, blocks []uint64, visits []visit, r *reach)
	// conwayTiles does all of [TileStepper.Tiles] for Conway's rule. It may be nil.
	conwayTiles func(next, current []uint64, groups []*Group, n int, r *reach)

	measure      func(measures []Measure, store []uint64, d *Directory, entries uint64)
	paint        func(c *Canvas, b *block, east, west uint64)
	joinLeaves   func(blocks []uint64, store []Leaf, squares [][4]uint32)
	middleLeaves func(out []Leaf, blocks []uint64, stride int)

	// These serve ranges above 1, with counts of 8, 16 and 32 bits.
	counts8  countOps[uint8]
	counts16 countOps[uint16]
	counts32 countOps[uint32]
}

type (
	columnLoop = func(c *circuit, s *scratch, next, current []uint64, pitch, n int)
	blocksLoop = func(c *circuit, s *scratch, next, current []uint64)
)

// widestVector is the most words in a vector of any back end.
const widestVector = 8

// portable is the back end in plain Go, which the others are tested against.
var portable = backEnd{
	name:         "portable",
	vectorWords:  1,
	column:       [...]columnLoop{countColumnGo, countColumnGo, tableColumnGo},
	blocks:       [...]blocksLoop{countBlocksGo, countBlocksGo, tableBlocksGo},
	assemble:     func(*gates.Network) *memory.Program { return nil },
	age:          ageGo,
	gatherTiles:  gatherTilesGo,
	commitTiles:  commitTilesGo,
	measure:      measureGo,
	paint:        paintGo,
	joinLeaves:   joinLeavesGo,
	middleLeaves: middleLeavesGo,
	counts8:      countOps[uint8]{accumulateGo[uint8], addTapsGo[uint8], withinGo[uint8]},
	counts16:     countOps[uint16]{accumulateGo[uint16], addTapsGo[uint16], withinGo[uint16]},
	counts32:     countOps[uint32]{accumulateGo[uint32], addTapsGo[uint32], withinGo[uint32]},
}

// fastest is the first back end that this processor can run.
var fastest = append(assemblyBackEnds(), &portable)[0]
