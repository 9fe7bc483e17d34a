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
	runs        []piece // the same, if they are few and small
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
	if s.err == nil && c.Period <= 4 && slices.Max(o.populations) <= 64 {
		for _, phase := range o.phases {
			o.runs = append(o.runs, pieceOf(phase))
		}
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
func (b body) after(n int64) cells.Set { return b.phases[modulo(n, b.Period)].Translate(b.shift(n)) }

// shift returns how far the body is from the orbit's own phase, n generations later.
func (b body) shift(n int64) cells.Point { return b.offset.Add(times(b.Move, floorDiv(n, b.Period))) }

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
	return s.proveApart(a)
}

// proveApart proves that the bodies never meet, having joined those that are close.
func (s *splitter) proveApart(a ash) (ash, bool) {
	for before := 0; len(a.bodies) != before; {
		before = len(a.bodies)
		var ok bool
		a.bodies, ok = s.joinClose(a.bodies)
		if !ok {
			return ash{}, false
		}
	}
	for _, ship := range a.bodies {
		if ship.Move == (cells.Point{}) {
			continue
		}
		s.spend(int64(len(a.bodies)), pairCost)
		for _, other := range a.bodies {
			if s.err != nil || ship.first.Velocity != other.first.Velocity && !ship.path().Avoids(other.path(), s.plane.Rule.Range()) {
				return ash{}, false
			}
		}
	}
	return a, s.err == nil
}

// mayMeet reports whether two bodies have to be stepped together.
func (s *splitter) mayMeet(a, b body) bool {
	if a.first.Velocity != b.first.Velocity {
		return false // their paths are compared instead
	}
	if a.Fate() == Still && b.Fate() == Still {
		return false // they were seen to leave each other alone, if they were close enough to matter
	}
	if a.runs == nil || b.runs == nil {
		return true
	}
	reach := 2 * int64(s.plane.Rule.Range())
	for n := range lcm(a.Period, b.Period) {
		shift := a.shift(n).Sub(b.shift(n))
		for _, p := range a.runs[n%a.Period] {
			around := cells.Box(p.Start.X, p.Start.Y, p.Len, 1).Add(shift).Grow(reach)
			for _, q := range b.runs[n%b.Period] {
				if q.Start.Y >= around.Min.Y && q.Start.Y < around.Max.Y && q.Start.X < around.Max.X && q.Start.X+q.Len > around.Min.X {
					return true
				}
			}
		}
	}
	return false
}

// joinClose makes one body of those that have one velocity and may touch. It
// reports false if they do not repeat together.
func (s *splitter) joinClose(bodies []body) (joined []body, ok bool) {
	if s.err != nil {
		return nil, false
	}
	type placed struct {
		cells.Rect
		index int
	}
	boxes := make([]placed, len(bodies))
	for i := range bodies {
		boxes[i] = placed{bodies[i].path().Box, i}
	}
	// Objects come from top to bottom, so there is little to sort.
	slices.SortStableFunc(boxes, func(a, b placed) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	leaders, anyClose, pairs := newForest(len(bodies)), false, int64(0)
	for i, box := range boxes {
		around := box.Grow(2 * int64(s.plane.Rule.Range()))
		for _, other := range boxes[i+1:] {
			if other.Min.Y >= around.Max.Y {
				break
			}
			pairs++
			if other.Min.X < around.Max.X && other.Max.X > around.Min.X && s.mayMeet(bodies[box.index], bodies[other.index]) {
				leaders.join(box.index, other.index)
				anyClose = true
			}
		}
	}
	s.spend(pairs, 1)
	if !anyClose {
		return bodies, s.err == nil
	}
	groups := map[int][]body{} // all but the first of each
	for i, b := range bodies {
		if root := leaders.root(i); root != i {
			groups[root] = append(groups[root], b)
		}
	}
	joined = bodies[:0]
	for i, b := range bodies {
		if groups[i] == nil {
			if leaders.root(i) == i {
				joined = append(joined, b)
			}
			continue
		}
		group := ash{bodies: append(groups[i], b)}
		together := group.after(0)
		o := remember(s, &s.census.groups, pieceOf(together), func(shape cells.Set) *orbit {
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
