package soup

import (
	"slices"

	"life/engine/cells"
)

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

// Each symmetry has its centre at the bottom-right corner of the random part: in
// the last column and row, or one half of a cell beyond them.
var symmetries = []struct {
	name       Symmetry
	motions    []motion // all but the identity
	gapX, gapY int64    // 1 if the centre lies beyond
}{
	{Asymmetric, nil, 0, 0},
	{"C2_1", []motion{halfTurn}, 0, 0}, {"C2_2", []motion{halfTurn}, 0, 1}, {"C2_4", []motion{halfTurn}, 1, 1},
	{"C4_1", turns, 0, 0}, {"C4_4", turns, 1, 1},
	{"D2_+1", []motion{flipDown}, 0, 0}, {"D2_+2", []motion{flipDown}, 0, 1}, {"D2_x", []motion{diagonal}, 0, 0},
	{"D4_+1", mirrors, 0, 0}, {"D4_+2", mirrors, 0, 1}, {"D4_+4", mirrors, 1, 1},
	{"D4_x1", diagonals, 0, 0}, {"D4_x4", diagonals, 1, 1},
	{"D8_1", allEight, 0, 0}, {"D8_4", allEight, 1, 1},
}

// Symmetries returns the names of all.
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
	centre  cells.Point // doubled, to be whole
}

func (s Symmetry) group(cols, rows int64) group {
	found := symmetries[0]
	for _, known := range symmetries {
		if known.name == s {
			found = known
		}
	}
	return group{found.motions, cells.Box(0, 0, cols, rows), cells.Point{X: 2*(cols-1) + found.gapX, Y: 2*(rows-1) + found.gapY}}
}

func (g group) image(m motion, p cells.Point) cells.Point {
	x, y := m(2*p.X-g.centre.X, 2*p.Y-g.centre.Y)
	return cells.Point{X: (x + g.centre.X) / 2, Y: (y + g.centre.Y) / 2}
}

func (g group) extent() cells.Rect {
	box := g.part
	for _, m := range g.motions {
		far := g.image(m, g.part.Min)
		near := g.image(m, g.part.Max.Sub(cells.Point{X: 1, Y: 1}))
		box = box.Union(cells.Box(far.X, far.Y, 1, 1)).Union(cells.Box(near.X, near.Y, 1, 1))
	}
	return box
}

// repeat adds the images of the random part. Where they overlap it, the cell that
// comes first in reading order decides, so that the density stays as it was.
func (g group) repeat(part cells.Set) cells.Set {
	if len(g.motions) == 0 {
		return part
	}
	var deciding cells.Builder
	for p := range part.All() {
		if !slices.ContainsFunc(g.motions, func(m motion) bool {
			q := g.image(m, p)
			return q.In(g.part) && (q.Y < p.Y || q.Y == p.Y && q.X < p.X)
		}) {
			deciding.Add(p, cells.Alive)
		}
	}
	part = deciding.Set()
	whole := part
	for _, m := range g.motions {
		for o := range cells.Orientations {
			// An orientation is such a motion about another centre.
			probe, origin := cells.Point{X: 1, Y: 2}, o.Apply(cells.Point{})
			if g.image(m, probe).Sub(g.image(m, cells.Point{})) == o.Apply(probe).Sub(origin) {
				whole = whole.Union(part.Orient(o).Translate(g.image(m, cells.Point{}).Sub(origin)))
			}
		}
	}
	return whole.Translate(cells.Point{}.Sub(g.extent().Min))
}
