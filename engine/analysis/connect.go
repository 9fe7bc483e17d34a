package analysis

import (
	"iter"
	"maps"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// A piece is some runs of cells in reading order. It is far cheaper to make than a set.
type piece []cells.Run

func pieceOf(set cells.Set) piece {
	if set.Planes() > 1 {
		return slices.Collect(set.Runs(set.Bounds()))
	}
	// There are no more runs than cells. For a large set it is worth a pass to count them.
	const large = 1 << 12
	room := set.Count()
	if room > large {
		room = countRuns(set)
	}
	p := make(piece, 0, room)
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

// countRuns returns about as many runs as [pieceOf] would make, without making them.
func countRuns(set cells.Set) (count int64) {
	if set.Planes() > 1 {
		return set.Count()
	}
	for batch := range set.Words() {
		for _, word := range batch {
			starts := word.Cells &^ (word.Cells << 1)
			count += int64(bits.OnesCount64(starts))
		}
	}
	return count
}

func boxOf(run cells.Run) cells.Rect { return cells.Box(run.Start.X, run.Start.Y, run.Len, 1) }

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
func connect(set cells.Set, reach int) []cells.Set {
	pieces, _ := connectOn(rule.Grid{}, set, reach)
	return setsOf(pieces)
}

func setsOf(pieces iter.Seq[piece]) (sets []cells.Set) {
	for p := range pieces {
		sets = append(sets, p.set())
	}
	return sets
}

func hasSeams(grid rule.Grid) bool {
	return grid.Topology == rule.Torus || grid.Topology == rule.KleinBottle
}

// connectOn is like [connect], and also counts the pieces. A piece that crosses the seam
// of a torus or Klein bottle is laid out flat. Each piece is valid only until the next.
func connectOn(grid rule.Grid, set cells.Set, reach int) (pieces iter.Seq[piece], count int) {
	if hasSeams(grid) {
		all := connectAcrossSeams(grid, set, reach)
		return slices.Values(all), len(all)
	}
	runs := pieceOf(set)
	groups := groupRuns(runs, int64(reach))
	return gatherRuns(runs, groups), groups.count()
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

// groupRuns groups the indices of the runs that are within reach of each other. It
// compares each run with the earlier runs of its own row and of the rows above.
func groupRuns(runs piece, reach int64) forest {
	groups := newForest(len(runs))
	// For each row within reach, these hold the index of its first run, and of the
	// first run that is not too far left to touch the current one.
	rowStarts := make([]int, 0, 8)
	cursors := make([]int, 0, 8)
	for i, run := range runs {
		if startsRow := i == 0 || runs[i-1].Start.Y != run.Start.Y; startsRow {
			rowStarts = append(rowStarts, i)
			for runs[rowStarts[0]].Start.Y < run.Start.Y-reach {
				rowStarts = slices.Delete(rowStarts, 0, 1)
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

// gatherRuns yields a piece for each group. Each is valid only until the next.
func gatherRuns(runs piece, groups forest) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		next := groups.links()
		gathered := make(piece, 0, 16)
		for first := range runs {
			if groups[first] != first {
				continue
			}
			gathered = append(gathered[:0], runs[first])
			for i := next[first]; i != 0; i = next[i] {
				gathered = append(gathered, runs[i])
			}
			if !yield(gathered) {
				return
			}
		}
	}
}
