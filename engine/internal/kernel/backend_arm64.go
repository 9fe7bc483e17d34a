//go:build !purego

package kernel

const neonWords = 2

// assemblyBackEnds returns NEON, which every arm64 processor has. It leaves
// decay, measuring and longer ranges to the portable loops.
func assemblyBackEnds() []*backEnd {
	b := portable
	b.name = "NEON"
	b.vectorWords = neonWords
	b.column = [...]columnLoop{conwayColumnNEON, countsColumnNEON, tableColumnNEON}
	b.blocks = [...]blocksLoop{conwayBlocksNEON, countsBlocksNEON, tableBlocksNEON}
	b.gatherTiles = gatherTilesNEON
	b.commitTiles = commitTilesNEON
	b.joinLeaves = joinLeavesNEON
	b.middleLeaves = middleLeavesNEON
	return []*backEnd{&b}
}

func tableColumnNEON(c *circuit, s *scratch, next, current []uint64, pitch, n int) {
	const rowsAtOnce = blockWords / neonWords
	for y := 0; y < n; y += rowsAtOnce {
		height := min(rowsAtOnce, n-y)
		spreadColumnNEON(&s.values[0][0], current[y*pitch:], pitch, height)
		result := c.network.EvaluateNEON(s.values)
		for i := range height {
			*(*[neonWords]uint64)(next[(y+i)*pitch:]) = [neonWords]uint64(result[i*neonWords:])
		}
	}
}

func tableBlocksNEON(c *circuit, s *scratch, next, current []uint64) {
	for at := 0; at < len(current); at += blockWords {
		spreadBlockNEON(&s.values[0][0], (*block)(current[at:]))
		*(*block)(next[at:]) = *c.network.EvaluateNEON(s.values)
	}
}

// These fill in a network's inputs, for n rows of a column or for a block.

func spreadColumnNEON(values *uint64, current []uint64, pitch, n int)
func spreadBlockNEON(values *uint64, b *block)

// Each of these does what the matching loop of [portable] does. Its input must not be empty.

func conwayColumnNEON(c *circuit, s *scratch, next, current []uint64, pitch, n int)
func countsColumnNEON(c *circuit, s *scratch, next, current []uint64, pitch, n int)
func conwayBlocksNEON(c *circuit, s *scratch, next, current []uint64)
func countsBlocksNEON(c *circuit, s *scratch, next, current []uint64)

func gatherTilesNEON(blocks, store []uint64, visits []visit)
func commitTilesNEON(store, blocks []uint64, visits []visit, r *reach)
func joinLeavesNEON(blocks []uint64, store []Leaf, squares [][4]uint32)
func middleLeavesNEON(out []Leaf, blocks []uint64, stride int)
