package analysis

import (
	"cmp"
	"maps"
	"slices"

	"life/engine/cells"
	"life/internal/geometry"
)

// A source is the part of a gun or a puffer that is there again one period later,
// moved or not, along with something new. It includes the streams and trails made so
// far, since those look the same in each period. The new cells therefore appear at
// the far ends of the streams, and streams that cross do so within the source.
type source struct {
	Cycle              // Its first frame has only the source's cells.
	newCells cells.Set // what is there beside the source, one period later
}

// A growth is a pattern taken apart into a source and two kinds of ash.
type growth struct {
	source source
	batch  ash // what the source makes in one period
	rest   ash // what lies around and is no part of the source
}

// findGrowth proves that f grows steadily for ever, or reports false. Its
// population has been seen to do so, with the given period.
func (s *splitter) findGrowth(f Pattern, period int64) (Outcome, bool) {
	pieces := s.pieces(f.Cells)
	// A source that comes back turned or mirrored has a longer period than its population.
	for _, factor := range []int64{1, 2, 3, 4, 6} {
		multiple := factor * period
		if swapsBackground(f, multiple) {
			continue
		}
		later := s.step(f, multiple).Cells
		furthest := multiple * int64(f.Rule.Range())
		for _, move := range likelyMoves(pieces, s.pieces(later), furthest) {
			if _, ok := s.findSource(pieces, later, multiple, move); !ok {
				continue
			}
			if o, ok := s.shortestGrowth(f, pieces, Cycle{Period: multiple, Move: move}); ok {
				return o, true
			}
		}
	}
	return Outcome{}, false
}

// swapsBackground reports whether f has the opposite background n generations later.
// Such a number cannot be a period.
func swapsBackground(f Pattern, n int64) bool { return n%2 == 1 && f.Rule.Alternates() }

// likelyMoves guesses how far a source has moved. The first guess is that it has
// stayed. The others are the displacements that take the most pieces to pieces of
// the same shape.
func likelyMoves(before, after []cells.Set, furthest int64) []cells.Point {
	possible := cells.Box(0, 0, 1, 1).Grow(furthest)
	cornersAfter := cornersByShape(after)
	votes := map[cells.Point]int{}
	for shape, from := range cornersByShape(before) {
		to := cornersAfter[shape]
		if len(from) != len(to) {
			// The number of these pieces has changed, so they cannot be paired.
			continue
		}
		for i := range from {
			if move := to[i].Sub(from[i]); move != (cells.Point{}) && move.In(possible) {
				votes[move]++
			}
		}
	}
	moves := slices.SortedFunc(maps.Keys(votes), func(a, b cells.Point) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	const mostTried = 5
	return append([]cells.Point{{}}, moves[:min(len(moves), mostTried)]...)
}

// cornersByShape lists where the pieces lie, by their fingerprints.
func cornersByShape(pieces []cells.Set) map[uint64][]cells.Point {
	corners := map[uint64][]cells.Point{}
	for _, piece := range pieces {
		shape := piece.Fingerprint()
		corners[shape] = append(corners[shape], piece.Bounds().Min)
	}
	return corners
}

// findSource returns the largest group of pieces that makes itself again in one
// period, along with something new. The cells of all the pieces turn into later.
//
// Each round drops the pieces that did not come back, and steps the others alone.
func (s *splitter) findSource(pieces []cells.Set, later cells.Set, period int64, move cells.Point) (source, bool) {
	// A detached stretch of a stream loses only one object in each round, so it takes many.
	const mostRounds = 100
	kept := s.pattern(union(pieces...))
	pieces = slices.Clone(pieces)
	for round := 0; round < mostRounds && s.err == nil; round++ {
		s.spend(int64(len(pieces)), callCost)
		s.spend(population(kept), 2*copyCost)
		movedBack := later.Translate(cells.Point{}.Sub(move))
		missing := changedCells(kept.Cells, movedBack.Intersect(kept.Cells))
		if round > 0 && missing.Empty() {
			newCells := later.Minus(kept.Cells.Translate(move))
			return source{Cycle{kept, period, move}, newCells}, !newCells.Empty()
		}
		var lost []cells.Set
		pieces = slices.DeleteFunc(pieces, func(piece cells.Set) bool {
			isLost := overlap(piece, missing)
			if isLost {
				lost = append(lost, piece)
			}
			return isLost
		})
		kept.Cells = kept.Cells.Minus(union(lost...))
		later = s.step(kept, period).Cells
	}
	return source{}, false
}

// shortestGrowth is given a cycle in which f seems to grow. It tries each period that
// divides the cycle's, and returns the outcome for the first that it can prove.
func (s *splitter) shortestGrowth(f Pattern, pieces []cells.Set, multiple Cycle) (Outcome, bool) {
	shortest := multiple.Velocity().Period
	for period := shortest; period <= multiple.Period && s.err == nil; period += shortest {
		if multiple.Period%period != 0 || swapsBackground(f, period) {
			continue
		}
		g, ok := s.splitGrowth(f, pieces, multiple, period)
		if !ok {
			continue
		}
		outcome := s.outcomeOfGrowth(g)
		// The proof needs a period after which all that is made is in the same phase too.
		if common := lcm(period, g.batch.period()); common != period && common != 0 {
			g, ok = s.splitGrowth(f, pieces, multiple, common)
		}
		// The proof can still fail, since what one period makes may be used up in the next.
		if ok && g.batchesAreInPhase() && s.growsForEver(f, g) {
			return outcome, true
		}
	}
	return Outcome{}, false
}

// splitGrowth takes f apart around a source that has the given period, and the
// velocity of multiple. It reports false if there is no such source.
func (s *splitter) splitGrowth(f Pattern, pieces []cells.Set, multiple Cycle, period int64) (g growth, ok bool) {
	velocity := multiple.Velocity()
	move := geometry.Times(velocity.Move, period/velocity.Period)
	g.source, ok = s.findSource(pieces, s.step(f, period).Cells, period, move)
	if !ok {
		return growth{}, false
	}
	// A wrong period leaves part of the true source in the rest. A census would be
	// slow to refuse that, but the population shows it quickly.
	rest := s.pattern(f.Cells.Minus(g.source.First.Cells))
	if population(s.step(rest, multiple.Period)) != population(rest) {
		return growth{}, false
	}
	g.rest, ok = s.asAsh(rest.Cells)
	if !ok {
		return growth{}, false
	}
	g.batch, ok = s.asAsh(g.source.newCells)
	return g, ok
}

// batchesAreInPhase reports whether each batch is back in its first phase when the next is made.
func (g growth) batchesAreInPhase() bool {
	period := g.batch.period()
	return period > 0 && g.source.Period%period == 0
}

func (s *splitter) outcomeOfGrowth(g growth) Outcome {
	made := s.objectsOfAsh(g.batch)
	o := Outcome{Kind: Gun, Period: g.source.Period, Move: g.source.Move, Makes: s.count(made)}
	if o.Move != (cells.Point{}) {
		o.Kind = Puffer
	}
	for _, object := range made {
		smallest := population(object.Cycle.First)
		for _, count := range s.orbit(*object.Cycle).populations {
			smallest = min(smallest, count)
		}
		o.Growth += smallest
	}
	return o
}
