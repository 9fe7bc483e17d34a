package analysis

import (
	"cmp"
	"math/bits"
	"slices"

	"life/engine/cells"
)

// regroup looks for the objects in clusters that do not repeat as they stand. Such a
// cluster may be several objects that pass close by, or one piece of an object with gaps.
func (s *splitter) regroup(clusters []part) []part {
	if !slices.ContainsFunc(clusters, part.unsettled) {
		return clusters
	}
	if whole := s.joined(clusters); whole.objects != nil {
		return []part{whole}
	}
	parts := s.splitPassingObjects(clusters)
	parts = s.joinNeighbours(parts)
	return s.joinGroups(parts)
}

// splitPassingObjects splits each small cluster that does not repeat into the parts
// that leave each other alone for a while.
func (s *splitter) splitPassingObjects(clusters []part) (parts []part) {
	const generationsApart = 8
	for _, c := range clusters {
		if c.objects != nil || !isSmall(c.set) {
			parts = append(parts, c)
			continue
		}
		for _, piece := range s.separate(c.set, generationsApart, nil) {
			parts = append(parts, part{set: piece, objects: s.objectsOf(piece), cluster: c.cluster})
		}
	}
	return parts
}

// joinNeighbours joins each small part that does not repeat with the nearby parts that make it repeat.
func (s *splitter) joinNeighbours(parts []part) []part {
	districts := map[cells.Point][]*part{}
	for i := range parts {
		if isSmall(parts[i].set) {
			at := districtOf(parts[i].set)
			districts[at] = append(districts[at], &parts[i])
		}
	}
	for i := range parts {
		if p := &parts[i]; p.unsettled() && isSmall(p.set) {
			s.absorb(p, neighboursOf(p, districts))
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.set.Empty() })
}

// joined makes one part of several, and looks for its objects.
func (s *splitter) joined(parts []part) part {
	var all cells.Builder
	for _, p := range parts {
		all.AddSet(p.set, p.set.Bounds())
	}
	whole := all.Set()
	return part{set: whole, objects: s.objectsOf(whole)}
}

// joinGroups cuts parts into groups at their widest gaps, and joins each group
// that repeats as a whole; the others are cut again. So an object of many
// clusters, such as a Cordership, is found whatever lies far from it.
func (s *splitter) joinGroups(parts []part) (regrouped []part) {
	if !slices.ContainsFunc(parts, part.unsettled) {
		return parts
	}
	var box cells.Rect
	for _, p := range parts {
		box = box.Union(p.set.Bounds())
	}
	groups := [][]part{parts}
	for scale := bits.Len64(uint64(max(box.Cols(), box.Rows()))); len(groups) == 1; scale-- {
		tooFine := 1<<scale <= 2*s.plane.Rule.Range()
		if s.err != nil || tooFine {
			return parts
		}
		groups = groupsAt(scale, box.Min, parts)
	}
	for _, group := range groups {
		if len(group) < 2 || !slices.ContainsFunc(group, part.unsettled) {
			regrouped = append(regrouped, group...)
		} else if whole := s.joined(group); whole.objects != nil {
			regrouped = append(regrouped, whole)
		} else {
			regrouped = append(regrouped, s.joinGroups(group)...)
		}
	}
	return regrouped
}

// groupsAt groups the parts that touch when they are drawn with squares of
// side 2^scale, counted from corner.
func groupsAt(scale int, corner cells.Point, parts []part) [][]part {
	squareOf := func(p cells.Point) cells.Point {
		return cells.Point{X: (p.X - corner.X) >> scale, Y: (p.Y - corner.Y) >> scale}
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
	return groups
}

// The plane is cut into square districts, so that a part's neighbours are quick to
// find. districtSide also bounds the size of the parts that are joined with their
// neighbours, and the distance between them.
const districtSide = 48

func isSmall(set cells.Set) bool {
	return max(set.Bounds().Cols(), set.Bounds().Rows()) <= districtSide
}

func districtOf(set cells.Set) cells.Point {
	return cells.Point{X: set.Bounds().Min.X / districtSide, Y: set.Bounds().Min.Y / districtSide}
}

// neighboursOf returns the parts that lie close to p, nearest first.
func neighboursOf(p *part, districts map[cells.Point][]*part) []*part {
	box := p.set.Bounds()
	gap := func(q *part) int64 {
		other := q.set.Bounds()
		return max(other.Min.X-box.Max.X, box.Min.X-other.Max.X, other.Min.Y-box.Max.Y, box.Min.Y-other.Max.Y)
	}
	var near []*part
	home := districtOf(p.set)
	for y := home.Y - 1; y <= home.Y+1; y++ {
		for x := home.X - 1; x <= home.X+1; x++ {
			for _, q := range districts[cells.Point{X: x, Y: y}] {
				if q != p && !q.set.Empty() && gap(q) <= districtSide/2 {
					near = append(near, q)
				}
			}
		}
	}
	slices.SortStableFunc(near, func(a, b *part) int { return cmp.Compare(gap(a), gap(b)) })
	return near
}

// absorb adds the near parts to p, one at a time, until they repeat together. It then
// empties the parts that it took. If they never do repeat, it changes nothing.
func (s *splitter) absorb(p *part, near []*part) {
	const mostAbsorbed = 8
	joined := p.set
	for i, q := range near[:min(len(near), mostAbsorbed)] {
		joined = joined.Union(q.set)
		if objects := s.objectsOf(joined); objects != nil {
			for _, absorbed := range near[:i+1] {
				*absorbed = part{}
			}
			p.set = joined
			p.objects = objects
			return
		}
	}
}
