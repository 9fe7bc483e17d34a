package analysis

import (
	"cmp"
	"maps"
	"slices"

	"life/engine/cells"
)

// A source is the part of a pattern that is there again one period later, moved
// or not, along with something new. It takes in the streams and trails made so
// far, since those look the same each period. So the new cells appear at their
// far ends, and streams that cross do so within the source.
type source struct {
	Cycle           // its first frame has only the source's cells
	made  cells.Set // the new cells, one period later
}

// findGrowth proves that f grows steadily for ever, or reports false. Its
// population has been seen to do so, with the given period.
func (s *splitter) findGrowth(f Pattern, period int64) (Outcome, bool) {
	pieces := s.pieces(f.Cells)
	// A source that comes back turned or mirrored has a longer period than its population.
	for _, factor := range []int64{1, 2, 3, 4, 6} {
		multiple := factor * period
		if multiple%2 == 1 && f.Rule.Alternates() {
			continue
		}
		later := s.step(f, multiple).Cells
		for _, move := range likelyMoves(pieces, s.pieces(later), multiple*int64(f.Rule.Range())) {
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

// likelyMoves returns a few displacements that take many of the rarer pieces to their like.
func likelyMoves(before, after []cells.Set, furthest int64) []cells.Point {
	places := map[uint64][2][]cells.Point{}
	for side, pieces := range [...][]cells.Set{before, after} {
		for _, piece := range pieces {
			shape := piece.Fingerprint()
			both := places[shape]
			both[side] = append(both[side], piece.Bounds().Min)
			places[shape] = both
		}
	}
	votes := map[cells.Point]int{}
	for _, both := range places {
		for i := 0; len(both[0]) == len(both[1]) && i < len(both[0]); i++ {
			if move := both[1][i].Sub(both[0][i]); move != (cells.Point{}) && move.In(cells.Box(0, 0, 1, 1).Grow(furthest)) {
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

// findSource returns the most pieces that make themselves again, and more, in one period.
func (s *splitter) findSource(pieces []cells.Set, later cells.Set, period int64, move cells.Point) (source, bool) {
	// A detached stretch of a stream wears away by an object a round.
	const mostRounds = 100
	kept := s.pattern(union(pieces...))
	pieces = slices.Clone(pieces)
	for round := 0; round < mostRounds && s.err == nil; round++ {
		s.spend(int64(len(pieces)), callCost)
		s.spend(population(kept), 2*copyCost)
		there := later.Translate(cells.Point{}.Sub(move))
		missing := changedCells(kept.Cells, there.Intersect(kept.Cells))
		if round > 0 && missing.Empty() {
			made := later.Minus(kept.Cells.Translate(move))
			return source{Cycle{kept, period, move}, made}, !made.Empty()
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

// shortestGrowth tries each period that divides the given one.
func (s *splitter) shortestGrowth(f Pattern, pieces []cells.Set, multiple Cycle) (Outcome, bool) {
	v := multiple.Velocity()
	sourceOf := func(period int64) (src source, made, rest ash, ok bool) {
		src, ok = s.findSource(pieces, s.step(f, period).Cells, period, times(v.Move, period/v.Period))
		// A wrong period leaves part of the source behind, which a census is slow to refuse.
		left := s.pattern(f.Cells.Minus(src.First.Cells))
		ok = ok && population(s.step(left, multiple.Period)) == population(left)
		if ok {
			rest, ok = s.asAsh(left.Cells)
		}
		if ok {
			made, ok = s.asAsh(src.made)
		}
		return src, made, rest, ok
	}
	for period := v.Period; period <= multiple.Period && s.err == nil; period += v.Period {
		if multiple.Period%period != 0 || period%2 == 1 && f.Rule.Alternates() {
			continue
		}
		src, made, rest, ok := sourceOf(period)
		if !ok {
			continue
		}
		o := Outcome{Kind: Gun, Period: period, Move: src.Move, Makes: s.count(made.objects)}
		if src.Move != (cells.Point{}) {
			o.Kind = Puffer
		}
		for _, object := range made.objects {
			o.Growth += slices.Min(append(s.orbit(*object.Cycle).populations, population(object.Cycle.First)))
		}
		// The proof needs a period after which all that is made is in the same phase too.
		if common := lcm(period, made.period()); common != period && common != 0 {
			src, made, rest, ok = sourceOf(common)
		}
		// What a shorter period seems to make may be used up in the next.
		if ok && made.period() > 0 && src.Period%made.period() == 0 && s.growsForEver(f, src, made, rest) {
			return o, true
		}
	}
	return Outcome{}, false
}

// growsForEver proves that the source, each batch of what it makes, and the
// rest of f never affect each other. Geometry shows that for all that is some
// periods apart in age. What is closer stands alike in every period, so it is
// enough to watch that many.
func (s *splitter) growsForEver(f Pattern, src source, made, rest ash) bool {
	var (
		envelope    cells.Set // of the source, as seen moving with it
		populations []int64
	)
	for phase, frame := range s.phases(src.First, src.Period) {
		s.spend(population(frame), 4*copyCost)
		corner := src.Velocity().back(cells.Rect{}, phase).Min
		envelope, populations = envelope.Union(frame.Cells.Translate(corner)), append(populations, population(frame))
	}
	var fixed []Path
	for run := range envelope.Runs(envelope.Bounds()) {
		// The corner was rounded down.
		box := cells.Box(run.Start.X, run.Start.Y, run.Len+min(max(src.Move.X, -src.Move.X), 1), 1+min(max(src.Move.Y, -src.Move.Y), 1))
		fixed = append(fixed, Path{box, src.Velocity()})
	}
	const mostWatched = 64
	for periods := int64(1); periods <= mostWatched && s.err == nil; periods *= 2 {
		if s.partAfter(periods, src, fixed, made, rest) {
			return s.keepsApart(f, periods+1+(lcm(src.Period, rest.period())/src.Period), src, populations, made, rest)
		}
	}
	return false
}

// partAfter reports whether the paths show that nothing meets, apart from what
// is seen in the given number of periods.
func (s *splitter) partAfter(periods int64, src source, fixed []Path, made, rest ash) bool {
	reach, v, wait := s.plane.Rule.Range(), src.Velocity(), periods*src.Period
	s.spend(int64(len(made.bodies)+len(rest.bodies)), int64(len(fixed)+2*len(made.bodies))*pairCost)
	if s.err != nil || lcm(src.Period, rest.period()) == 0 {
		return false
	}
	// From here on time starts one period in, when the first batch is made.
	var batch, others []Path
	for _, b := range made.bodies {
		batch = append(batch, b.path())
	}
	for _, b := range rest.bodies {
		others = append(others, b.path().After(src.Period))
	}
	for _, p := range slices.Concat(batch, others) {
		if slices.ContainsFunc(fixed, func(q Path) bool { return !p.After(wait).Avoids(q.After(src.Period+wait), reach) }) {
			return false
		}
	}
	// Later batches start further along the source's way, so each object of the
	// first stands for a line of them.
	for _, p := range batch {
		for i, q := range slices.Concat(batch, others) {
			directions := []cells.Point{p.Velocity.from(q.Velocity), v.from(q.Velocity)}
			if p.Velocity == q.Velocity {
				if !staysApart(p.Box.Add(times(src.Move, periods)), q.After(wait).Box, reach, directions...) {
					return false
				}
				continue
			}
			if i < len(batch) {
				directions = append(directions, p.Velocity.from(v))
			}
			if !staysApart(p.Box, q.Box, reach, directions...) {
				return false
			}
		}
	}
	return true
}

// keepsApart reports whether f runs for some periods as its parts would alone.
func (s *splitter) keepsApart(f Pattern, periods int64, src source, populations []int64, made, rest ash) bool {
	counts, last := s.populations(f, periods*src.Period+1)
	inBatch, inRest := made.populations(), rest.populations()
	for i, count := range counts {
		if age := int64(i); count != populations[age%src.Period]+age/src.Period*inBatch(age)+inRest(age) {
			return false
		}
	}
	if s.err != nil {
		return false
	}
	parts := []cells.Set{src.First.Cells.Translate(times(src.Move, periods)), rest.after(periods * src.Period)}
	for i := range periods {
		parts = append(parts, made.after((periods-1-i)*src.Period).Translate(times(src.Move, i)))
	}
	return union(parts...).Equal(last.Cells)
}
