package analysis

import (
	"maps"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// A piece is some runs of cells in reading order. It is far cheaper to make than a set.
type piece []cells.Run

func pieceOf(set cells.Set) piece {
	p := make(piece, 0, min(set.Count(), 1<<10))
	if set.Planes() > 1 {
		return slices.AppendSeq(p, set.Runs(set.Bounds()))
	}
	for batch := range set.Words() {
		for _, word := range batch {
			for rest := word.Cells; rest != 0; rest = withoutLowestRun(rest) {
				first := bits.TrailingZeros64(rest)
				length := int64(bits.TrailingZeros64(^(rest >> first)))
				start := word.Start.Add(cells.Point{X: int64(first)})
				// A run at the start of a word may go on from the word before.
				if first == 0 && p.endsAt(start) {
					p[len(p)-1].Len += length
				} else {
					p = append(p, cells.Run{Start: start, Len: length, State: cells.Alive})
				}
			}
		}
	}
	return p
}

// withoutLowestRun clears the lowest run of ones, so 0b110110 becomes 0b110000.
// Adding the lowest bit carries through just that run.
func withoutLowestRun(word uint64) uint64 {
	lowestBit := word & -word
	return word & (word + lowestBit)
}

// endsAt reports whether the last run stops just left of the given cell.
func (p piece) endsAt(next cells.Point) bool {
	if len(p) == 0 {
		return false
	}
	last := &p[len(p)-1]
	return last.Start.Add(cells.Point{X: last.Len}) == next
}

func (p piece) hasCellIn(box cells.Rect) bool {
	for _, run := range p {
		inRows := box.Min.Y <= run.Start.Y && run.Start.Y < box.Max.Y
		if inRows && run.Start.X < box.Max.X && run.Start.X+run.Len > box.Min.X {
			return true
		}
	}
	return false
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
	if grid.Topology == rule.Torus || grid.Topology == rule.KleinBottle {
		return connectAcrossSeams(grid, set, reach)
	}
	return connectRuns(pieceOf(set), int64(reach))
}

// connectAcrossSeams finds each piece by a flood fill. The fill runs on past the
// grid's edges, and looks up which cell of the grid each place there stands for.
func connectAcrossSeams(grid rule.Grid, set cells.Set, reach int) []piece {
	var (
		pieces []piece
		queue  []cells.Point
		b      cells.Builder
	)
	unvisited := maps.Collect(set.All())
	take := func(p cells.Point) {
		home := p
		home.X, home.Y, _ = grid.Locate(p.X, p.Y)
		if state, ok := unvisited[home]; ok {
			delete(unvisited, home)
			b.Add(p, state)
			queue = append(queue, p)
		}
	}
	for start := range set.All() {
		take(start)
		for len(queue) > 0 {
			around := cells.Box(queue[0].X, queue[0].Y, 1, 1).Grow(int64(reach))
			queue = queue[1:]
			for y := around.Min.Y; y < around.Max.Y && len(unvisited) > 0; y++ {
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

// payToConnect charges the budget for connecting set, and reports whether it could pay.
func (s *splitter) payToConnect(set cells.Set, reach int) bool {
	s.spend(population(Pattern{Cells: set}), connectCost*int64(reach+3)/4)
	return s.err == nil
}

// pieces splits set wherever its cells are not neighbours.
func (s *splitter) pieces(set cells.Set) []cells.Set {
	if !s.payToConnect(set, s.plane.Rule.Range()) {
		return nil
	}
	return connect(set, s.plane.Rule.Range())
}

// connectRuns is [connectOn] where there is no seam.
func connectRuns(runs piece, reach int64) []piece {
	return gatherRuns(runs, groupRuns(runs, reach))
}

// groupRuns groups the indices of the runs that are within reach of each other. It
// compares each run with the earlier runs of its own row and of the rows above.
func groupRuns(runs piece, reach int64) forest {
	groups := newForest(len(runs))
	// For each row within reach, these hold the index of its first run, and of the
	// first run that is not too far left to touch the current one.
	rowStarts := make([]int, 0, len(runs))
	cursors := make([]int, 0, 8)
	for i, run := range runs {
		if startsRow := i == 0 || runs[i-1].Start.Y != run.Start.Y; startsRow {
			rowStarts = append(rowStarts, i)
			for runs[rowStarts[0]].Start.Y < run.Start.Y-reach {
				rowStarts = rowStarts[1:]
			}
			cursors = append(cursors[:0], rowStarts...)
		}
		left := run.Start.X - reach
		right := run.Start.X + run.Len + reach
		for row, cursor := range cursors {
			y := runs[rowStarts[row]].Start.Y
			for j := cursor; j < i; j++ {
				other := &runs[j]
				if other.Start.Y != y || other.Start.X >= right {
					break
				}
				if other.Start.X+other.Len > left {
					groups.join(j, i)
				} else {
					cursors[row] = j + 1
				}
			}
		}
	}
	return groups
}

// gatherRuns makes a piece of each group. The pieces share one array.
func gatherRuns(runs piece, groups forest) []piece {
	// The runs of each group are linked in reading order. A link of 0 ends the list.
	next := make([]int, len(runs))
	for i := len(runs) - 1; i > 0; i-- {
		if first := groups.root(i); first != i {
			next[i] = next[first]
			next[first] = i
		}
	}
	pieces := make([]piece, 0, min(len(runs), 64))
	ordered := make(piece, 0, len(runs))
	for first := range runs {
		if groups.root(first) != first {
			continue
		}
		start := len(ordered)
		ordered = append(ordered, runs[first])
		for i := next[first]; i != 0; i = next[i] {
			ordered = append(ordered, runs[i])
		}
		pieces = append(pieces, ordered[start:])
	}
	return pieces
}

// A forest is a union-find structure, which keeps the numbers from 0 in disjoint
// groups. Each element holds its parent, and the root of a group is its lowest number.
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
		parent := f[i]
		f[i] = f[parent] // This shortens the path for later calls.
		i = parent
	}
	return i
}

func (f forest) join(i, j int) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}
