package kernel

// A block is a square of 32×32 cells, stored as four vectors of eight 32-bit lanes.
// Each lane is a row, and the rows are dealt out to the vectors in turn:
//
//	vector 0: rows 0 4  8 … 28
//	vector 1: rows 1 5  9 … 29
//	vector 2: rows 2 6 10 … 30
//	vector 3: rows 3 7 11 … 31
//
// So most rows find the rows above and below them in the same lane of other vectors.
// A block knows nothing of the cells around it. Each generation therefore makes one
// more ring of cells at its edge invalid.
type block [blockWords]uint64

// A vector is a quarter of a block, whatever the width of the processor's registers.
type vector = [vectorWords]uint64

const (
	vectorWords     = 4
	vectorsPerBlock = 4
	blockWords      = vectorsPerBlock * vectorWords
	inputRows       = vectorsPerBlock + 2 // the length of what [block.column] returns
)

// column returns word x of each of the four vectors. Before them comes a word with the
// rows above those of the first, and after them one with the rows below those of the last.
func (b *block) column(x int) [inputRows]uint64 {
	const last = blockWords - vectorWords
	above := b[last+x]<<32 | b[last+(x+3)&3]>>32
	below := b[x]>>32 | b[(x+1)&3]<<32
	return [inputRows]uint64{above, b[x], b[4+x], b[8+x], b[last+x], below}
}

// countBlocksGo steps blocks by one generation of a circuit of counts.
func countBlocksGo(c *circuit, _ *scratch, next, current []uint64) {
	for at := 0; at < len(current); at += blockWords {
		from, to := (*block)(current[at:]), (*block)(next[at:])
		for x := range vectorWords {
			rows := from.column(x)
			var sums [inputRows]sum
			for i, word := range rows {
				sums[i] = add(word<<1, word, word>>1)
			}
			for v := range vectorsPerBlock {
				to[v*vectorWords+x] = c.next(sums[v], sums[v+1], sums[v+2], rows[v+1])
			}
		}
	}
}

// makeBatch sizes the batch for n blocks.
func (s *stepper) makeBatch(n int) {
	if s.batch == nil {
		s.batch = make([][]uint64, s.Planes())
		s.next = make([][]uint64, s.Planes())
	}
	for p := range s.batch {
		if cap(s.batch[p]) < n*blockWords {
			s.batch[p] = make([]uint64, 2*n*blockWords)
			s.next[p] = make([]uint64, 2*n*blockWords)
		}
		s.batch[p] = s.batch[p][:n*blockWords]
		s.next[p] = s.next[p][:n*blockWords]
	}
}

// stepBatch steps the batch by n generations. It steps every block once before it steps
// any again. The blocks do not depend on each other, so the processor can overlap their work.
func (s *stepper) stepBatch(generation int64, n int) {
	for range n {
		c := s.circuits[generation&1]
		s.blocks[c.kind](c, s.scratch[generation&1], s.next[0], s.batch[0])
		if len(s.batch) > 1 {
			s.decay(s.next, s.batch, 0, len(s.batch[0]))
		}
		s.batch, s.next = s.next, s.batch
		generation++
	}
}
