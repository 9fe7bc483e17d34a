package kernel

import "life/engine/internal/gates"

// This file has the portable loops for a rule that needs a network of gates.

// spread sets word i of each of a network's inputs, from three rows of cells
// with their neighbours to the west and east.
func spread(values gates.Values, i int, rows *[3][3]uint64) {
	for input := range gates.Inputs {
		values[input][i] = rows[input/3][input%3]
	}
}

// tableColumnGo steps a column that is one word wide. A network takes blockWords words at once.
func tableColumnGo(c *circuit, s *scratch, next, current []uint64, pitch, n int) {
	var rows [blockWords + 2][3]uint64
	for y := 0; y < n; y += blockWords {
		height := min(blockWords, n-y)
		for i := range height + 2 {
			rows[i][0], rows[i][1], rows[i][2] = shifted(current[(y+i)*pitch:])
		}
		for i := range height {
			spread(s.values, i, (*[3][3]uint64)(rows[i:]))
		}
		for i, word := range c.network.Evaluate(s.values)[:height] {
			next[(y+i)*pitch] = word
		}
	}
}

// tableBlocksGo steps blocks by one generation.
func tableBlocksGo(c *circuit, s *scratch, next, current []uint64) {
	var rows [inputRows][3]uint64
	for at := 0; at < len(current); at += blockWords {
		for x := range vectorWords {
			for i, word := range (*block)(current[at:]).column(x) {
				rows[i][0] = word << 1
				rows[i][1] = word
				rows[i][2] = word >> 1
			}
			for v := range vectorsPerBlock {
				spread(s.values, v*vectorWords+x, (*[3][3]uint64)(rows[v:]))
			}
		}
		*(*block)(next[at:]) = *c.network.Evaluate(s.values)
	}
}
