package rule

import (
	"bytes"
	"math/bits"
)

// An isotropic hexagonal rule, such as B2o/S2m34H, has letters for the arrangements of 2, 3 and
// 4 of a hexagon's six neighbours. They are the chemists' ortho, meta and para:
//
//	     o              m               p
//	2    side by side   one apart       opposite
//	3    in a row       neither         every second one
//
// Four live neighbours take the letter of the two dead ones. Golly does not read this
// notation, so such a rule is printed as MAP.
var hexagonal = lettering{
	name:       "hexagonal",
	neighbours: 0b110_101_011,
	alphabets:  [9]string{2: hexagonalLetters, 3: hexagonalLetters, 4: hexagonalLetters},
	letterOf:   hexagonalLetter,
}

const hexagonalLetters = "omp"

// hexagonRing has the bits of an arrangement for N, E, SE, S, W and NW, which is their order round a hexagon.
var hexagonRing = [6]uint{0b010_000_000, 0b000_001_000, 0b000_000_001, 0b000_000_010, 0b000_100_000, 0b100_000_000}

func hexagonalLetter(alive uint) byte {
	if bits.OnesCount(alive) == 4 {
		alive = ^alive
	}
	var count, adjacent, opposite int // The last two count the neighbours that have such a partner further round.
	for i, neighbour := range hexagonRing {
		if alive&neighbour == 0 {
			continue
		}
		count++
		if alive&hexagonRing[(i+1)%6] != 0 {
			adjacent++
		}
		if alive&hexagonRing[(i+3)%6] != 0 {
			opposite++
		}
	}
	switch {
	case adjacent == count-1:
		return 'o'
	case count == 2 && opposite > 0, count == 3 && adjacent == 0:
		return 'p'
	}
	return 'm'
}

// hasHexagonalLetters accepts "B2o/S2m34H", but neither "B2/S34H" nor "B2o/S2".
func hasHexagonalLetters(text []byte) bool {
	text = bytes.ToLower(text)
	return bytes.ContainsAny(text, hexagonalLetters) && bytes.ContainsRune(text, 'h')
}
