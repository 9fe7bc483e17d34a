package kernel

// A Leaf is one plane of a square of 16×16 cells, a quarter of a block and laid
// out like one: word v holds the rows v, v+4, v+8 and v+12.
type Leaf [4]uint64

// LeafSide is the side of a [Leaf].
const LeafSide = 16

// Row returns row y.
func (l *Leaf) Row(y int) uint64 { return l[y%4] >> (y / 4 * LeafSide) & (1<<LeafSide - 1) }

// AddRow adds cells to row y.
func (l *Leaf) AddRow(y int, row uint64) { l[y%4] |= row << (y / 4 * LeafSide) }

func (s *stepper) Leaves(out, store []Leaf, squares [][4]uint32, generation int64, n int) {
	s.makeBatch(len(squares))
	for p, blocks := range s.batch {
		s.joinLeaves(blocks, store[p:], squares)
	}
	s.stepBatch(generation, n)
	_ = out[len(squares)*len(s.batch)-1] // The assembly checks no bounds.
	for p, blocks := range s.batch {
		s.middleLeaves(out[p:], blocks, len(s.batch))
	}
}

// joinLeavesGo makes a block of each square of four leaves.
func joinLeavesGo(blocks []uint64, store []Leaf, squares [][4]uint32) {
	// apart moves the lowest two rows of a leaf's word into lanes of their own.
	apart := func(rows uint64) uint64 { return rows&0xffff | rows&0xffff0000<<16 }
	for i, square := range squares {
		b := (*block)(blocks[i*blockWords:])
		for half := range 2 {
			west, east := &store[square[2*half]], &store[square[2*half+1]]
			for v := range vectorsPerBlock {
				b[v*vectorWords+2*half] = apart(west[v]) | apart(east[v])<<16
				b[v*vectorWords+2*half+1] = apart(west[v]>>32) | apart(east[v]>>32)<<16
			}
		}
	}
}

// middleLeavesGo cuts the middle leaf out of each block. That of block i goes to out[i*stride].
func middleLeavesGo(out []Leaf, blocks []uint64, stride int) {
	// together packs the middle 16 cells of two lanes side by side.
	together := func(lanes uint64) uint64 { return lanes>>8&0xffff | lanes>>24&0xffff0000 }
	for i := range len(blocks) / blockWords {
		b := (*block)(blocks[i*blockWords:])
		for v := range vectorsPerBlock {
			out[i*stride][v] = together(b[v*vectorWords+1]) | together(b[v*vectorWords+2])<<32
		}
	}
}
