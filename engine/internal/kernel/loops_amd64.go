//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if !cpu.X86.HasAVX2 {
		return
	}
	conwayColumn, countsColumn = conwayColumnAVX2, countsColumnAVX2
	conwayBlocks, countsBlocks = conwayBlocksAVX2, countsBlocksAVX2
	spreadColumn, spreadBlock, switchAll = spreadColumnAVX2, spreadBlockAVX2, switchAllAVX2
	gatherTiles, commitTiles = gatherTilesAVX2, commitTilesAVX2
	joinLeaves, middleLeaves = joinLeavesAVX2, middleLeavesAVX2
	ops8 = countOps[uint8]{accumulate8AVX2, addTaps8AVX2, within8AVX2}
	ops16 = countOps[uint16]{accumulate16AVX2, addTaps16AVX2, within16AVX2}
	ops32 = countOps[uint32]{accumulate32AVX2, addTaps32AVX2, within32AVX2}
}

// Each of these does what its namesake in Go does, on input that is not empty.

func conwayColumnAVX2(c *circuit, scratch *choices, next, current []uint64, pitch, n int)
func countsColumnAVX2(c *circuit, scratch *choices, next, current []uint64, pitch, n int)
func conwayBlocksAVX2(c *circuit, scratch *choices, next, current []uint64)
func countsBlocksAVX2(c *circuit, scratch *choices, next, current []uint64)

func spreadColumnAVX2(slots, current []uint64, pitch int)
func spreadBlockAVX2(slots []uint64, b *block)
func switchAllAVX2(slots []uint64, stages []stage, muxes []mux)

func gatherTilesAVX2(blocks, store []uint64, visits []Visit)
func commitTilesAVX2(store, blocks []uint64, visits []Visit)
func joinLeavesAVX2(blocks []uint64, store []Leaf, squares [][4]uint32)
func middleLeavesAVX2(out []Leaf, blocks []uint64, stride int)

func accumulate8AVX2(totals []uint8, row []uint64)
func accumulate16AVX2(totals []uint16, row []uint64)
func accumulate32AVX2(totals []uint32, row []uint64)
func addTaps8AVX2(out, base, buffer []uint8, taps []tap)
func addTaps16AVX2(out, base, buffer []uint16, taps []tap)
func addTaps32AVX2(out, base, buffer []uint32, taps []tap)
func within8AVX2(bits []uint64, counts []uint8, least, span uint8)
func within16AVX2(bits []uint64, counts []uint16, least, span uint16)
func within32AVX2(bits []uint64, counts []uint32, least, span uint32)
