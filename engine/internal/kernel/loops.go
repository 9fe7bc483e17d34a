package kernel

import (
	"life/engine/internal/gates"
	"life/engine/internal/memory"
)

// The inner loops. They start as Go, and are replaced at start-up where the
// processor can run the assembly.
var (
	conwayColumn = countColumnGo
	countsColumn = countColumnGo
	conwayBlocks = countBlocksGo
	countsBlocks = countBlocksGo
	tableColumn  = tableColumnGo
	tableBlocks  = tableBlocksGo
	programFor   = func(*gates.Network) *memory.Program { return nil }
	age          = ageGo
	gatherTiles  = gatherTilesGo
	commitTiles  = commitTilesGo
	joinLeaves   = joinLeavesGo
	middleLeaves = middleLeavesGo
	ops8         = countOps[uint8]{accumulateGo[uint8], addTapsGo[uint8], withinGo[uint8]}
	ops16        = countOps[uint16]{accumulateGo[uint16], addTapsGo[uint16], withinGo[uint16]}
	ops32        = countOps[uint32]{accumulateGo[uint32], addTapsGo[uint32], withinGo[uint32]}
)
