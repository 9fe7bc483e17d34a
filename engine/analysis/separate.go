package analysis

import (
	"slices"

	"life/engine/cells"
)

// union is quicker than [cells.Set.Union] for many small sets.
func union(sets ...cells.Set) cells.Set {
	var b cells.Builder
	for _, set := range sets {
		b.AddSet(set, set.Bounds())
	}
	return b.Set()
}

// overlap reports whether a set has a cell in common with a small one.
func overlap(small, set cells.Set) bool {
	box := small.Bounds().Intersect(set.Bounds())
	return !box.Empty() && !set.Clip(box).Intersect(small).Empty()
}

func totalCells(sets []cells.Set) (total int64) {
	for _, set := range sets {
		total += set.Count()
	}
	return total
}

// sharedCells returns the cells that are in more than one of the sets.
func sharedCells(sets []cells.Set) (shared cells.Set) {
	var seen cells.Set
	for _, set := range sets {
		shared = shared.Union(seen.Intersect(set))
		seen = seen.Union(set)
	}
	return shared
}

// A group is cells that are stepped apart from the rest.
type group struct {
	start cells.Set // its cells before any step
	now   Pattern
	next  *Pattern // the generation after now, or nil until that is known
}

// separate splits f into the smallest groups that do not affect each other for n
// generations. If n is f's period, move is how far it goes in that time; otherwise
// move is nil.
func (s *splitter) separate(f Pattern, n int64, move *cells.Point) []cells.Set {
	var groups []group
	for _, piece := range s.pieces(f.Cells) {
		now := f
		now.Cells = piece
		groups = append(groups, group{start: piece, now: now})
	}
	for age, whole := range s.phases(f, n+1) {
		if len(groups) < 2 {
			break
		}
		if age > 0 {
			groups = s.stepApart(groups, whole)
		}
		if move != nil && survivors(groups) < 2 {
			// The others were sparks, which the survivor will make again.
			return []cells.Set{f.Cells}
		}
	}
	if move != nil {
		groups = s.joinSparks(groups, *move)
	}
	pieces := make([]cells.Set, len(groups))
	for i, g := range groups {
		pieces[i] = g.start
	}
	return pieces
}

// survivors counts the groups that have not died out.
func survivors(groups []group) (count int) {
	for _, g := range groups {
		if !g.now.Cells.Empty() {
			count++
		}
	}
	return count
}

// joinSparks is given groups that have been stepped through one period. A spark is a
// group that has not come back by itself. It belongs to the groups that made it again.
func (s *splitter) joinSparks(groups []group, move cells.Point) []group {
	i := 0
	for len(groups) > 1 && i < len(groups) && s.err == nil {
		s.spend(1, callCost)
		start := groups[i].start
		expected := start.Translate(move)
		isItself := func(g group) bool { return g.start == start }
		madeItAgain := func(g group) bool { return !isItself(g) && overlap(expected, g.now.Cells) }
		cameBack := groups[i].now.Cells.Equal(expected)
		if cameBack || !slices.ContainsFunc(groups, madeItAgain) {
			i++
			continue
		}
		groups = s.merge(groups, func(g group) bool { return isItself(g) || madeItAgain(g) })
		i = 0 // The groups have changed, so all are checked again.
	}
	return groups
}

// stepApart steps each group by one generation, and joins groups until that gives the whole.
func (s *splitter) stepApart(groups []group, whole Pattern) []group {
	for s.err == nil {
		apart := make([]cells.Set, len(groups))
		for i := range groups {
			if g := &groups[i]; g.next == nil {
				g.next = new(s.successor(g.now))
			}
			apart[i] = groups[i].next.Cells
		}
		s.spend(population(whole), 2*copyCost)
		all := union(apart...)
		if !all.Equal(whole.Cells) {
			groups = s.joinMet(groups, changedCells(all, whole.Cells))
			continue
		}
		if totalCells(apart) == all.Count() {
			break
		}
		// A cell can belong to only one object, so groups that both make it have met too.
		groups = s.joinMet(groups, sharedCells(apart))
	}
	for i := 0; i < len(groups) && s.err == nil; i++ {
		g := &groups[i]
		still := g.next.Cells.Equal(g.now.Cells) && !whole.Rule.Alternates()
		g.now.Cells = g.next.Cells
		g.now.Generation = whole.Generation
		// A still group keeps its next generation, so it is never stepped again.
		if !still {
			g.next = nil
		}
	}
	return groups
}

// successor steps f by one generation. Small shapes recur often, so their results are remembered.
func (s *splitter) successor(f Pattern) Pattern {
	const largestRecalled = 64
	if population(f) > largestRecalled || f.Rule.Alternates() {
		return s.step(f, 1)
	}
	next := remember(s, &s.census.successors, pieceOf(f.Cells), func(shape cells.Set) cells.Set {
		return s.step(s.pattern(shape), 1).Cells
	})
	f.Cells = next.Translate(f.Cells.Bounds().Min)
	f.Generation++
	return f
}

// joinMet joins groups that have met. The differing cells are those that come out
// otherwise when the groups are stepped apart than when they are stepped together.
func (s *splitter) joinMet(groups []group, differing cells.Set) []group {
	met := s.findMet(groups, differing)
	members := make([][]group, len(groups))
	for i, g := range groups {
		root := met.root(i)
		members[root] = append(members[root], g)
	}
	var apart, together []group
	for _, some := range members {
		if len(some) > 1 {
			together = append(together, s.merge(some, func(group) bool { return true })...)
		} else {
			apart = append(apart, some...)
		}
	}
	return append(apart, together...)
}

// findMet links the indices of the groups that have met. If just two groups are near
// a differing cell, it is certain that those two have. Where there is no such cell, it
// links the groups near the first cell only, since their meeting may explain the others.
func (s *splitter) findMet(groups []group, differing cells.Set) forest {
	near := s.groupsNear(groups, differing)
	met := newForest(len(groups))
	certain := false
	for _, indices := range near {
		if len(indices) == 2 {
			met.join(indices[0], indices[1])
			certain = true
		}
	}
	if certain {
		return met
	}
	for first := range differing.All() {
		for _, i := range near[first] {
			met.join(near[first][0], i)
		}
		break
	}
	return met
}

// groupsNear lists, for each cell of set, the indices of the groups that hold a neighbour of it.
func (s *splitter) groupsNear(groups []group, set cells.Set) map[cells.Point][]int {
	reach := int64(s.plane.Rule.Range())
	near := map[cells.Point][]int{}
	for i, g := range groups {
		for p := range set.Clip(g.now.Cells.Bounds().Grow(reach)).All() {
			s.spend(1, callCost)
			if hasCellIn(g.now.Cells, cells.Box(p.X, p.Y, 1, 1).Grow(reach)) {
				near[p] = append(near[p], i)
			}
		}
	}
	return near
}

func hasCellIn(set cells.Set, box cells.Rect) bool {
	for range set.Runs(box) {
		return true
	}
	return false
}

// merge joins the chosen groups into one.
func (s *splitter) merge(groups []group, chosen func(group) bool) []group {
	s.spend(int64(len(groups)), 3*pairCost)
	var (
		rest         []group
		joined       group
		starts, nows []cells.Set
	)
	for _, g := range groups {
		if !chosen(g) {
			rest = append(rest, g)
			continue
		}
		joined.now = g.now // All the groups have the same rule and generation.
		starts = append(starts, g.start)
		nows = append(nows, g.now.Cells)
	}
	joined.start = union(starts...)
	joined.now.Cells = union(nows...)
	s.spend(joined.start.Count()+population(joined.now), 2*copyCost)
	return append(rest, joined)
}
