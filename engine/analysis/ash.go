package analysis

import (
	"cmp"
	"context"
	"slices"

	"life/engine/cells"
)

// An Orbit is a cycle with all its phases.
type Orbit struct {
	Cycle
	Phases      []cells.Set
	Populations []int64
	Path        Path // at the first phase
}

// Orbit steps through the cycle.
func (c Cycle) Orbit(ctx context.Context, engine Engine) (*Orbit, error) {
	s := stepper{ctx: ctx, engine: engine}
	o := s.orbit(c)
	return o, s.err
}

func (s *stepper) orbit(c Cycle) *Orbit {
	o := &Orbit{Cycle: c, Path: Path{Velocity: c.Velocity()}}
	for phase, f := range s.phases(c.First, c.Period) {
		s.spend(population(f), 4*copyCost) // for the memory
		o.Phases, o.Populations = append(o.Phases, f.Cells), append(o.Populations, population(f))
		o.Path.Box = o.Path.Box.Union(o.Path.Velocity.back(f.Cells.Bounds(), phase))
	}
	return o
}

// A body is an orbit in a place.
type body struct {
	*Orbit
	offset cells.Point
}

func (b body) path() Path { return Path{b.Path.Box.Add(b.offset), b.Path.Velocity} }

// after returns the cells n generations later, or earlier if n is negative.
func (b body) after(n int64) cells.Set {
	return b.Phases[modulo(n, b.Period)].Translate(b.offset.Add(times(b.Move, floorDiv(n, b.Period))))
}

// An ash is objects that repeat and never meet. Its future is theirs.
type ash struct {
	objects []Object
	bodies  []body // the objects, with close ones of one velocity taken together
}

func (a ash) after(n int64) cells.Set {
	sets := make([]cells.Set, len(a.bodies))
	for i, b := range a.bodies {
		sets[i] = b.after(n)
	}
	return union(sets...)
}

// period returns 0 if it is too large to hold.
func (a ash) period() int64 {
	period := int64(1)
	for _, b := range a.bodies {
		period = lcm(period, b.Period)
	}
	return period
}

// populations returns a function from a number of generations to the population then.
func (a ash) populations() func(n int64) int64 {
	byPeriod := map[int64][]int64{}
	for _, b := range a.bodies {
		if byPeriod[b.Period] == nil {
			byPeriod[b.Period] = make([]int64, b.Period)
		}
		for phase, count := range b.Populations {
			byPeriod[b.Period][phase] += count
		}
	}
	return func(n int64) (total int64) {
		for period, counts := range byPeriod {
			total += counts[modulo(n, period)]
		}
		return total
	}
}

// asAsh proves that set is ash as it stands, or reports false.
func (s *splitter) asAsh(set cells.Set) (ash, bool) {
	a := ash{objects: s.objects(s.pattern(set))}
	orbits := map[*Cycle]*Orbit{}
	for _, object := range a.objects {
		if object.Cycle == nil || s.err != nil {
			return ash{}, false
		}
		if orbits[object.Cycle] == nil {
			orbits[object.Cycle] = s.orbit(*object.Cycle)
		}
		a.bodies = append(a.bodies, body{orbits[object.Cycle], object.Cells.Bounds().Min.Sub(object.Cycle.First.Cells.Bounds().Min)})
	}
	for before := 0; len(a.bodies) != before; {
		before = len(a.bodies)
		var ok bool
		a.bodies, ok = s.joinClose(a.bodies)
		if !ok {
			return ash{}, false
		}
	}
	for i, ship := range a.bodies {
		if ship.Move == (cells.Point{}) {
			continue
		}
		s.spend(int64(len(a.bodies)), pairCost)
		for j, other := range a.bodies {
			if s.err != nil || i != j && !ship.path().Avoids(other.path(), s.plane.Rule.Range()) {
				return ash{}, false
			}
		}
	}
	return a, s.err == nil
}

// joinClose makes one body of those that have one velocity and may touch. It
// reports false if they do not repeat together.
func (s *splitter) joinClose(bodies []body) (joined []body, ok bool) {
	if s.err != nil {
		return nil, false
	}
	slices.SortStableFunc(bodies, func(a, b body) int { return cmp.Compare(a.path().Box.Min.X, b.path().Box.Min.X) })
	leaders := make([]int, len(bodies))
	for i := range leaders {
		leaders[i] = i
	}
	leaderOf := func(i int) int {
		for leaders[i] != i {
			leaders[i], i = leaders[leaders[i]], leaders[i]
		}
		return i
	}
	for i, b := range bodies {
		around := b.path().Box.Grow(2 * int64(s.plane.Rule.Range()))
		for j := i + 1; j < len(bodies) && bodies[j].path().Box.Min.X < around.Max.X && s.err == nil; j++ {
			s.spend(1, pairCost)
			if other := bodies[j].path(); other.Velocity == b.Path.Velocity && !other.Box.Intersect(around).Empty() {
				leaders[leaderOf(j)] = leaderOf(i)
			}
		}
	}
	groups := make([]ash, len(bodies))
	for i, b := range bodies {
		groups[leaderOf(i)].bodies = append(groups[leaderOf(i)].bodies, b)
	}
	for _, group := range groups {
		if len(group.bodies) < 2 {
			joined = append(joined, group.bodies...)
			continue
		}
		together, period := s.pattern(group.after(0)), group.period()
		if period == 0 || !s.returns(together, period) {
			return nil, false
		}
		joined = append(joined, body{Orbit: s.orbit(s.cycleOf(together, period))})
	}
	return joined, s.err == nil
}
