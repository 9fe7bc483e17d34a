package analysis

import (
	"context"
	"math"
	"math/bits"

	"life/engine/cells"
)

// A Cycle is a pattern that comes back to its own shape.
type Cycle struct {
	First  Pattern     // the earliest generation that is part of it
	Period int64       // 0 if no cycle was found
	Move   cells.Point // in one period; always zero along a bounded axis
}

// Settle finds the cycle that f falls into, if that comes round within limit
// generations. A pattern that dies out ends in an empty cycle of period 1.
func Settle(ctx context.Context, f Pattern, limit int64, engine Engine) (Cycle, error) {
	s := stepper{ctx: ctx, engine: engine}
	repeated, multiple := s.findRepeat(f, limit)
	if multiple == 0 {
		return Cycle{}, s.err
	}
	c := s.cycleOf(repeated, multiple)
	c.First = s.earliest(f, c.First, func(p Pattern) bool { return s.returns(p, c.Period) })
	settled := c.First.Generation - f.Generation
	if s.err != nil || settled > limit || settled+c.Period > limit && !c.First.Cells.Empty() {
		return Cycle{}, s.err
	}
	return c, nil
}

// earliest finds where a run enters a cycle, between two of its frames. Once in
// the cycle, always in it: so bisection will do.
func (s *stepper) earliest(early, late Pattern, inCycle func(Pattern) bool) Pattern {
	for early.Generation < late.Generation && s.err == nil {
		middle := s.step(early, (late.Generation-early.Generation)/2)
		if inCycle(middle) {
			late = middle
		} else {
			early = s.step(middle, 1)
		}
	}
	return late
}

// Recur is like [Settle], but finds only a cycle that f is already part of.
func Recur(ctx context.Context, f Pattern, limit int64, engine Engine) (Cycle, error) {
	s := stepper{ctx: ctx, engine: engine}
	_, multiple := s.findRepeat(f, limit)
	if multiple == 0 || !s.returns(f, multiple) {
		return Cycle{}, s.err
	}
	if c := s.cycleOf(f, multiple); s.err == nil && c.Period <= limit {
		return c, nil
	}
	return Cycle{}, s.err
}

// returns reports whether f has its own shape n generations later.
func (s *stepper) returns(f Pattern, n int64) bool {
	return sameShape(f, s.step(f, n)) && s.err == nil
}

// findRepeat returns a frame of f's run that is in a cycle, and a multiple of
// the period. It finds every cycle that has come round within limit generations.
//
// Looking at each generation would be far slower than stepping. So up to a
// horizon it looks at every k'th, and then at k in a row: whatever the period,
// one of those is a period after one of these. The horizon starts near, so
// that short cycles are found at once.
func (s *stepper) findRepeat(f Pattern, limit int64) (Pattern, int64) {
	finder := repeatFinder{mayMove: true}
	recall := func(generation int64) Pattern { return s.step(f, generation-f.Generation) }
	finder.add(f, recall)
	age, horizon, tried := int64(0), min(limit, 2), false
	// The stride is near the horizon's square root, and one step of HashLife.
	stride := func() int64 { return 1 << (bits.Len64(uint64(horizon)) / 2) }
	for current := range s.runBy(f, func() int64 { return max(min(stride(), horizon-age), 1) }) {
		if _, distance := finder.add(current, recall); distance > 0 {
			return recall(current.Generation - distance), distance
		}
		age = current.Generation - f.Generation
		for age >= horizon+stride() {
			// Looking costs more than stepping if the limit is far, or the pattern is large.
			const near, far, swollen = 1 << 13, 1 << 16, 1 << 14
			costly := horizon == near && limit > far || limit > near && (population(current) > swollen+4*population(f) || isDrifting(f, current))
			if horizon == limit || costly && !tried && s.leavesItsSizes(f, limit) {
				return Pattern{}, 0
			}
			tried = tried || costly
			horizon = min(limit, 8*horizon)
		}
	}
	return Pattern{}, 0
}

// isDrifting reports whether a large pattern's corners have been moving apart or
// together, as gliders would. The larger it is, the sooner that is believed.
func isDrifting(first, now Pattern) bool {
	const large, enoughWork, slowest = 1 << 13, 1 << 20, 5
	a, b, age := first.Cells.Bounds(), now.Cells.Bounds(), now.Generation-first.Generation
	change := min(max(a.Cols()-b.Cols(), b.Cols()-a.Cols()), max(a.Rows()-b.Rows(), b.Rows()-a.Rows()))
	return population(now) > large && age > enoughWork/population(now) && change > age/slowest
}

// A planner is an [Engine] that can choose better if it knows how far it will go.
type planner interface {
	Until(generation int64) Engine
}

// leavesItsSizes reports whether, soon after limit generations, f has a width or a
// height that it cannot have had within them. Then no cycle has come round by that
// time. This takes a few long steps, and spares a gun or a methuselah the whole search.
func (s *stepper) leavesItsSizes(f Pattern, limit int64) bool {
	if f.Rule.Grid().Finite() {
		return false
	}
	mayShrink := f.Rule.Grid().IsPlane() // across a seam, a box can grow at any speed
	var age, cols, rows int64
	var leastCols, leastRows int64 = math.MaxInt64, math.MaxInt64
	unseen := int64(0) // the most that it can grow in the latest stride
	box := f.Cells.Bounds()
	// Strides start long, since a pattern that grows is still small then.
	nextStride := func() int64 {
		stride := int64(1) << max(bits.Len64(uint64(limit))-7, bits.Len64(uint64(max(limit-age, 0)))-4)
		if reach := int64(f.Rule.Range()); age < limit {
			unseen = 2 * min(stride, cells.MaxCoordinate/reach) * reach
			cols, rows = max(cols, box.Cols()+unseen), max(rows, box.Rows()+unseen)
		}
		return stride
	}
	trial := *s // its error is dropped: the search will meet the same, if it has to go so far
	if p, ok := s.engine.(planner); ok {
		trial.engine = p.Until(f.Generation + min(limit, math.MaxInt64-f.Generation))
	}
	for later := range trial.runBy(f, nextStride) {
		box = later.Cells.Bounds()
		if age < limit {
			leastCols, leastRows = min(leastCols, box.Cols()-unseen), min(leastRows, box.Rows()-unseen)
		}
		age = later.Generation - f.Generation
		switch {
		case age < limit:
		case box.Cols() > cols || box.Rows() > rows, mayShrink && (box.Cols() < leastCols || box.Rows() < leastRows):
			return true
		case age-limit >= limit/4:
			return false
		}
	}
	return false
}

// cycleOf reduces a multiple of f's period to the period itself.
func (s *stepper) cycleOf(f Pattern, multiple int64) Cycle {
	period := multiple
	for prime, rest := int64(2), multiple; rest > 1; prime++ {
		if prime*prime > rest {
			prime = rest
		}
		for ; rest%prime == 0; rest /= prime {
			if s.returns(f, period/prime) {
				period /= prime
			}
		}
	}
	return Cycle{f, period, corner(s.step(f, period)).Sub(corner(f))}
}
