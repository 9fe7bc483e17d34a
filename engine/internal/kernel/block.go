package kernel

// A block is a square of 32×32 cells in four vectors of eight 32-bit lanes.
// Lane i of vector v is row 4i+v, so most rows find the rows above and below
// them in the same lane of the vectors beside theirs. Each generation spoils
// one more ring of cells at the block's edge.
type block [blockWords]uint64

const (
	vectorsPerBlock = 4
	blockWords      = vectorsPerBlock * vectorWords
	inputRows       = vectorsPerBlock + 2
)

// column returns word x of each vector, between the rows above and below them.
func (b *block) column(x int) [inputRows]uint64 {
	const last = blockWords - vectorWords
	above := b[last+x]<<32 | b[last+(x+3)&3]>>32
	below := b[x]>>32 | b[(x+1)&3]<<32
	return [inputRows]uint64{above, b[x], b[4+x], b[8+x], b[last+x], below}
}

func countBlocksGo(c *circuit, _ *choices, next, current []uint64) {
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

// makeBatch sizes the worker's batch for n blocks.
func (w *Worker) makeBatch(n int) {
	if w.batch == nil {
		w.batch, w.next = make([][]uint64, w.kernel.Planes()), make([][]uint64, w.kernel.Planes())
	}
	for p := range w.batch {
		if cap(w.batch[p]) < n*blockWords {
			w.batch[p], w.next[p] = make([]uint64, 2*n*blockWords), make([]uint64, 2*n*blockWords)
		}
		w.batch[p], w.next[p] = w.batch[p][:n*blockWords], w.next[p][:n*blockWords]
	}
}

// stepBatch steps every block once before it steps any again. The blocks do
// not depend on each other, so the processor can overlap their work.
func (w *Worker) stepBatch(generation int64, n int) {
	for range n {
		current, next := w.batch[0], w.next[0]
		switch c := w.kernel.circuits[generation&1]; c.kind {
		case conway:
			conwayBlocks(c, w.choices, next, current)
		case anyCounts:
			countsBlocks(c, w.choices, next, current)
		case anyTable:
			tableBlocks(c, w.networks[generation&1], next, current)
		}
		if len(w.batch) > 1 {
			w.kernel.decay(w.next, w.batch, 0, len(current))
		}
		w.batch, w.next = w.next, w.batch
		generation++
	}
}
