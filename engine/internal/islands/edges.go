package islands

import (
	"cmp"
	"math"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// edges knows the sides of a grid: where a pattern can be cut, and what lies
// around each piece.
type edges struct{ across, down axis }

type axis struct {
	size  int64 // 0 if it is unbounded
	wraps bool
}

// Suits reports whether islands can run r. The grid must have no twist or shift,
// and empty parts of it must stay so.
func Suits(r rule.Rule) bool {
	g := r.Grid()
	isPlainTorus := g.Topology == rule.Torus && g.Shift == 0
	// On an unbounded grid, the kernel restates birth on 0 so that space stays empty.
	fillsEmptySpace := g.Finite() && r.BirthOnZero()
	return (g.Topology == rule.DeadEdges || isPlainTorus) && !fillsEmptySpace
}

func edgesOf(g rule.Grid) edges {
	wraps := g.Topology == rule.Torus
	return edges{
		across: axis{size: g.Cols, wraps: wraps && g.Cols > 0},
		down:   axis{size: g.Rows, wraps: wraps && g.Rows > 0},
	}
}

// An interval is a half-open range of coordinates.
type interval struct{ from, to int64 }

// split appends the parts of set that lie at least gap cells apart. One that
// lies across the seam of a torus is put together at negative coordinates.
func (e edges) split(islands []cells.Set, set cells.Set, gap int64) []cells.Set {
	if set.Empty() {
		return islands
	}
	box := set.Bounds()
	var across, down []interval
	for span := range set.Spans(box) {
		end := span.Start.X + 64*int64(span.Len())
		across = append(across, interval{max(span.Start.X, box.Min.X), min(end, box.Max.X)})
		down = append(down, interval{span.Start.Y, span.Start.Y + 1})
	}
	// Cut between rows if possible, and otherwise between columns. Then cut each part again.
	parts := e.down.cut(down, gap, cells.Point{Y: -e.down.size}, func(i interval) cells.Set {
		return set.Clip(cells.Box(box.Min.X, i.from, box.Cols(), i.to-i.from))
	})
	if parts == nil {
		slices.SortFunc(across, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
		parts = e.across.cut(across, gap, cells.Point{X: -e.across.size}, func(i interval) cells.Set {
			return set.Clip(cells.Box(i.from, box.Min.Y, i.to-i.from, box.Rows()))
		})
	}
	if parts == nil {
		return append(islands, set)
	}
	for _, part := range parts {
		islands = e.split(islands, part, gap)
	}
	return islands
}

// cut joins sorted intervals into groups that lie at least gap apart, and returns the
// cells of each group. It returns nil if there is only one. Lap is the move that leads
// once round the axis, backward.
func (a axis) cut(occupied []interval, gap int64, lap cells.Point, cellsIn func(interval) cells.Set) []cells.Set {
	groups := occupied[:1]
	for _, i := range occupied {
		if last := &groups[len(groups)-1]; i.from-last.to < gap {
			last.to = max(last.to, i.to)
		} else {
			groups = append(groups, i)
		}
	}
	if len(groups) == 1 {
		return nil
	}
	parts := make([]cells.Set, len(groups))
	for i, group := range groups {
		parts[i] = cellsIn(group)
	}
	last := len(groups) - 1
	gapAtSeam := groups[0].from + a.size - groups[last].to
	if a.wraps && gapAtSeam < gap {
		var joined cells.Builder
		joined.AddSet(parts[0], cells.Everywhere())
		joined.AddSet(parts[last].Translate(lap), cells.Everywhere())
		parts[0] = joined.Set()
		parts = parts[:last]
	}
	return parts
}

// window returns the part of the grid to step, for an island's box and margin.
func (e edges) window(box cells.Rect) cells.Rect {
	box.Min.X, box.Max.X = e.across.window(box.Min.X, box.Max.X)
	box.Min.Y, box.Max.Y = e.down.window(box.Min.Y, box.Max.Y)
	return box
}

func (a axis) window(from, to int64) (int64, int64) {
	switch {
	case a.wraps && to-from > a.size:
		return 0, a.size
	case a.wraps || a.size == 0:
		return from, to
	}
	return max(from, 0), min(to, a.size)
}

// fold brings back the cells that lie up to a lap outside a torus.
func (e edges) fold(set cells.Set) cells.Set {
	box := set.Bounds()
	area := box
	if e.across.wraps {
		area.Min.X, area.Max.X = 0, e.across.size
	}
	if e.down.wraps {
		area.Min.Y, area.Max.Y = 0, e.down.size
	}
	if box.In(area) {
		return set
	}
	var folded cells.Builder
	// On an axis that does not wrap, the area is the set's own extent. A lap along it
	// moves every cell out of the area, and so adds nothing.
	for lapsDown := int64(-1); lapsDown <= 1; lapsDown++ {
		for lapsAcross := int64(-1); lapsAcross <= 1; lapsAcross++ {
			move := cells.Point{X: lapsAcross * area.Cols(), Y: lapsDown * area.Rows()}
			folded.AddSet(set.Translate(move), area)
		}
	}
	return folded.Set()
}

// blocks reports whether a pattern that keeps making a move would run into a dead edge.
func (e edges) blocks(move cells.Point) bool {
	return e.across.blocks(move.X) || e.down.blocks(move.Y)
}

func (a axis) blocks(move int64) bool { return move != 0 && a.size > 0 && !a.wraps }

// mostMoves returns how often a pattern can repeat a move, which must not be blocked,
// without travelling further than the limit on coordinates.
func (a axis) mostMoves(move int64) int64 {
	if move == 0 || a.wraps {
		return math.MaxInt64
	}
	return cells.MaxCoordinate / max(move, -move)
}

// distance returns how far so many moves lead, less any whole laps.
func (a axis) distance(move, times int64) int64 {
	if a.wraps {
		return times % a.size * move % a.size
	}
	return move * times
}
