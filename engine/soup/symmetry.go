package soup

import "life/engine/cells"

// A Symmetry has one of Catagolue's names. Any other, such as "", is [Asymmetric].
type Symmetry string

// Asymmetric is the symmetry of a soup that is random throughout.
const Asymmetric Symmetry = "C1"

// A motion turns or mirrors a displacement.
type motion func(x, y int64) (int64, int64)

func halfTurn(x, y int64) (int64, int64)     { return -x, -y }
func quarterTurn(x, y int64) (int64, int64)  { return -y, x }
func lastQuarter(x, y int64) (int64, int64)  { return y, -x }
func flipAcross(x, y int64) (int64, int64)   { return -x, y }
func flipDown(x, y int64) (int64, int64)     { return x, -y }
func diagonal(x, y int64) (int64, int64)     { return y, x }
func antidiagonal(x, y int64) (int64, int64) { return -y, -x }

var (
	turns     = []motion{quarterTurn, halfTurn, lastQuarter}
	mirrors   = []motion{flipAcross, flipDown, halfTurn}
	diagonals = []motion{diagonal, antidiagonal, halfTurn}
	allEight  = []motion{quarterTurn, halfTurn, lastQuarter, flipAcross, flipDown, diagonal, antidiagonal}
)

// A definition says how a symmetry repeats the random part. The centre is at the part's
// bottom-right corner. It lies in the middle of the last column and row, or half a cell
// beyond them.
type definition struct {
	name       Symmetry
	motions    []motion // all but the identity
	gapX, gapY int64    // 1 if the centre lies beyond the last column or row, or else 0
}

var symmetries = []definition{
	{Asymmetric, nil, 0, 0},
	{"C2_1", []motion{halfTurn}, 0, 0},
	{"C2_2", []motion{halfTurn}, 0, 1},
	{"C2_4", []motion{halfTurn}, 1, 1},
	{"C4_1", turns, 0, 0},
	{"C4_4", turns, 1, 1},
	{"D2_+1", []motion{flipDown}, 0, 0},
	{"D2_+2", []motion{flipDown}, 0, 1},
	{"D2_x", []motion{diagonal}, 0, 0},
	{"D4_+1", mirrors, 0, 0},
	{"D4_+2", mirrors, 0, 1},
	{"D4_+4", mirrors, 1, 1},
	{"D4_x1", diagonals, 0, 0},
	{"D4_x4", diagonals, 1, 1},
	{"D8_1", allEight, 0, 0},
	{"D8_4", allEight, 1, 1},
}

func (s Symmetry) definition() definition {
	for _, known := range symmetries {
		if known.name == s {
			return known
		}
	}
	return definition{name: Asymmetric}
}

// copies returns how many times a soup holds its random part.
func (s Symmetry) copies() int64 { return int64(len(s.definition().motions) + 1) }

// Symmetries returns the name of every symmetry.
func Symmetries() (names []string) {
	for _, s := range symmetries {
		names = append(names, string(s.name))
	}
	return names
}

// A group is a symmetry fitted to the random part of a soup.
type group struct {
	motions []motion
	part    cells.Rect
	centre  cells.Point // in half cells, since it may lie between two cells
}

func (s Symmetry) group(cols, rows int64) group {
	d := s.definition()
	return group{
		motions: d.motions,
		part:    cells.Box(0, 0, cols, rows),
		centre:  cells.Point{X: 2*(cols-1) + d.gapX, Y: 2*(rows-1) + d.gapY},
	}
}

// image returns where a motion about the centre takes a cell.
func (g group) image(m motion, p cells.Point) cells.Point {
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
func (g group) imageOfSet(m motion, set cells.Set) cells.Set {
	o := m.orientation()
	var origin cells.Point
	return set.Orient(o).Translate(g.image(m, origin).Sub(o.Apply(origin)))
}

// orientation returns the orientation that turns displacements as m does.
func (m motion) orientation() (o cells.Orientation) {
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
