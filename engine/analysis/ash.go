package analysis

import (
	"cmp"
	"slices"

	"life/engine/cells"
)

// shortPeriods is the period up to which objects are always looked for.
const shortPeriods = 64

// An ash is a group of objects that repeat and never meet. Its cells at any
// generation can therefore be found without stepping.
type ash struct {
	objects []Object
	bodies  []body // the objects, with close ones of one velocity taken together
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
		a.bodies = append(a.bodies, s.sharedOrbit(object.Cycle).at(object.Cells))
	}
	return s.proveApart(a)
}

// sharedOrbit returns the orbit of a cycle, from the census if it is there.
func (s *splitter) sharedOrbit(c *Cycle) *orbit {
	if o, known := s.census.orbits.load(c); known {
		return o
	}
	o := s.orbit(*c)
	if s.err == nil {
		s.census.orbits.store(c, o)
	}
	return o
}

// proveApart joins the bodies that are close, and then proves that the bodies
// which remain never meet. It reports false if it cannot.
func (s *splitter) proveApart(a ash) (ash, bool) {
	// A joined body may be close to another, so this goes on until nothing is joined.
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
		if s.err != nil {
			return ash{}, false
		}
		for _, other := range a.bodies {
			keepsDistance := ship.velocity() == other.velocity()
			if !keepsDistance && !ship.path().Avoids(other.path(), s.plane.Rule.Range()) {
				return ash{}, false
			}
		}
	}
	return a, s.err == nil
}

// mayMeet reports whether two bodies with close boxes have to be stepped together.
func (s *splitter) mayMeet(a, b body) bool {
	if a.velocity() != b.velocity() {
		// For such bodies, proveApart compares the paths instead.
		return false
	}
	if a.Fate() == Still && b.Fate() == Still {
		// If they are close enough to matter, the census has stepped them together already.
		return false
	}
	if a.runs == nil || b.runs == nil {
		// They are too large to compare run by run, so we assume the worst.
		return true
	}
	reach := 2 * int64(s.plane.Rule.Range())
	for n := range lcm(a.Period, b.Period) {
		shift := a.shift(n).Sub(b.shift(n))
		for _, run := range a.runs[n%a.Period] {
			around := cells.Box(run.Start.X, run.Start.Y, run.Len, 1).Add(shift).Grow(reach)
			if b.runs[n%b.Period].hasCellIn(around) {
				return true
			}
		}
	}
	return false
}

// joinClose makes one body of each group that has one velocity and may touch. It
// reports false if a group does not repeat together. It overwrites its argument.
func (s *splitter) joinClose(bodies []body) (joined []body, ok bool) {
	if s.err != nil {
		return nil, false
	}
	groups, anyClose := s.groupClose(bodies)
	if !anyClose {
		return bodies, s.err == nil
	}
	others := map[int][]body{} // the rest of each group, by the index of its first body
	for i, b := range bodies {
		if first := groups.root(i); first != i {
			others[first] = append(others[first], b)
		}
	}
	joined = bodies[:0]
	for i, b := range bodies {
		if groups.root(i) != i {
			continue
		}
		if others[i] != nil {
			b, ok = s.joinBodies(append(others[i], b))
			if !ok {
				return nil, false
			}
		}
		joined = append(joined, b)
	}
	return joined, s.err == nil
}

// groupClose groups the indices of the bodies that may meet.
func (s *splitter) groupClose(bodies []body) (groups forest, anyClose bool) {
	type indexedBox struct {
		cells.Rect
		index int
	}
	boxes := make([]indexedBox, len(bodies))
	for i := range bodies {
		boxes[i] = indexedBox{bodies[i].path().Box, i}
	}
	// Objects come from top to bottom, so there is little to sort.
	slices.SortStableFunc(boxes, func(a, b indexedBox) int { return cmp.Compare(a.Min.Y, b.Min.Y) })

	groups = newForest(len(bodies))
	var compared int64
	for i, box := range boxes {
		around := box.Grow(2 * int64(s.plane.Rule.Range()))
		for _, other := range boxes[i+1:] {
			if other.Min.Y >= around.Max.Y {
				break
			}
			compared++
			sharesColumns := other.Min.X < around.Max.X && other.Max.X > around.Min.X
			if sharesColumns && s.mayMeet(bodies[box.index], bodies[other.index]) {
				groups.join(box.index, other.index)
				anyClose = true
			}
		}
	}
	s.spend(compared, 1)
	return groups, anyClose
}

// joinBodies makes one body of several, or reports false if they do not repeat together.
func (s *splitter) joinBodies(bodies []body) (body, bool) {
	group := ash{bodies: bodies}
	together := group.after(0)
	o := remember(s, &s.census.groups, pieceOf(together), func(shape cells.Set) *orbit {
		period := group.period()
		if period == 0 || !s.returns(s.pattern(shape), period) {
			return nil
		}
		return s.orbit(s.cycleOf(s.pattern(shape), period))
	})
	if o == nil || s.err != nil {
		return body{}, false
	}
	return o.at(together), true
}
