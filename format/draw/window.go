package draw

import (
	"math/bits"

	"life/engine/cells"
)

// A window is a grid of dots, each a square of side 2^zoom.
type window struct {
	corner     cells.Point
	cols, rows int
	zoom       int
}

// dotsAcross returns how many dots it takes to cover n cells.
func dotsAcross(n int64, zoom int) int64 { return (n-1)>>zoom + 1 }

// windowOn returns the closest window on box that has at most side dots a side.
func windowOn(box cells.Rect, side int64) window {
	zoom := 0
	for dotsAcross(max(box.Cols(), box.Rows()), zoom) > side {
		zoom++
	}
	return window{
		corner: box.Min,
		cols:   int(dotsAcross(box.Cols(), zoom)),
		rows:   int(dotsAcross(box.Rows(), zoom)),
		zoom:   zoom,
	}
}

// box returns the cells in the window. A side so long that it would overflow is cut short.
func (w window) box() cells.Rect {
	side := func(dots int) int64 { return min(int64(dots), 4*cells.MaxCoordinate>>w.zoom) << w.zoom }
	return cells.Box(w.corner.X, w.corner.Y, side(w.cols), side(w.rows))
}

// density counts the cells of each dot.
func (w window) density(set cells.Set) []float64 {
	return set.Density(w.corner, w.cols, w.rows, w.zoom)
}

// presence is above 0 for each dot that has a cell. Characters show no more than
// that, and it can be found without looking at every cell.
func (w window) presence(set cells.Set) []float64 {
	marks := make([]float64, w.cols*w.rows)
	switch {
	case !set.IsTree():
		w.markRows(set, marks)
	case w.linesUpWith(set):
		w.markSquares(set, marks)
	default:
		return w.density(set)
	}
	return marks
}

// linesUpWith reports whether each dot is exactly one node of a tree.
func (w window) linesUpWith(tree cells.Set) bool {
	offset := tree.Centre().Sub(w.corner)
	withinDot := int64(1)<<w.zoom - 1
	return w.zoom >= cells.LeafLevel && offset.X&withinDot == 0 && offset.Y&withinDot == 0
}

// markRows marks the dots of a set that is kept as rows. It skips the rest of a row
// of dots once all of them are marked.
func (w window) markRows(set cells.Set, marks []float64) {
	area := w.box().Intersect(set.Bounds())
	firstCol := (area.Min.X - w.corner.X) >> w.zoom
	lastCol := (area.Max.X - 1 - w.corner.X) >> w.zoom
	band := area // the cells of one row of dots
	for band.Min.Y < area.Max.Y {
		y := (band.Min.Y - w.corner.Y) >> w.zoom
		band.Max.Y = min(w.corner.Y+(y+1)<<w.zoom, area.Max.Y)
		row := marks[int(y)*w.cols:]
		unmarked := lastCol - firstCol + 1
		for span := range set.Spans(band) {
			unmarked -= w.markSpan(span, row)
			if unmarked == 0 {
				break
			}
		}
		band.Min.Y = band.Max.Y
	}
}

// markSpan marks the dots of a row that have a cell of the span, and returns how
// many of them are new. After the first cell of a dot, it jumps to the next dot.
func (w window) markSpan(span cells.Span, row []float64) (added int64) {
	left := span.Start.X - w.corner.X
	end := 64 * int64(span.Len())
	for i := int64(0); i < end; {
		rest := span.Occupied(int(i>>6)) >> (i & 63) // the cells of this word, from cell i on
		if rest == 0 {
			i = i&^63 + 64 // the start of the next word
			continue
		}
		x := (left + i + int64(bits.TrailingZeros64(rest))) >> w.zoom
		if row[x] == 0 {
			row[x] = 1
			added++
		}
		i = (x+1)<<w.zoom - left
	}
	return added
}

// markSquares marks the dots of a tree that lines up with them. It need not look
// inside a node of a dot's size, since any node but the empty one has a cell.
func (w window) markSquares(set cells.Set, marks []float64) {
	tree := set.Tree(set.Centre())
	area := w.box()
	var visit func(parent cells.Node, level int, middle cells.Point)
	visit = func(parent cells.Node, level int, middle cells.Point) {
		side := int64(1) << (level - 1)
		for q, child := range tree.Children(parent) {
			col, row := int64(q%2), int64(q/2)
			square := cells.Box(middle.X+(col-1)*side, middle.Y+(row-1)*side, side, side)
			switch at := square.Min.Sub(w.corner); {
			case child == 0 || square.Intersect(area).Empty():
				continue
			case level-1 <= w.zoom:
				marks[int(at.Y>>w.zoom)*w.cols+int(at.X>>w.zoom)] = 1
			default:
				visit(child, level-1, square.Min.Add(cells.Point{X: side / 2, Y: side / 2}))
			}
		}
	}
	root, level := tree.Root()
	visit(root, level, set.Centre())
}
