package ruletable

import "slices"

// The places of a 3×3 square, in reading order.
const (
	northWest = iota
	north
	northEast
	west
	centre
	east
	southWest
	south
	southEast
)

// A neighbourhood is a value of the setting "neighborhood".
type neighbourhood struct {
	name       string
	ring       []int // the places of the neighbours, in the order in which a transition lists them
	symmetries []symmetry
}

func (n neighbourhood) hasCorners() bool { return slices.Contains(n.ring, northWest) }

// A symmetry is a value of the setting "symmetries". It says in which other
// orientations each transition applies.
type symmetry struct {
	name    string
	turns   int  // how many equal turns of the ring make a full circle
	mirrors bool // whether each turn also applies in a mirror
}

var (
	noSymmetry = symmetry{"none", 1, false}
	// Under permute the neighbours may come in any order. There can be 40,320 orders,
	// so the code that meets this symmetry treats it specially.
	permute = symmetry{"permute", 1, false}
)

var (
	moore = neighbourhood{
		name: "Moore",
		ring: []int{north, northEast, east, southEast, south, southWest, west, northWest},
		symmetries: []symmetry{
			noSymmetry, {"rotate4", 4, false}, {"rotate8", 8, false}, {"reflect_horizontal", 1, true},
			{"rotate4reflect", 4, true}, {"rotate8reflect", 8, true}, permute,
		},
	}
	vonNeumann = neighbourhood{
		name: "vonNeumann",
		ring: []int{north, east, south, west},
		symmetries: []symmetry{
			noSymmetry, {"rotate4", 4, false}, {"reflect_horizontal", 1, true}, {"rotate4reflect", 4, true}, permute,
		},
	}
	hexagonal = neighbourhood{
		name: "hexagonal",
		ring: []int{north, east, southEast, south, west, northWest},
		symmetries: []symmetry{
			noSymmetry, {"rotate2", 2, false}, {"rotate3", 3, false}, {"rotate6", 6, false}, {"rotate6reflect", 6, true}, permute,
		},
	}
	oneDimensional = neighbourhood{
		name:       "oneDimensional",
		ring:       []int{west, east},
		symmetries: []symmetry{noSymmetry, {"reflect", 2, false}, permute},
	}

	neighbourhoods = []neighbourhood{moore, vonNeumann, hexagonal, oneDimensional}
)

// orientations returns the orientations of a ring of neighbours under s. An orientation
// lists, for each neighbour, the position in the ring to which it moves.
func (s symmetry) orientations(neighbours int) (all [][]int) {
	for turn := 0; turn < neighbours; turn += neighbours / s.turns {
		turned := make([]int, neighbours)
		mirrored := make([]int, neighbours)
		for i := range neighbours {
			turned[i] = (turn + i) % neighbours
			mirrored[i] = (turn + neighbours - i) % neighbours
		}
		all = append(all, turned)
		if s.mirrors {
			all = append(all, mirrored)
		}
	}
	return all
}
