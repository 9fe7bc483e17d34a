package analysis

import (
	"life/engine/cells"
	"life/engine/rule"
)

// union is quicker than [cells.Set.Union] for many small sets.
func union(sets ...cells.Set) cells.Set {
	var b cells.Builder
	for _, set := range sets {
		b.AddSet(set, set.Bounds())
	}
	return b.Set()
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
	reach := s.plane.Rule.Range()
	for _, piece := range s.connect(set, reach, rule.Grid{}) {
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
	for i := 0; move != nil && len(groups) > 1 && i < len(groups); i++ {
		spark, before := groups[i].start, len(groups)
		if expected := spark.Translate(*move); !groups[i].now.Cells.Equal(expected) {
			groups = merge(groups, func(g group) bool { return g.start == spark || !g.now.Cells.Intersect(expected).Empty() })
		}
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
				g.next = new(s.step(g.now, 1))
			}
			apart[i] = groups[i].next.Cells
		}
		s.spend(population(whole), 2*copyCost)
		all := union(apart...)
		if all.Equal(whole.Cells) {
			break
		}
		// Where the groups alone give another cell than the whole, those that are near it have met.
		meeting, _ := all.FirstDifference(whole.Cells)
		around := cells.Box(meeting.X, meeting.Y, 1, 1).Grow(int64(whole.Rule.Range()))
		groups = merge(groups, func(g group) bool {
			return !g.now.Cells.Bounds().Intersect(around).Empty() && !g.now.Cells.Clip(around).Empty()
		})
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

// merge joins the chosen groups into one.
func merge(groups []group, chosen func(group) bool) []group {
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
	return append(rest, joined)
}
