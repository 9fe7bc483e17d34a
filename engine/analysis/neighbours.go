package analysis

import (
	"cmp"
	"slices"

	"life/engine/cells"
)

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
		if b := s.bodyOf(pieceOf(joined)); b.orbit != nil {
			for _, absorbed := range near[:i+1] {
				*absorbed = part{}
			}
			*p = b.part()
			return
		}
	}
}
