package analysis

import (
	"math"

	"life/engine/cells"
	"life/internal/integer"
)

// shortPeriods is the period up to which objects are always looked for.
const shortPeriods = 64

// An ash is a group of objects that repeat and never meet. Its cells at any
// generation can therefore be found without stepping.
type ash struct {
	bodies []body // the objects, with close ones of one velocity taken together
}

// after returns the cells n generations later, or earlier if n is negative.
func (a ash) after(n int64) cells.Set {
	sets := make([]cells.Set, len(a.bodies))
	for i, b := range a.bodies {
		sets[i] = b.after(n)
	}
	return union(sets...)
}

// movesAsOne reports whether all the bodies have the same velocity.
func (a ash) movesAsOne() bool {
	for _, b := range a.bodies {
		if b.velocity() != a.bodies[0].velocity() {
			return false
		}
	}
	return true
}

// period returns the generations after which every body is back in its first
// phase, or 0 if that number is too large.
func (a ash) period() int64 {
	period := int64(1)
	for _, b := range a.bodies {
		period = lcm(period, b.Period)
	}
	return period
}

// populations returns a function that gives the population n generations later.
func (a ash) populations() func(n int64) int64 {
	byPeriod := map[int64][]int64{}
	for _, b := range a.bodies {
		if byPeriod[b.Period] == nil {
			byPeriod[b.Period] = make([]int64, b.Period)
		}
		for phase, count := range b.populations {
			byPeriod[b.Period][phase] += count
		}
	}
	return func(n int64) (total int64) {
		for period, counts := range byPeriod {
			total += counts[integer.Modulo(n, period)]
		}
		return total
	}
}

// asAsh proves that set is ash as it stands, or reports false.
func (s *splitter) asAsh(set cells.Set) (ash, bool) {
	parts := s.parts(s.pattern(set))
	bodies := make([]body, len(parts))
	for i, p := range parts {
		if p.unsettled() {
			return ash{}, false
		}
		bodies[i] = p.body
	}
	return s.proveApart(bodies)
}

// proveApart joins the bodies that are close, and then proves that the bodies
// which remain never meet. It reports false if it cannot.
func (s *splitter) proveApart(bodies []body) (ash, bool) {
	bodies, clashing := s.joinClose(bodies, math.MaxInt64)
	if len(clashing) > 0 {
		return ash{}, false
	}
	for _, ship := range bodies {
		if !ship.moves() {
			continue
		}
		s.spend(int64(len(bodies)), pairCost)
		if s.err != nil {
			return ash{}, false
		}
		for _, other := range bodies {
			keepsDistance := ship.velocity() == other.velocity()
			if !keepsDistance && !ship.path().Avoids(other.path(), s.plane.Rule.Range()) {
				return ash{}, false
			}
		}
	}
	return ash{bodies}, s.err == nil
}

// objectsOfAsh returns the objects of all the bodies, each where its orbit has it.
func (s *splitter) objectsOfAsh(a ash) []Object {
	objects := make([]Object, 0, 2*len(a.bodies))
	for _, b := range a.bodies {
		objects = append(objects, s.objectsOfOrbit(b.orbit)...)
	}
	return objects
}
