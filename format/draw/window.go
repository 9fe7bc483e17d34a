package draw

import (
	"cmp"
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
	return window{box.Min, int(dotsAcross(box.Cols(), zoom)), int(dotsAcross(box.Rows(), zoom)), zoom}
}

// box returns the cells in the window, short of any that would overflow.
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
	marks, offset := make([]float64, w.cols*w.rows), set.Centre().Sub(w.corner)
	switch {
	case !set.IsTree():
		w.markRows(set, marks)
	case w.zoom >= cells.LeafLevel && (offset.X|offset.Y)&(1<<w.zoom-1) == 0:
		w.markSquares(set, marks)
	default:
		return w.density(set)
	}
	return marks
}

// markRows leaves a dot at its first cell, and a row of dots once all are marked.
func (w window) markRows(set cells.Set, marks []float64) {
	area := w.box().Intersect(set.Bounds())
	for top := area.Min.Y; top < area.Max.Y; {
		y := (top - w.corner.Y) >> w.zoom
		band := cells.Rect{Min: cells.Point{X: area.Min.X, Y: top}, Max: cells.Point{X: area.Max.X, Y: min(w.corner.Y+(y+1)<<w.zoom, area.Max.Y)}}
		row, unmarked := marks[int(y)*w.cols:], (area.Max.X-1-w.corner.X)>>w.zoom-(area.Min.X-w.corner.X)>>w.zoom+1
		for span := range set.Spans(band) {
			left := span.Start.X - w.corner.X
			for i := int64(0); i>>6 < int64(span.Len()); {
				word := span.Occupied(int(i>>6)) >> (i & 63)
				if word == 0 {
					i = i&^63 + 64
					continue
				}
				x := (left + i + int64(bits.TrailingZeros64(word))) >> w.zoom
				if row[x] == 0 {
					row[x], unmarked = 1, unmarked-1
				}
				i = (x+1)<<w.zoom - left
			}
			if unmarked == 0 {
				break
			}
		}
		top = band.Max.Y
	}
}

// markSquares is for a tree whose squares line up with the dots.
func (w window) markSquares(set cells.Set, marks []float64) {
	tree, area := set.Tree(set.Centre()), w.box()
	var visit func(parent cells.Node, level int, middle cells.Point)
	visit = func(parent cells.Node, level int, middle cells.Point) {
		side := int64(1) << (level - 1)
		for q, child := range tree.Children(parent) {
			square := cells.Box(middle.X+int64(q&1-1)*side, middle.Y+int64(q>>1-1)*side, side, side)
			switch at := square.Min.Sub(w.corner); {
			case child == 0 || square.Intersect(area).Empty():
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

// following returns view, grown and moved by the least that makes it hold box.
func following(view, box cells.Rect) cells.Rect {
	if view.Empty() || box.Empty() {
		return view.Union(box)
	}
	cols, rows := max(view.Cols(), box.Cols()), max(view.Rows(), box.Rows())
	return cells.Box(min(max(view.Min.X, box.Max.X-cols), box.Min.X), min(max(view.Min.Y, box.Max.Y-rows), box.Min.Y), cols, rows)
}

// A tracker is a view that travels with a spaceship. It grows where it would
// have to turn back, so that it does not sway with the ship's phases.
type tracker struct {
	view    cells.Rect
	heading cells.Point // the signs of its latest moves
}

func (t *tracker) follow(box cells.Rect) cells.Rect {
	next := following(t.view, box)
	along := func(heading, low, high *int64, oldLow, oldHigh int64) {
		switch move := int64(cmp.Compare(*low, oldLow)); {
		case move == 0 || move != int64(cmp.Compare(*high, oldHigh)):
		case move == -*heading:
			*heading, *low, *high = 0, min(*low, oldLow), max(*high, oldHigh)
		default:
			*heading = move
		}
	}
	if !t.view.Empty() {
		along(&t.heading.X, &next.Min.X, &next.Max.X, t.view.Min.X, t.view.Max.X)
		along(&t.heading.Y, &next.Min.Y, &next.Max.Y, t.view.Min.Y, t.view.Max.Y)
	}
	t.view = next
	return next
}

// behind returns the view as it would have come up to an earlier box.
func (t *tracker) behind(box cells.Rect) cells.Rect {
	const far = 2 * cells.MaxCoordinate
	return following(t.view.Add(cells.Point{X: -t.heading.X * far, Y: -t.heading.Y * far}), box)
}
