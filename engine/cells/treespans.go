package cells

// A placed square is one of a strip of squares that share their rows.
type placed struct {
	x    int64
	node Node
}

// A treeScan reads the cells of a tree in reading order. It halves the root into ever
// thinner strips, until they are a leaf high. It keeps only the squares that have cells
// in the area, so empty space costs nothing.
type treeScan struct {
	tree  *Tree
	area  Rect
	yield func(Span) bool

	strips [][]placed // the current strip at each level
	row    [][]uint64 // the buffer for the planes of a span
}

func (t *Tree) spans(area Rect, yield func(Span) bool) {
	root, level := t.Root()
	scan := treeScan{
		tree:   t,
		area:   area,
		yield:  yield,
		strips: make([][]placed, level+1),
		row:    make([][]uint64, t.planes),
	}
	scan.strips[level] = []placed{{t.corner().X, root}}
	scan.yieldStrip(level, t.corner().Y)
}

// yieldStrip yields the spans of the current strip at a level, which starts at row top.
// It returns false if yield has asked it to stop.
func (s *treeScan) yieldStrip(level int, top int64) bool {
	if level == LeafLevel {
		first := max(s.area.Min.Y-top, 0)
		end := min(s.area.Max.Y-top, 8)
		for dy := first; dy < end; dy++ {
			if !s.yieldRow(top, dy) {
				return false
			}
		}
		return true
	}
	for half := range 2 {
		halfTop := top + int64(half)<<(level-1)
		s.cutHalf(level, half, halfTop)
		if len(s.strips[level-1]) > 0 && !s.yieldStrip(level-1, halfTop) {
			return false
		}
	}
	return true
}

// cutHalf makes the strip one level down from the upper (0) or lower (1) half of a strip.
func (s *treeScan) cutHalf(level, half int, top int64) {
	nodes := s.tree.nodes
	strip := s.strips[level-1][:0]
	for _, square := range s.strips[level] {
		for side, child := range nodes[square.node].children[2*half:][:2] {
			if child == 0 {
				continue
			}
			x := square.x + int64(side)<<(level-1)
			box := nodes[child].box.Add(Point{x, top})
			if !box.Intersect(s.area).Empty() {
				strip = append(strip, placed{x, child})
			}
		}
	}
	s.strips[level-1] = strip
}

// yieldRow yields row dy of the current strip of leaves.
func (s *treeScan) yieldRow(top, dy int64) bool {
	leaves := s.strips[LeafLevel]
	for len(leaves) > 0 {
		start := leaves[0].x &^ 63
		leaves = s.fillRow(leaves, start, dy)
		span := Span{Point{start, top + dy}, s.row}
		if !span.isEmpty() && !s.yield(span) {
			return false
		}
	}
	return true
}

// fillRow copies row dy of the leaves into the buffer, whose first cell is in column
// start. It stops at a gap of a whole word, and returns the leaves after that gap.
func (s *treeScan) fillRow(leaves []placed, start, dy int64) []placed {
	row := s.row
	for p := range row {
		row[p] = row[p][:0]
	}
	for i, leaf := range leaves {
		j := (leaf.x - start) >> 6
		if j > int64(len(row[0])) {
			return leaves[i:]
		}
		if j == int64(len(row[0])) {
			for p := range row {
				row[p] = append(row[p], 0)
			}
		}
		for p, word := range s.tree.leafWords(leaf.node) {
			eightCells := word >> (8 * dy) & 0xff
			row[p][j] |= eightCells << (leaf.x & 63)
		}
	}
	return nil
}
