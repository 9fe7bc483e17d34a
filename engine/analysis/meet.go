package analysis

import (
	"slices"

	"life/engine/cells"
)

// Bodies that each repeat alone may still come close in a later phase. Two oscillators
// may react where their sparks meet, and a glider may be on its way between two
// reflectors. The functions here find such bodies, whatever phase they are shown in.

// joinClose makes one body of each group that has one velocity and comes close. A group
// that does not repeat together, with a period up to longest, is returned as clashing
// instead. It overwrites its argument.
func (s *splitter) joinClose(bodies []body, longest int64) (apart, clashing []body) {
	// A joined body may be close to another, so this goes on until nothing is joined.
	for s.err == nil {
		groups := s.closeGroups(bodies)
		if len(groups) == 0 {
			break
		}
		for _, numbers := range groups {
			var group []body
			for _, number := range numbers {
				group = append(group, bodies[number])
				bodies[number] = body{}
			}
			if joined, ok := s.joinBodies(group, longest); ok {
				bodies[numbers[0]] = joined
			} else {
				clashing = append(clashing, group...)
			}
		}
		bodies = slices.DeleteFunc(bodies, func(b body) bool { return b.orbit == nil })
	}
	return bodies, clashing
}

// closeGroups returns the indices of each group of two or more bodies that may meet.
func (s *splitter) closeGroups(bodies []body) [][]int {
	if !slices.ContainsFunc(bodies, body.changes) {
		return nil
	}
	reach := 2 * int64(s.plane.Rule.Range())
	index := indexPaths(bodies)
	var groups forest // It is made only if it is needed.
	for i, b := range bodies {
		// Two still lifes that are close are in one cluster, and so in one body already.
		if !b.changes() {
			continue
		}
		for j := range index.overlapping(b.path().Box.Grow(reach)) {
			s.spend(1, pairCost)
			if j != i && mayMeet(b, bodies[j], reach) {
				if groups == nil {
					groups = newForest(len(bodies))
				}
				groups.join(i, j)
			}
		}
	}
	return groups.shared()
}

func indexPaths(bodies []body) boxIndex {
	return indexBoxes(len(bodies), func(i int) cells.Rect { return bodies[i].path().Box })
}

// mayMeet reports whether two bodies with close boxes have to be stepped together.
func mayMeet(a, b body, reach int64) bool {
	if a.velocity() != b.velocity() {
		// For such bodies, the paths are compared instead.
		return false
	}
	if a.runs == nil || b.runs == nil {
		// They are too large to compare run by run, so we assume the worst.
		return true
	}
	for n := range lcm(a.Period, b.Period) {
		shift := a.shift(n).Sub(b.shift(n))
		for _, run := range a.runs[n%a.Period] {
			if b.runs[n%b.Period].hasCellIn(boxOf(run).Add(shift).Grow(reach)) {
				return true
			}
		}
	}
	return false
}

// joinBodies makes one body of several. It reports false if they do not repeat
// together, or if their common period is past longest.
func (s *splitter) joinBodies(bodies []body, longest int64) (body, bool) {
	group := ash{bodies: bodies}
	period := group.period()
	if period == 0 || period > longest {
		return body{}, false
	}
	together := pieceOf(group.after(0))
	o := remember(s, &s.census.groups, together, func(shape cells.Set) *orbit {
		if !s.returns(s.pattern(shape), period) {
			return nil
		}
		return s.orbit(s.cycleOf(s.pattern(shape), period))
	})
	return body{o, together.corner()}, o != nil && s.err == nil
}

// A fleet is the bodies that have one velocity, which may be that of standing still.
type fleet struct {
	velocity Velocity
	bodies   []body
	index    boxIndex // of their paths
}

func fleetsOf(bodies []body) (fleets []fleet) {
	for _, b := range bodies {
		i := slices.IndexFunc(fleets, func(f fleet) bool { return f.velocity == b.velocity() })
		if i < 0 {
			i = len(fleets)
			fleets = append(fleets, fleet{velocity: b.velocity()})
		}
		fleets[i].bodies = append(fleets[i].bodies, b)
	}
	for i := range fleets {
		fleets[i].index = indexPaths(fleets[i].bodies)
	}
	return fleets
}

// mayHitSoon reports whether a ship may meet a body of the fleets within the longest
// period that is looked for. Only then can it be a part of a larger object.
func (s *splitter) mayHitSoon(ship body, fleets []fleet) bool {
	reach := s.plane.Rule.Range()
	path := ship.path()
	for _, f := range fleets {
		if f.velocity == ship.velocity() {
			continue
		}
		// This is where the ship goes in that time, as it is seen from the fleet.
		end := f.velocity.back(path.After(s.maxPeriod).Box, s.maxPeriod)
		for i := range f.index.overlapping(path.Box.Union(end).Grow(2 * int64(reach))) {
			s.spend(1, pairCost)
			if !path.Avoids(f.bodies[i].path(), reach) {
				return true
			}
		}
	}
	return false
}

// checkMeetings joins the parts that come close and repeat together. It marks as
// doubtful those that meet in any other way. It overwrites its argument.
func (s *splitter) checkMeetings(parts []part) []part {
	if !slices.ContainsFunc(parts, part.changes) {
		return parts
	}
	bodies := make([]body, 0, len(parts))
	for _, p := range parts {
		if !p.unsettled() {
			bodies = append(bodies, p.body)
		}
	}
	apart, clashing := s.joinClose(bodies, s.maxPeriod)
	if s.err != nil {
		return nil
	}
	bodies = slices.Concat(apart, clashing)
	var fleets []fleet
	if !(ash{bodies}).movesAsOne() {
		fleets = fleetsOf(bodies)
	}

	parts = slices.DeleteFunc(parts, func(p part) bool { return !p.unsettled() })
	for i, b := range bodies {
		p := b.part()
		clashes := i >= len(apart)
		p.doubtful = clashes || b.moves() && s.mayHitSoon(b, fleets)
		parts = append(parts, p)
	}
	return parts
}
