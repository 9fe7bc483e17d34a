package analysis

import (
	"context"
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
	// A cycle has to come round once within the limit, but extinction shows at once.
	needed := c.First.Generation - f.Generation
	if !c.First.Cells.Empty() {
		needed += c.Period
	}
	if s.err != nil || needed > limit {
		return Cycle{}, s.err
	}
	return c, nil
}

// earliest returns the first frame from early to late that is in a cycle, given
// that late is. A run never leaves a cycle, so a binary search finds that frame.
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
// Looking at each generation would be far slower than stepping. So it looks at
// every k'th generation up to a horizon, and then at k generations in a row.
// Whatever the period, one of those k lies a whole number of periods after a frame
// that was seen. The horizon starts near, so that short cycles are found at once.
func (s *stepper) findRepeat(f Pattern, limit int64) (Pattern, int64) {
	finder := repeatFinder{mayMove: true}
	recall := func(generation int64) Pattern { return s.step(f, generation-f.Generation) }
	finder.add(f, recall)

	age := int64(0)
	horizon := min(limit, 2)
	triedShortcut := false
	nextStep := func() int64 { return max(min(strideFor(horizon), horizon-age), 1) }
	for current := range s.runBy(f, nextStep) {
		if _, distance := finder.add(current, recall); distance > 0 {
			return recall(current.Generation - distance), distance
		}
		age = current.Generation - f.Generation
		for age >= horizon+strideFor(horizon) {
			if horizon == limit {
				return Pattern{}, 0
			}
			if !triedShortcut && searchIsCostly(f, current, horizon, limit) {
				switch s.leap(f, limit) {
				case backInShape:
					return f, limit
				case leftItsSizes:
					return Pattern{}, 0
				}
				triedShortcut = true
			}
			horizon = min(limit, 8*horizon)
		}
	}
	return Pattern{}, 0
}

// strideFor returns a stride near the horizon's square root, which needs the fewest
// looks. It is a power of two, which HashLife takes in one step.
func strideFor(horizon int64) int64 { return 1 << (bits.Len64(uint64(horizon)) / 2) }

// searchIsCostly reports whether the rest of a search for a repeat is worth trying
// to avoid. It is if the limit is far off, or if the pattern is large and changing in size.
// For a large pattern and a far limit, it is so from early on.
func searchIsCostly(first, now Pattern, horizon, limit int64) bool {
	const (
		near        = 1 << 13 // generations
		far         = 1 << 16
		growthSlack = 1 << 14 // cells
	)
	if limit <= near {
		return false
	}
	if horizon == near && limit > far {
		return true
	}
	hasGrown := population(now) > growthSlack+4*population(first)
	if hasGrown {
		return true
	}
	return isLargeAndWellTried(first, now) && (limit > DefaultHorizon || isDrifting(first, now))
}

// isLargeAndWellTried reports whether a large pattern has been searched for a while.
// The larger the pattern, the fewer generations that takes.
func isLargeAndWellTried(first, now Pattern) bool {
	const enoughWork = 1 << 20 // cells times generations
	age := now.Generation - first.Generation
	return population(now) > largePopulation && age > enoughWork/population(now)
}

// isDrifting reports whether a pattern's corners have been moving apart or together, as gliders would.
func isDrifting(first, now Pattern) bool {
	const slowest = 5 // generations for each cell of drift
	age := now.Generation - first.Generation
	before := first.Cells.Bounds()
	after := now.Cells.Bounds()
	drift := min(abs(after.Cols()-before.Cols()), abs(after.Rows()-before.Rows()))
	return drift > age/slowest
}

// cycleOf reduces a multiple of f's period to the period itself. It divides out each
// prime factor without which f still returns.
func (s *stepper) cycleOf(f Pattern, multiple int64) Cycle {
	period := multiple
	unfactored := multiple
	for prime := int64(2); unfactored > 1; prime++ {
		if prime*prime > unfactored {
			prime = unfactored
		}
		for unfactored%prime == 0 {
			unfactored /= prime
		}
		for period%prime == 0 && s.returns(f, period/prime) {
			period /= prime
		}
	}
	move := corner(s.step(f, period)).Sub(corner(f))
	return Cycle{First: f, Period: period, Move: move}
}
