package analysis

import (
	"maps"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// A piece is cells in reading order. It is far cheaper to make than a set.
type piece []cells.Run

func pieceOf(set cells.Set) piece {
	p := make(piece, 0, min(set.Count(), 1<<10))
	if set.Planes() > 1 {
		return slices.AppendSeq(p, set.Runs(set.Bounds()))
	}
	for batch := range set.Words() {
		for _, word := range batch {
			for rest := word.Cells; rest != 0; rest &= rest + rest&-rest {
				first := bits.TrailingZeros64(rest)
				run := cells.Run{Start: word.Start.Add(cells.Point{X: int64(first)}), Len: int64(bits.TrailingZeros64(^(rest >> first))), State: cells.Alive}
				if last := len(p) - 1; first == 0 && last >= 0 && p[last].Start.Add(cells.Point{X: p[last].Len}) == run.Start {
					p[last].Len += run.Len
				} else {
					p = append(p, run)
				}
			}
		}
	}
	return p
}

func (p piece) set() cells.Set {
	var b cells.Builder
	for _, run := range p {
		b.AddRun(run)
	}
	return b.Set()
}

// corner returns the top-left corner of its bounds.
func (p piece) corner() (corner cells.Point) {
	for i, run := range p {
		if i == 0 {
			corner = run.Start
		}
		corner.X = min(corner.X, run.Start.X)
	}
	return corner
}

// connect splits set, on the plane, wherever its cells are further apart than reach.
func connect(set cells.Set, reach int) (sets []cells.Set) {
	for _, p := range connectOn(rule.Grid{}, set, reach) {
		sets = append(sets, p.set())
	}
	return sets
}

// connectOn is like [connect]. A piece that crosses the seam of a torus or Klein
// bottle is laid out flat.
func connectOn(grid rule.Grid, set cells.Set, reach int) []piece {
	if grid.Topology != rule.Torus && grid.Topology != rule.KleinBottle {
		return connectRuns(pieceOf(set), int64(reach))
	}
	var (
		pieces []piece
		queue  []cells.Point
		b      cells.Builder
	)
	left := maps.Collect(set.All())
	take := func(p cells.Point) {
		home := p
		home.X, home.Y, _ = grid.Locate(p.X, p.Y)
		if state, ok := left[home]; ok {
			delete(left, home)
			b.Add(p, state)
			queue = append(queue, p)
		}
	}
	for start := range set.All() {
		take(start)
		for len(queue) > 0 {
			around := cells.Box(queue[0].X, queue[0].Y, 1, 1).Grow(int64(reach))
			queue = queue[1:]
			for y := around.Min.Y; y < around.Max.Y && len(left) > 0; y++ {
				for x := around.Min.X; x < around.Max.X; x++ {
					take(cells.Point{X: x, Y: y})
				}
			}
		}
		if b.Size() > 0 {
			pieces = append(pieces, pieceOf(b.Set()))
		}
	}
	return pieces
}

// affords counts the work of connecting set, and reports whether it may be done.
func (s *splitter) affords(set cells.Set, reach int) bool {
	s.spend(population(Pattern{Cells: set}), connectCost*int64(reach+3)/4)
	return s.err == nil
}

// pieces splits set wherever its cells are not neighbours.
func (s *splitter) pieces(set cells.Set) []cells.Set {
	if !s.affords(set, s.plane.Rule.Range()) {
		return nil
	}
	return connect(set, s.plane.Rule.Range())
}

// connectRuns is [connectOn] where there is no seam.
func connectRuns(runs piece, reach int64) []piece {
	pieces := newForest(len(runs))
	// Each row within reach has a cursor, at the first run that the current one may touch.
	rowStarts, cursors := make([]int, 0, len(runs)), make([]int, 0, 8)
	for i, run := range runs {
		if i == 0 || runs[i-1].Start.Y != run.Start.Y {
			rowStarts = append(rowStarts, i)
			for runs[rowStarts[0]].Start.Y < run.Start.Y-reach {
				rowStarts = rowStarts[1:]
			}
			cursors = append(cursors[:0], rowStarts...)
		}
		for row, j := range cursors {
			y := runs[rowStarts[row]].Start.Y
			for ; j < i && runs[j].Start.Y == y && runs[j].Start.X < run.Start.X+run.Len+reach; j++ {
				if runs[j].Start.X+runs[j].Len+reach > run.Start.X {
					pieces.join(j, i)
				} else {
					cursors[row] = j + 1
				}
			}
		}
	}
	// Chain the runs of each piece, in reading order.
	next := make([]int, len(runs))
	for i := len(runs) - 1; i > 0; i-- {
		if root := pieces.root(i); root != i {
			next[i], next[root] = next[root], i
		}
	}
	found, ordered := make([]piece, 0, min(len(runs), 64)), make(piece, 0, len(runs))
	for first := range runs {
		if pieces.root(first) != first {
			continue
		}
		start := len(ordered)
		ordered = append(ordered, runs[first])
		for i := next[first]; i != 0; i = next[i] {
			ordered = append(ordered, runs[i])
		}
		found = append(found, ordered[start:])
	}
	return found
}

// A forest keeps numbers in disjoint sets, each named by its lowest.
type forest []int

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(i int) int {
	for f[i] != i {
		f[i], i = f[f[i]], f[i]
	}
	return i
}

func (f forest) join(i, j int) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}
