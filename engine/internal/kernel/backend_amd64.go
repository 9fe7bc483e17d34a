//go:build !purego

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"

	"life/engine/internal/gates"
	"life/engine/internal/memory"
)

const avx2Words = 4

// eachByte has a 1 in each byte.
//
//nolint:unused // Only eighths uses it, and only the assembly reads that.
const eachByte = 0x0101010101010101

// Byte i of eighths is i/8, so that shuffling by them repeats each byte eight times.
//
//nolint:unused // Only the assembly reads it.
var eighths = [8]uint64{0, eachByte, 2 * eachByte, 3 * eachByte, 4 * eachByte, 5 * eachByte, 6 * eachByte, 7 * eachByte}

// AVX-512 holds a block's even rows in one register and its odd rows in another. For each
// even row, lanesAbove has the lane of the odd row above it. For each odd row, lanesBelow
// has the lane of the even row below it.
//
//nolint:unused // Only the assembly reads them.
var (
	lanesAbove = [16]uint32{15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7}
	lanesBelow = [16]uint32{8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0}
)

var avx2 = backEnd{
	name:         "AVX2",
	vectorWords:  avx2Words,
	column:       [...]columnLoop{conwayColumnAVX2, countsColumnAVX2, tableColumnAVX2},
	blocks:       [...]blocksLoop{conwayBlocksAVX2, countsBlocksAVX2, tableBlocksAVX2},
	assemble:     func(n *gates.Network) *memory.Program { return memory.NewProgram(n.Code()) },
	age:          ageAVX2,
	gatherTiles:  gatherTilesAVX2,
	commitTiles:  commitTilesAVX2,
	measure:      measureAVX2,
	paint:        paintAVX2,
	joinLeaves:   joinLeavesAVX2,
	middleLeaves: middleLeavesAVX2,
	counts8:      countOps[uint8]{accumulate8AVX2, addTaps8AVX2, within8AVX2},
	counts16:     countOps[uint16]{accumulate16AVX2, addTaps16AVX2, within16AVX2},
	counts32:     countOps[uint32]{accumulate32AVX2, addTaps32AVX2, within32AVX2},
}

// avx512 returns the AVX2 back end with faster circuits of counts. AVX-512 has an
// instruction that computes any function of three vectors.
func avx512() *backEnd {
	b := avx2
	b.name = "AVX-512"
	b.wideColumns[conway] = conwayColumnsAVX512
	b.wideColumns[anyCounts] = countsColumnsAVX512
	b.blocks[conway] = conwayBlocksAVX512
	b.blocks[anyCounts] = countsBlocksAVX512
	b.conwayTiles = conwayTilesAVX512
	return &b
}

// assemblyBackEnds returns those that this processor can run, fastest first.
func assemblyBackEnds() []*backEnd {
	switch {
	case !cpu.X86.HasAVX2:
		return nil
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL:
		return []*backEnd{avx512(), &avx2}
	}
	return []*backEnd{&avx2}
}

func tableColumnAVX2(c *circuit, s *scratch, next, current []uint64, pitch, n int) {
	if c.program == nil {
		for x := range avx2Words {
			tableColumnGo(c, s, next[x:], current[x:], pitch, n)
		}
		return
	}
	networkColumn(c.program.Entry, &s.values[0][0], s.inputs[:(n+2)*3*avx2Words], next, current, pitch, n)
	runtime.KeepAlive(c) // The machine code is freed once c is unreachable.
}

func tableBlocksAVX2(c *circuit, s *scratch, next, current []uint64) {
	if c.program == nil {
		tableBlocksGo(c, s, next, current)
		return
	}
	networkBlocks(c.program.Entry, &s.values[0][0], s.inputs, next, current)
	runtime.KeepAlive(c) // The machine code is freed once c is unreachable.
}

// These run the machine code of a network on a column, and on blocks.

func networkColumn(code *byte, values *uint64, inputs, next, current []uint64, pitch, n int)
func networkBlocks(code *byte, values *uint64, inputs, next, current []uint64)

// Each of these does what the matching loop of [portable] does. Its input must not be empty.

func conwayColumnAVX2(c *circuit, s *scratch, next, current []uint64, pitch, n int)
func countsColumnAVX2(c *circuit, s *scratch, next, current []uint64, pitch, n int)
func conwayBlocksAVX2(c *circuit, s *scratch, next, current []uint64)
func countsBlocksAVX2(c *circuit, s *scratch, next, current []uint64)

func conwayColumnsAVX512(c *circuit, s *scratch, next, current []uint64, pitch, n, words int)
func countsColumnsAVX512(c *circuit, s *scratch, next, current []uint64, pitch, n, words int)
func conwayBlocksAVX512(c *circuit, s *scratch, next, current []uint64)
func countsBlocksAVX512(c *circuit, s *scratch, next, current []uint64)
func conwayTilesAVX512(next, current []uint64, groups []*Group, n int, r *reach)

func ageAVX2(next, current [][]uint64, from, to int, lastAge uint64)

func gatherTilesAVX2(blocks, store []uint64, visits []visit)
func commitTilesAVX2(store, blocks []uint64, visits []visit, r *reach)
func measureAVX2(measures []Measure, store []uint64, d *Directory, entries uint64)
func paintAVX2(c *Canvas, b *block, east, west uint64)
func joinLeavesAVX2(blocks []uint64, store []Leaf, squares [][4]uint32)
func middleLeavesAVX2(out []Leaf, blocks []uint64, stride int)

func accumulate8AVX2(totals []uint8, row []uint64)
func accumulate16AVX2(totals []uint16, row []uint64)
func accumulate32AVX2(totals []uint32, row []uint64)
func addTaps8AVX2(out, base, buffer []uint8, taps []tap)
func addTaps16AVX2(out, base, buffer []uint16, taps []tap)
func addTaps32AVX2(out, base, buffer []uint32, taps []tap)
func within8AVX2(marks, alive []uint64, flip uint64, counts []uint8, least, span uint8)
func within16AVX2(marks, alive []uint64, flip uint64, counts []uint16, least, span uint16)
func within32AVX2(marks, alive []uint64, flip uint64, counts []uint32, least, span uint32)
