package kernel

import "life/engine/internal/gates"

// The loops for a rule that is not made of counts, and so is a network of gates.

// A networkScratch is what one worker needs to evaluate one network.
type networkScratch struct {
	values gates.Values
	inputs []uint64 // for machine code: three vectors for each row of a column
}

func newNetworkScratch(n *gates.Network) *networkScratch {
	return &networkScratch{n.NewValues(), make([]uint64, (columnHeight+2)*3*vectorWords)}
}

// spread gives each input of a network, for word x of four vectors, from six
// rows of cells and their neighbours to the west and east.
func spread(values gates.Values, x int, rows *[inputRows][3]uint64) {
	for input := range gates.Inputs {
		for v := range vectorsPerBlock {
			values[input][v*vectorWords+x] = rows[v+input/3][input%3]
		}
	}
}

func tableColumnGo(c *circuit, s *networkScratch, next, current []uint64, pitch, n int) {
	var rows [inputRows][3]uint64
	for y := 0; y < n; y += vectorsPerBlock {
		for x := range vectorWords {
			for i := range rows {
				rows[i][0], rows[i][1], rows[i][2] = shifted(current[(y+i)*pitch+x:])
			}
			spread(s.values, x, &rows)
		}
		result := c.network.Evaluate(s.values)
		for row := range min(vectorsPerBlock, n-y) {
			*(*vector)(next[(y+row)*pitch:]) = vector(result[row*vectorWords:])
		}
	}
}

func tableBlocksGo(c *circuit, s *networkScratch, next, current []uint64) {
	var rows [inputRows][3]uint64
	for at := 0; at < len(current); at += blockWords {
		for x := range vectorWords {
			for i, word := range (*block)(current[at:]).column(x) {
				rows[i][0], rows[i][1], rows[i][2] = word<<1, word, word>>1
			}
			spread(s.values, x, &rows)
		}
		*(*block)(next[at:]) = *c.network.Evaluate(s.values)
	}
}
