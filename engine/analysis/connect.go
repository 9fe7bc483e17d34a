package analysis

import (
	"maps"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// connect splits set wherever its cells are further apart than reach. A piece
// that crosses the seam of a torus or Klein bottle is laid out flat.
func connect(set cells.Set, reach int, grid rule.Grid) []cells.Set {
	if grid.Topology != rule.Torus && grid.Topology != rule.KleinBottle {
		return connectRuns(set, int64(reach))
	}
	var (
		pieces []cells.Set
		queue  []cells.Point
		piece  cells.Builder
	)
	left := maps.Collect(set.All())
	take := func(p cells.Point) {
		home := p
		home.X, home.Y, _ = grid.Locate(p.X, p.Y)
		if state, ok := left[home]; ok {
			delete(left, home)
			piece.Add(p, state)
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
		if piece.Size() > 0 {
			pieces = append(pieces, piece.Set())
		}
	}
	return pieces
}

// connect counts the work of [connect].
func (s *splitter) connect(set cells.Set, reach int, grid rule.Grid) []cells.Set {
	s.spend(population(Pattern{Cells: set}), connectCost*int64(reach*reach+3)/4)
	if s.err != nil {
		return nil
	}
	return connect(set, reach, grid)
}

// connectRuns is [connect] where there is no seam.
func connectRuns(set cells.Set, reach int64) []cells.Set {
	runs := slices.Collect(set.Runs(set.Bounds()))
	pieces := newForest(len(runs))
	// Each row within reach has a cursor, at the first run that the current one may touch.
	var rowStarts, cursors []int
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
	var (
		sets []cells.Set
		b    cells.Builder
	)
	for first := range runs {
		if pieces.root(first) != first {
			continue
		}
		b.AddRun(runs[first])
		for i := next[first]; i != 0; i = next[i] {
			b.AddRun(runs[i])
		}
		sets = append(sets, b.Set())
	}
	return sets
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
