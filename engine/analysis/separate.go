package analysis

import (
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

// A group is cells that are stepped apart from the rest.
type group struct {
	start cells.Set
	now   Pattern
	next  *Pattern // once it is known
}

// separate splits set into the smallest groups that do not affect each other
// for n generations. If n is set's period, move is how far it goes in that time.
func (s *splitter) separate(set cells.Set, n int64, move *cells.Point) []cells.Set {
	var groups []group
	for _, piece := range s.pieces(set) {
		groups = append(groups, group{start: piece, now: s.pattern(piece)})
	}
	for age, whole := range s.phases(s.pattern(set), n+1) {
		if len(groups) < 2 {
			break
		}
		if age > 0 {
			groups = s.stepApart(groups, whole)
		}
	}
	// A spark dies alone, but belongs to the group that makes it again.
	for i := 0; move != nil && len(groups) > 1 && i < len(groups) && s.err == nil; i++ {
		spark, before := groups[i].start, len(groups)
		if expected := spark.Translate(*move); !groups[i].now.Cells.Equal(expected) {
			groups = s.merge(groups, func(g group) bool { return g.start == spark || overlap(expected, g.now.Cells) })
		}
		s.spend(1, callCost)
		if len(groups) < before {
			i = -1
		}
	}
	pieces := make([]cells.Set, len(groups))
	for i, g := range groups {
		pieces[i] = g.start
	}
	return pieces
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
		if all.Equal(whole.Cells) {
			break
		}
		groups = s.joinMet(groups, changedCells(all, whole.Cells))
	}
	for i := 0; i < len(groups) && s.err == nil; i++ {
		g := &groups[i]
		still := g.next.Cells.Equal(g.now.Cells) && !whole.Rule.Alternates()
		g.now.Cells, g.now.Generation = g.next.Cells, whole.Generation
		if !still {
			g.next = nil
		}
	}
	return groups
}

// successor steps f by one generation, or recalls what its shape comes to.
func (s *splitter) successor(f Pattern) Pattern {
	const largestRecalled = 16
	if population(f) > largestRecalled || f.Rule.Alternates() {
		return s.step(f, 1)
	}
	next := remember(s, &s.census.successors, pieceOf(f.Cells), func(shape cells.Set) cells.Set { return s.step(s.pattern(shape), 1).Cells })
	f.Cells, f.Generation = next.Translate(f.Cells.Bounds().Min), f.Generation+1
	return f
}

// joinMet joins groups that have met. Where they give another cell alone than
// together, some of those near it have. If those are two, it is certain which;
// otherwise only one such cell is acted on, since that may explain the others.
func (s *splitter) joinMet(groups []group, differing cells.Set) []group {
	reach := int64(s.plane.Rule.Range())
	near := map[cells.Point][]int{}
	for i, g := range groups {
		for p := range differing.Clip(g.now.Cells.Bounds().Grow(reach)).All() {
			s.spend(1, callCost)
			for range g.now.Cells.Runs(cells.Box(p.X, p.Y, 1, 1).Grow(reach)) {
				near[p] = append(near[p], i)
				break
			}
		}
	}
	met, certain := newForest(len(groups)), false
	for _, pair := range near {
		if len(pair) == 2 {
			met.join(pair[0], pair[1])
			certain = true
		}
	}
	for p := range differing.All() {
		for i := 1; !certain && i < len(near[p]); i++ {
			met.join(near[p][0], near[p][i])
		}
		break
	}
	sets := make([][]group, len(groups))
	for i, g := range groups {
		sets[met.root(i)] = append(sets[met.root(i)], g)
	}
	var apart, together []group
	for _, set := range sets {
		if len(set) > 1 {
			together = append(together, s.merge(set, func(group) bool { return true })...)
		} else {
			apart = append(apart, set...)
		}
	}
	return append(apart, together...)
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
		joined, starts, nows = g, append(starts, g.start), append(nows, g.now.Cells)
	}
	joined.start, joined.now.Cells, joined.next = union(starts...), union(nows...), nil
	s.spend(joined.start.Count()+population(joined.now), 2*copyCost)
	return append(rest, joined)
}
