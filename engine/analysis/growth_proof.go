package analysis

import (
	"slices"

	"life/engine/cells"
	"life/internal/geometry"
)

// growsForEver proves that the source, each batch that it makes, and the rest of f
// never affect each other.
//
// The proof has two halves. The paths show that an object meets nothing once it is
// some periods old. Younger objects stand in the same places around the source in
// every period, so it is enough to step f for that many periods and watch.
func (s *splitter) growsForEver(f Pattern, g growth) bool {
	sourcePaths, sourcePopulations := s.traceSource(g.source)
	const mostWatched = 64
	for periods := int64(1); periods <= mostWatched && s.err == nil; periods *= 2 {
		if s.pathsAreClearAfter(periods, g, sourcePaths) {
			// The rest has to be seen in each of its phases beside the source.
			periodsOfRest := lcm(g.source.Period, g.rest.period()) / g.source.Period
			return s.runsAsItsParts(f, periods+1+periodsOfRest, g, sourcePopulations)
		}
	}
	return false
}

// traceSource steps a source through one period. It returns paths that together hold
// all its phases, and the population of each phase.
func (s *splitter) traceSource(src source) (paths []Path, populations []int64) {
	velocity := src.Velocity()
	var envelope cells.Set // every cell of any phase, as seen when moving with the source
	for phase, frame := range s.phases(src.First, src.Period) {
		s.spend(population(frame), keepCost)
		shift := velocity.back(cells.Rect{}, phase).Min
		envelope = envelope.Union(frame.Cells.Translate(shift))
		populations = append(populations, population(frame))
	}
	// Each shift was rounded down, so a box needs one more cell along an axis of travel.
	extraCols := min(abs(src.Move.X), 1)
	extraRows := min(abs(src.Move.Y), 1)
	for run := range envelope.Runs(envelope.Bounds()) {
		box := cells.Box(run.Start.X, run.Start.Y, run.Len+extraCols, 1+extraRows)
		paths = append(paths, Path{box, velocity})
	}
	return paths, populations
}

// pathsAreClearAfter reports whether the paths show that nothing meets, apart from
// what would be seen within the given number of periods.
func (s *splitter) pathsAreClearAfter(periods int64, g growth, sourcePaths []Path) bool {
	objects := len(g.batch.bodies) + len(g.rest.bodies)
	pairsEach := len(sourcePaths) + 2*len(g.batch.bodies)
	s.spend(int64(objects), int64(pairsEach)*pairCost)
	if s.err != nil || lcm(g.source.Period, g.rest.period()) == 0 {
		return false
	}

	// From here on, time starts one period in, when the first batch is made.
	var paths []Path // those of the batch, and then those of the rest
	for _, b := range g.batch.bodies {
		paths = append(paths, b.path())
	}
	for _, b := range g.rest.bodies {
		paths = append(paths, b.path().After(g.source.Period))
	}

	reach := s.plane.Rule.Range()
	wait := periods * g.source.Period
	for _, p := range paths {
		mayHit := func(q Path) bool { return !p.After(wait).Avoids(q.After(g.source.Period+wait), reach) }
		if slices.ContainsFunc(sourcePaths, mayHit) {
			return false
		}
	}
	return g.laterBatchesAvoid(paths, periods, reach)
}

// laterBatchesAvoid reports whether what the source goes on to make stays clear of the
// paths, of which the first are the batch's own. Later batches start further along
// the source's way, so each object of the first batch stands for a line of objects.
func (g growth) laterBatchesAvoid(paths []Path, periods int64, reach int) bool {
	sourceVelocity := g.source.Velocity()
	inBatch := len(g.batch.bodies)
	for _, made := range paths[:inBatch] {
		for i, other := range paths {
			madeBox := made.Box
			otherBox := other.Box
			directions := []cells.Point{
				made.Velocity.relativeTo(other.Velocity),
				sourceVelocity.relativeTo(other.Velocity),
			}
			switch {
			case made.Velocity == other.Velocity:
				// These keep their distance, so only copies made after the watched periods matter.
				madeBox = made.Box.Add(geometry.Times(g.source.Move, periods))
				otherBox = other.After(periods * g.source.Period).Box
			case i < inBatch:
				// The other object stands for a line too.
				directions = append(directions, made.Velocity.relativeTo(sourceVelocity))
			}
			if !staysApart(madeBox, otherBox, reach, directions...) {
				return false
			}
		}
	}
	return true
}

// runsAsItsParts reports whether f runs for some periods as its parts would alone. It
// compares the population of every generation, and the cells of the last.
func (s *splitter) runsAsItsParts(f Pattern, periods int64, g growth, sourcePopulations []int64) bool {
	src := g.source
	counts, last := s.populations(f, periods*src.Period+1)
	if s.err != nil {
		return false
	}
	inBatch := g.batch.populations()
	inRest := g.rest.populations()
	for i, count := range counts {
		age := int64(i)
		batches := age / src.Period
		if count != sourcePopulations[age%src.Period]+batches*inBatch(age)+inRest(age) {
			return false
		}
	}

	parts := []cells.Set{
		src.First.Cells.Translate(geometry.Times(src.Move, periods)),
		g.rest.after(periods * src.Period),
	}
	for i := range periods {
		age := (periods - 1 - i) * src.Period
		parts = append(parts, g.batch.after(age).Translate(geometry.Times(src.Move, i)))
	}
	return union(parts...).Equal(last.Cells)
}
