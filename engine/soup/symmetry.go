package soup

import (
	"life/engine/cells"
	"life/internal/symmetry"
)

// A Symmetry has one of Catagolue's names. Any other, such as "", is [Asymmetric].
type Symmetry string

// Asymmetric is the symmetry of a soup that is random throughout.
const Asymmetric Symmetry = "C1"

func (s Symmetry) definition() symmetry.Definition { return symmetry.Named(string(s)) }

// copies returns how many times a soup holds its random part.
func (s Symmetry) copies() int64 { return int64(len(s.definition().Motions) + 1) }

// Symmetries returns the name of every symmetry.
func Symmetries() (names []string) { return symmetry.Names() }

// A group is a symmetry fitted to the random part of a soup. The centre is at the part's
// bottom-right corner: in the middle of the last column and row, or half a cell beyond them.
type group struct {
	motions []symmetry.Motion
	part    cells.Rect
	centre  cells.Point // in half cells, since it may lie between two cells
}

func (s Symmetry) group(cols, rows int64) group {
	d := s.definition()
	return group{
		motions: d.Motions,
		part:    cells.Box(0, 0, cols, rows),
		centre:  cells.Point{X: 2*(cols-1) + d.GapX, Y: 2*(rows-1) + d.GapY},
	}
}

// image returns where a motion about the centre takes a cell.
func (g group) image(m symmetry.Motion, p cells.Point) cells.Point {
	x, y := m(2*p.X-g.centre.X, 2*p.Y-g.centre.Y)
	return cells.Point{X: (x + g.centre.X) / 2, Y: (y + g.centre.Y) / 2}
}

// extent returns the box around the random part and all its images.
func (g group) extent() cells.Rect {
	box := g.part
	for _, m := range g.motions {
		far := g.image(m, g.part.Min)
		near := g.image(m, g.part.Max.Sub(cells.Point{X: 1, Y: 1}))
		box = box.Union(cells.Box(far.X, far.Y, 1, 1)).Union(cells.Box(near.X, near.Y, 1, 1))
	}
	return box
}

// repeat adds the images of the random part, and moves the whole to (0, 0).
func (g group) repeat(part cells.Set) cells.Set {
	if len(g.motions) == 0 {
		return part
	}
	// An image may overlap the part. To add both would raise the density there, so of
	// the cells that are images of each other, only the first in reading order counts.
	var deciding cells.Builder
	for p := range part.All() {
		if !g.hasEarlierImage(p) {
			deciding.Add(p, cells.Alive)
		}
	}
	part = deciding.Set()
	whole := part
	for _, m := range g.motions {
		whole = whole.Union(g.imageOfSet(m, part))
	}
	return whole.Translate(cells.Point{}.Sub(g.extent().Min))
}

// hasEarlierImage reports whether an image of p lies in the random part, before p in reading order.
func (g group) hasEarlierImage(p cells.Point) bool {
	for _, m := range g.motions {
		q := g.image(m, p)
		isEarlier := q.Y < p.Y || q.Y == p.Y && q.X < p.X
		if isEarlier && q.In(g.part) {
			return true
		}
	}
	return false
}

// imageOfSet is like image for a whole set. An orientation makes the same motion about
// another centre, so the set is turned by that and then moved.
func (g group) imageOfSet(m symmetry.Motion, set cells.Set) cells.Set {
	o := orientationOf(m)
	var origin cells.Point
	return set.Orient(o).Translate(g.image(m, origin).Sub(o.Apply(origin)))
}

// orientationOf returns the orientation that turns displacements as m does.
func orientationOf(m symmetry.Motion) (o cells.Orientation) {
	// The eight orientations take this displacement to eight different places.
	x, y := m(1, 2)
	if transposes := x == 2 || x == -2; transposes {
		o |= cells.Transpose
		x, y = y, x
	}
	if x < 0 {
		o |= cells.FlipX
	}
	if y < 0 {
		o |= cells.FlipY
	}
	return o
}
