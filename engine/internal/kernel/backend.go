package kernel

import (
	"life/engine/internal/gates"
	"life/engine/internal/memory"
)

// A backEnd is the inner loops for one kind of processor. All give the same results.
type backEnd struct {
	name        string
	vectorWords int // how many words of a row its loops take at once

	// column steps a strip of n rows, a vector wide. Current starts one word to
	// the left of the row above the strip.
	column [circuitKinds]columnLoop
	blocks [circuitKinds]blocksLoop
	// wideColumns, unless it is nil, steps all the strips of rows of so many words.
	// Its vectors are of widestVector words, whatever those of the other loops.
	wideColumns [circuitKinds]func(c *circuit, s *scratch, next, current []uint64, pitch, n, words int)
	// assemble makes machine code of a network, or returns nil.
	assemble func(*gates.Network) *memory.Program

	age         func(next, current [][]uint64, from, to int, lastAge uint64)
	gatherTiles func(blocks, store []uint64, visits []visit)
	commitTiles func(store, blocks []uint64, visits []visit, r *reach)
	// conwayTiles, unless it is nil, gathers, steps and commits under Conway's rule in one go.
	conwayTiles func(next, current []uint64, groups []*Group, n int, r *reach)
	// measure is [MeasureTiles] for one plane.
	measure      func(measures []Measure, store []uint64, d *Directory, entries uint64)
	paint        func(c *Canvas, b *block, east, west uint64)
	joinLeaves   func(blocks []uint64, store []Leaf, squares [][4]uint32)
	middleLeaves func(out []Leaf, blocks []uint64, stride int)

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
