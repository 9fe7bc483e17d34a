package cells

import "math/bits"

// Density counts the cells in each square of side 2^zoom, in a grid of cols by
// rows such squares that starts at corner. The counts are in reading order. For
// a tree the cost follows the sizes of the tree and the grid, not the population.
func (s Set) Density(corner Point, cols, rows, zoom int) []float64 {
	counts := make([]float64, cols*rows)
	if s.Empty() {
		return counts
	}
	// The far edges are clamped, since a large zoom would overflow.
	far := func(from int64, n int) int64 {
		if int64(n) > (MaxCoordinate-from)>>zoom {
			return MaxCoordinate
		}
		return from + int64(n)<<zoom
	}
	area := Rect{corner, Point{far(corner.X, cols), far(corner.Y, rows)}}
	if s.IsTree() && zoom > LeafLevel {
		t := s.Clip(area).Tree(corner)
		root, level := t.Root()
		t.countSquares(root, level, t.corner(), zoom, func(at Point, n float64) {
			counts[int(at.Y>>zoom)*cols+int(at.X>>zoom)] += n
		})
		return counts
	}
	s.countInRows(counts, area, cols, zoom)
	return counts
}

// countInRows adds the cells in area to the counts of [Set.Density], span by span.
func (s Set) countInRows(counts []float64, area Rect, cols, zoom int) {
	corner := area.Min
	side := int64(1) << zoom
	for span := range s.Spans(area) {
		row := counts[int((span.Start.Y-corner.Y)>>zoom)*cols:]
		for j := range span.Len() {
			left := span.Start.X + int64(j)<<6 - corner.X
			for word := span.Occupied(j); word != 0; {
				// Each pass counts the cells that share a square with the word's first cell.
				x := left + int64(bits.TrailingZeros64(word))
				nextSquare := x&^(side-1) + side
				beyond := ^uint64(0) << min(nextSquare-left, 64)
				row[x>>zoom] += float64(bits.OnesCount64(word &^ beyond))
				word &= beyond
			}
		}
	}
}

// countSquares reports the population of each non-empty square that is no
// larger than 2^zoom and does not straddle the tree's centre.
func (t *Tree) countSquares(n Node, level int, at Point, zoom int, report func(Point, float64)) {
	switch {
	case n == 0:
	case level <= zoom && n != t.root:
		// The inner conversion forbids a fused multiply-add, so all processors round alike.
		count := t.nodes[n].count
		report(at, float64(float64(count.high)*(1<<64))+float64(count.low))
	default:
		for q, child := range t.Children(n) {
			t.countSquares(child, level-1, at.Add(quadrantCorner(q, level)), zoom, report)
		}
	}
}
