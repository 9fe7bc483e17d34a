package analysis

import (
	"cmp"
	"slices"

	"life/engine/cells"
)

// An orbit is a cycle with all its phases.
type orbit struct {
	Cycle
	phases      []cells.Set
	populations []int64
	first       Path // at the first phase
}

func (s *stepper) orbit(c Cycle) *orbit {
	o := &orbit{Cycle: c, first: Path{Velocity: c.Velocity()}}
	for phase, f := range s.phases(c.First, c.Period) {
		s.spend(population(f), 4*copyCost) // for the memory
		o.phases, o.populations = append(o.phases, f.Cells), append(o.populations, population(f))
		o.first.Box = o.first.Box.Union(o.first.Velocity.back(f.Cells.Bounds(), phase))
	}
	return o
}

// A body is an orbit in a place.
type body struct {
	*orbit
	offset cells.Point
}

// at places the orbit so that its first phase is set.
func (o *orbit) at(set cells.Set) body {
	return body{o, set.Bounds().Min.Sub(o.First.Cells.Bounds().Min)}
}

func (b body) path() Path { return Path{b.first.Box.Add(b.offset), b.first.Velocity} }

// after returns the cells n generations later, or earlier if n is negative.
func (b body) after(n int64) cells.Set {
	return b.phases[modulo(n, b.Period)].Translate(b.offset.Add(times(b.Move, floorDiv(n, b.Period))))
}

// shortPeriods is the period up to which objects are always looked for.
const shortPeriods = 64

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

func (a ash) movesAsOne() bool {
	return !slices.ContainsFunc(a.bodies, func(b body) bool { return b.first.Velocity != a.bodies[0].first.Velocity })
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
		for phase, count := range b.populations {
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
	a.bodies = make([]body, 0, len(a.objects))
	for _, object := range a.objects {
		if object.Cycle == nil || s.err != nil {
			return ash{}, false
		}
		o, known := s.census.orbits.load(object.Cycle)
		if !known {
			o = s.orbit(*object.Cycle)
		}
		if !known && s.err == nil {
			s.census.orbits.store(object.Cycle, o)
		}
		a.bodies = append(a.bodies, o.at(object.Cells))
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
	leaders := newForest(len(bodies))
	for i, b := range bodies {
		around := b.path().Box.Grow(2 * int64(s.plane.Rule.Range()))
		for j := i + 1; j < len(bodies) && bodies[j].path().Box.Min.X < around.Max.X && s.err == nil; j++ {
			s.spend(1, pairCost)
			// Still lifes that were told apart have been seen to leave each other alone.
			bothStill := b.Fate() == Still && bodies[j].Fate() == Still
			if other := bodies[j].path(); !bothStill && other.Velocity == b.first.Velocity && !other.Box.Intersect(around).Empty() {
				leaders.join(i, j)
			}
		}
	}
	groups := make([]ash, len(bodies))
	for i, b := range bodies {
		group := &groups[leaders.root(i)]
		group.bodies = append(group.bodies, b)
	}
	for _, group := range groups {
		if len(group.bodies) < 2 {
			joined = append(joined, group.bodies...)
			continue
		}
		together := group.after(0)
		o := remember(s, &s.census.groups, together, func(shape cells.Set) *orbit {
			if period := group.period(); period > 0 && s.returns(s.pattern(shape), period) {
				return s.orbit(s.cycleOf(s.pattern(shape), period))
			}
			return nil
		})
		if o == nil || s.err != nil {
			return nil, false
		}
		joined = append(joined, o.at(together))
	}
	return joined, s.err == nil
}
