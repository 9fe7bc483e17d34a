package analysis

import (
	"math/bits"
	"slices"

	"life/engine/cells"
)

// A part is some of a frame's cells.
type part struct {
	set     cells.Set
	body    body // Its orbit is nil if the cells do not repeat.
	cluster int  // If they do not, this is the index of the cluster that they came from.
	// doubtful is set if the cells repeat alone, but will meet another part.
	doubtful bool
}

func (p part) unsettled() bool { return p.body.orbit == nil && !p.set.Empty() }

// changes reports whether the part repeats, and is not a still life.
func (p part) changes() bool { return p.body.orbit != nil && p.body.changes() }

// mayNeedOthers reports whether the part may belong to a larger object.
func (p part) mayNeedOthers() bool { return p.unsettled() || p.doubtful }

func (b body) part() part { return part{set: b.First.Cells.Translate(b.offset), body: b} }

// partOf finds out whether a piece repeats.
func (s *splitter) partOf(p piece, cluster int) part {
	if b := s.bodyOf(p); b.orbit != nil {
		return b.part()
	}
	return part{set: p.set(), cluster: cluster}
}

// parts cuts f into parts that repeat and leave each other alone, as far as it can.
func (s *splitter) parts(f Pattern) (parts []part) {
	// Two cells share a neighbour if they are within twice the rule's range.
	reach := 2 * f.Rule.Range()
	if !s.payToConnect(f.Cells, reach) || !s.hasRoomFor(f) {
		return nil
	}
	clusters, count := connectOn(f.Rule.Grid(), f.Cells, reach)
	parts = make([]part, 0, count)
	for cluster := range clusters {
		parts = append(parts, s.partOf(cluster, len(parts)))
	}
	if !slices.ContainsFunc(parts, part.unsettled) {
		parts = s.checkMeetings(parts)
	}
	if s.err != nil || !slices.ContainsFunc(parts, part.mayNeedOthers) {
		return parts
	}
	// Parts that cannot reach each other within a period are not in one object.
	scale := bits.Len64(uint64(s.maxPeriod) * uint64(f.Rule.Range()))
	var regrouped []part
	for _, region := range groupsAt(scale, parts) {
		regrouped = append(regrouped, s.regroup(region, scale)...)
	}
	return regrouped
}

// regroup looks for the objects in parts that are one group at the given scale. A cluster
// that does not repeat may be several objects that pass close by, or one piece of an
// object with gaps.
func (s *splitter) regroup(parts []part, scale int) []part {
	if whole := s.joined(parts); whole != nil {
		return whole
	}
	parts = s.splitPassingObjects(parts)
	parts = s.joinNeighbours(parts)
	parts = s.checkMeetings(parts)
	if !slices.ContainsFunc(parts, part.mayNeedOthers) {
		return parts
	}
	return s.checkMeetings(s.joinGroups(parts, scale))
}

// splitPassingObjects splits each small cluster that does not repeat into the parts
// that leave each other alone for a while.
func (s *splitter) splitPassingObjects(clusters []part) (parts []part) {
	const generationsApart = 8
	for _, c := range clusters {
		if !c.unsettled() || !isSmall(c.set) {
			parts = append(parts, c)
			continue
		}
		for _, piece := range s.separate(s.pattern(c.set), generationsApart, nil) {
			parts = append(parts, s.partOf(pieceOf(piece), c.cluster))
		}
	}
	return parts
}

// joined returns the parts grouped anew, if they repeat only as a whole. Otherwise it returns nil.
func (s *splitter) joined(parts []part) (joined []part) {
	if len(parts) < 2 || !slices.ContainsFunc(parts, part.mayNeedOthers) {
		return nil
	}
	var all cells.Builder
	for _, p := range parts {
		all.AddSet(p.set, p.set.Bounds())
	}
	whole := s.recur(all.Set())
	if whole.Period == 0 {
		return nil
	}
	// An orbit holds every phase, so one for each family takes less memory than one for all.
	families := s.families(whole)
	if families == nil {
		families = []cells.Set{whole.First.Cells}
	}
	for _, family := range families {
		joined = append(joined, s.partOf(pieceOf(family), 0))
	}
	return joined
}

// joinGroups cuts parts into groups at their widest gaps, up to the given scale, and joins
// each group that repeats as a whole. The others are cut again. So an object of many
// clusters, such as a Cordership, is found whatever lies far from it.
func (s *splitter) joinGroups(parts []part, widest int) (regrouped []part) {
	if !slices.ContainsFunc(parts, part.mayNeedOthers) {
		return parts
	}
	groups := [][]part{parts}
	for scale := widest; len(groups) == 1; scale-- {
		tooFine := 1<<scale <= 2*s.plane.Rule.Range()
		if s.err != nil || tooFine {
			return parts
		}
		groups = groupsAt(scale, parts)
	}
	for _, group := range groups {
		joined := s.joined(group)
		if joined == nil {
			// The group's squares start at its own corner, so even a wide scale may cut it now.
			joined = s.joinGroups(group, widest)
		}
		regrouped = append(regrouped, joined...)
	}
	return regrouped
}

// groupsAt groups the parts that touch when they are drawn with squares of side 2^scale.
func groupsAt(scale int, parts []part) [][]part {
	var box cells.Rect
	for _, p := range parts {
		box = box.Union(p.set.Bounds())
	}
	// Two squares a side always touch.
	if max(box.Cols(), box.Rows()) <= 2<<scale {
		return [][]part{parts}
	}
	squareOf := func(p cells.Point) cells.Point {
		return cells.Point{X: (p.X - box.Min.X) >> scale, Y: (p.Y - box.Min.Y) >> scale}
	}
	var drawing cells.Builder
	anchors := make([]cells.Point, len(parts)) // one of the squares of each part
	for i, one := range parts {
		for p := range one.set.All() {
			anchors[i] = squareOf(p)
			drawing.Add(anchors[i], cells.Alive)
		}
	}
	pieces := connect(drawing.Set(), 1)
	groupOf := map[cells.Point]int{}
	for i, piece := range pieces {
		for square := range piece.All() {
			groupOf[square] = i
		}
	}
	groups := make([][]part, len(pieces))
	for i, one := range parts {
		group := groupOf[anchors[i]]
		groups[group] = append(groups[group], one)
	}
	// A part with wide gaps of its own may have squares in a piece that is no part's anchor.
	return slices.DeleteFunc(groups, func(group []part) bool { return group == nil })
}
