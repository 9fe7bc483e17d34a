package analysis

import (
	"cmp"
	"slices"

	"life/engine/cells"
	"life/internal/geometry"
)

// A cycle is split into objects in a way that does not depend on the phase that it is
// shown in. It is first cut into families, which never come close to each other. Each
// family is then separated in phases that are chosen by their cells alone, and the
// pieces are carried back to the phase that was given.

// objectsOfCycle splits the first frame of a cycle on the plane.
func (s *splitter) objectsOfCycle(whole *Cycle) (objects []Object) {
	single := []Object{{whole.First.Cells, whole}}
	pieces := s.piecesOfCycle(*whole)
	if len(pieces) < 2 {
		return single
	}
	for _, piece := range pieces {
		inPiece := s.objectsOfPiece(piece)
		if inPiece == nil {
			// This piece needs the others to repeat, so the whole is one object.
			return single
		}
		objects = append(objects, inPiece...)
	}
	return objects
}

// objectsOfPiece returns the objects of a set that repeats, and nil for any other.
func (s *splitter) objectsOfPiece(set cells.Set) []Object {
	atOrigin := remember(s, &s.census.objects, pieceOf(set), func(shape cells.Set) []Object {
		c := s.recur(shape)
		if c.Period == 0 {
			return nil
		}
		return s.objectsOfCycle(&c)
	})
	return appendMoved(nil, atOrigin, set.Bounds().Min)
}

// objectsOfOrbit splits an orbit's first phase, unless that has been done before.
func (s *splitter) objectsOfOrbit(o *orbit) []Object {
	if known := o.objects.Load(); known != nil {
		return *known
	}
	objects := s.objectsOfCycle(&o.Cycle)
	if s.err == nil {
		o.objects.Store(new(objects))
	}
	return objects
}

func appendMoved(list, objects []Object, by cells.Point) []Object {
	for _, object := range objects {
		list = append(list, Object{object.Cells.Translate(by), object.Cycle})
	}
	return list
}

// piecesOfCycle cuts the first frame of a cycle into pieces that leave each other alone.
// Those may split further. It returns fewer than two if the cycle is one object.
func (s *splitter) piecesOfCycle(c Cycle) []cells.Set {
	if c.Period > MaxCensusPeriod {
		// Comparing so many phases would take too long.
		return s.separate(c.First, c.Period, &c.Move)
	}
	if families := s.families(c); len(families) > 1 {
		return families
	}
	for _, phase := range s.loosestPhases(c) {
		if pieces := s.separateAt(phase, c); len(pieces) > 1 {
			return pieces
		}
	}
	return nil
}

// families cuts the first frame of a cycle into the smallest groups whose cells share no
// neighbour with another group's in any phase. It returns nil if there is only one.
func (s *splitter) families(c Cycle) []cells.Set {
	reach := int64(c.First.Rule.Range())
	first := pieceOf(c.First.Cells)
	families := newForest(len(first))
	runs := first
	// For each run of the current phase, this has a run of the first that it came from.
	ancestors := []int(newForest(len(first)))
	for phase, f := range s.phases(c.First, c.Period+1) {
		s.spend(population(f), scanCost)
		if phase > 0 {
			before := runs
			runs = pieceOf(f.Cells)
			ancestors = inherit(families, before, ancestors, runs, reach)
		}
		clusters := groupRuns(runs, 2*reach)
		for i := range runs {
			families.join(ancestors[i], ancestors[clusters.root(i)])
		}
		if families.count() == 1 {
			return nil
		}
	}
	// After a whole period the runs are those of the first phase again.
	for i := 0; i < len(first) && s.err == nil; i++ {
		families.join(i, ancestors[i])
	}
	if s.err != nil || families.count() == 1 {
		return nil
	}
	return setsOf(gatherRuns(first, families))
}

// inherit returns an ancestor for each run of the next generation. A run that has several
// parents joins their families.
func inherit(families forest, parents piece, ancestors []int, children piece, reach int64) []int {
	index := indexBoxes(len(parents), func(i int) cells.Rect { return boxOf(parents[i]) })
	inherited := make([]int, len(children))
	for i, child := range children {
		hasParent := false
		for parent := range index.overlapping(boxOf(child).Grow(reach)) {
			if hasParent {
				families.join(inherited[i], ancestors[parent])
			}
			inherited[i] = ancestors[parent]
			hasParent = true
		}
	}
	return inherited
}

// A rankedPhase is a phase of a cycle, with measures of how loosely it hangs together.
type rankedPhase struct {
	Pattern
	clusters    int
	pieces      int
	fingerprint uint64
}

// loosestFirst orders phases by their cells, and never by their place in the cycle.
func loosestFirst(a, b rankedPhase) int {
	return cmp.Or(
		cmp.Compare(b.clusters, a.clusters),
		cmp.Compare(b.pieces, a.pieces),
		cmp.Compare(a.fingerprint, b.fingerprint),
		// Equal cells are two phases only if the background alternates.
		cmp.Compare(a.Generation%2, b.Generation%2),
	)
}

// loosestPhases returns the phases in which a cycle is most likely to come apart. Objects
// can touch in some phases and yet leave each other alone, and cells that touch are never
// separated. So a small cycle gets several tries.
func (s *splitter) loosestPhases(c Cycle) (phases []Pattern) {
	const (
		mostTries  = 6
		smallCycle = 1 << 14 // cells, summed over all phases
	)
	reach := int64(c.First.Rule.Range())
	var best []rankedPhase
	var totalCells int64
	for _, f := range s.phases(c.First, c.Period) {
		s.spend(population(f), scanCost)
		totalCells += population(f)
		runs := pieceOf(f.Cells)
		pieces := groupRuns(runs, reach).count()
		if pieces < 2 {
			continue
		}
		best = append(best, rankedPhase{f, groupRuns(runs, 2*reach).count(), pieces, f.Cells.Fingerprint()})
		slices.SortFunc(best, loosestFirst)
		best = best[:min(len(best), mostTries)]
	}
	for _, ranked := range best {
		phases = append(phases, ranked.Pattern)
		if totalCells > smallCycle {
			break
		}
	}
	return phases
}

// separateAt separates one phase of a cycle, and returns the pieces as they are in the
// cycle's first frame.
func (s *splitter) separateAt(phase Pattern, c Cycle) []cells.Set {
	pieces := s.separate(phase, c.Period, &c.Move)
	age := phase.Generation - c.First.Generation
	if age == 0 || len(pieces) < 2 {
		return pieces
	}
	for i, piece := range pieces {
		phase.Cells = piece
		pieces[i] = s.step(phase, c.Period-age).Cells.Translate(geometry.Times(c.Move, -1))
	}
	if !union(pieces...).Equal(c.First.Cells) || slices.ContainsFunc(pieces, cells.Set.Empty) {
		return nil
	}
	return pieces
}
