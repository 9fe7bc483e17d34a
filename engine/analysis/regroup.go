package analysis

import (
	"cmp"
	"math/bits"
	"slices"

	"life/engine/cells"
)

// regroup looks for the objects in clusters that do not repeat as they stand.
func (s *splitter) regroup(clusters []part) []part {
	if !slices.ContainsFunc(clusters, part.unsettled) {
		return clusters
	}
	if whole := s.joined(clusters); whole.objects != nil {
		return []part{whole}
	}
	var parts []part
	for _, c := range clusters {
		if c.objects != nil || !isSmall(c.set) {
			parts = append(parts, c)
			continue
		}
		const passing = 8 // generations that objects must keep clear of each other
		for _, piece := range s.separate(c.set, passing, nil) {
			parts = append(parts, part{piece, s.objectsOf(piece), c.cluster})
		}
	}
	districts := map[cells.Point][]*part{}
	for i := range parts {
		if isSmall(parts[i].set) {
			at := districtOf(parts[i].set)
			districts[at] = append(districts[at], &parts[i])
		}
	}
	for i := range parts {
		if p := &parts[i]; p.unsettled() && isSmall(p.set) {
			s.absorb(p, districts)
		}
	}
	return s.joinGroups(slices.DeleteFunc(parts, func(p part) bool { return p.set.Empty() }))
}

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
		if s.err != nil || 1<<scale <= 2*s.plane.Rule.Range() {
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
	anchors := make([]cells.Point, len(parts)) // a square of each
	for i, one := range parts {
		for p := range one.set.All() {
			anchors[i] = squareOf(p)
			drawing.Add(anchors[i], cells.Alive)
		}
	}
	pieces, groupOf := connect(drawing.Set(), 1), map[cells.Point]int{}
	for i, piece := range pieces {
		for square := range piece.All() {
			groupOf[square] = i
		}
	}
	groups := make([][]part, len(pieces))
	for i, one := range parts {
		groups[groupOf[anchors[i]]] = append(groups[groupOf[anchors[i]]], one)
	}
	return groups
}

// districtSide bounds the size of the pieces that are put together, and the
// distance between them.
const districtSide = 48

func isSmall(set cells.Set) bool {
	return max(set.Bounds().Cols(), set.Bounds().Rows()) <= districtSide
}

func districtOf(set cells.Set) cells.Point {
	return cells.Point{X: set.Bounds().Min.X / districtSide, Y: set.Bounds().Min.Y / districtSide}
}

// absorb adds to p its nearest neighbours, one at a time, in case they repeat together.
func (s *splitter) absorb(p *part, districts map[cells.Point][]*part) {
	box := p.set.Bounds()
	gap := func(q *part) int64 {
		other := q.set.Bounds()
		return max(other.Min.X-box.Max.X, box.Min.X-other.Max.X, other.Min.Y-box.Max.Y, box.Min.Y-other.Max.Y)
	}
	var near []*part
	for i := range int64(9) {
		for _, q := range districts[districtOf(p.set).Add(cells.Point{X: i%3 - 1, Y: i/3 - 1})] {
			if q != p && !q.set.Empty() && gap(q) <= districtSide/2 {
				near = append(near, q)
			}
		}
	}
	slices.SortStableFunc(near, func(a, b *part) int { return cmp.Compare(gap(a), gap(b)) })
	const mostAbsorbed = 8
	joined := p.set
	for i, q := range near[:min(len(near), mostAbsorbed)] {
		joined = joined.Union(q.set)
		if objects := s.objectsOf(joined); objects != nil {
			for _, absorbed := range near[:i+1] {
				*absorbed = part{}
			}
			p.set, p.objects = joined, objects
			return
		}
	}
}
