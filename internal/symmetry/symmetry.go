// Package symmetry defines the symmetries that a pattern can have, by Catagolue's names.
package symmetry

// A Motion turns or mirrors a displacement.
type Motion func(x, y int64) (int64, int64)

func halfTurn(x, y int64) (int64, int64)     { return -x, -y }
func quarterTurn(x, y int64) (int64, int64)  { return -y, x }
func lastQuarter(x, y int64) (int64, int64)  { return y, -x }
func flipAcross(x, y int64) (int64, int64)   { return -x, y }
func flipDown(x, y int64) (int64, int64)     { return x, -y }
func diagonal(x, y int64) (int64, int64)     { return y, x }
func antidiagonal(x, y int64) (int64, int64) { return -y, -x }

var (
	turns     = []Motion{quarterTurn, halfTurn, lastQuarter}
	mirrors   = []Motion{flipAcross, flipDown, halfTurn}
	diagonals = []Motion{diagonal, antidiagonal, halfTurn}
	allEight  = []Motion{quarterTurn, halfTurn, lastQuarter, flipAcross, flipDown, diagonal, antidiagonal}
)

// A Definition says which images of a pattern are the same as the pattern.
type Definition struct {
	Name       string
	Motions    []Motion // about the centre; all but the identity
	GapX, GapY int64    // 1 if the centre lies between two columns or two rows, or else 0
}

var definitions = []Definition{
	{"C1", nil, 0, 0},
	{"C2_1", []Motion{halfTurn}, 0, 0},
	{"C2_2", []Motion{halfTurn}, 0, 1},
	{"C2_4", []Motion{halfTurn}, 1, 1},
	{"C4_1", turns, 0, 0},
	{"C4_4", turns, 1, 1},
	{"D2_+1", []Motion{flipDown}, 0, 0},
	{"D2_+2", []Motion{flipDown}, 0, 1},
	{"D2_x", []Motion{diagonal}, 0, 0},
	{"D4_+1", mirrors, 0, 0},
	{"D4_+2", mirrors, 0, 1},
	{"D4_+4", mirrors, 1, 1},
	{"D4_x1", diagonals, 0, 0},
	{"D4_x4", diagonals, 1, 1},
	{"D8_1", allEight, 0, 0},
	{"D8_4", allEight, 1, 1},
}

// Named returns the symmetry with a name. An unknown name gives C1, which is no symmetry.
func Named(name string) Definition {
	for _, known := range definitions {
		if known.Name == name {
			return known
		}
	}
	return definitions[0]
}

// Names returns the name of every symmetry.
func Names() (names []string) {
	for _, known := range definitions {
		names = append(names, known.Name)
	}
	return names
}
