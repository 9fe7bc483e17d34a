package rule

import (
	"math/bits"
	"sync"
)

// Hensel's notation gives a letter to each arrangement of a count of neighbours. Arrangements
// that differ only by a rotation or a reflection share a letter. For example, 2i is two
// neighbours on opposite sides of the cell. A rule that it can state is called isotropic.

// henselExamples has one arrangement for each letter of the counts 1 to 4, written as three
// rows of bits. The counts 5 to 7 use those of 3 to 1, with live and dead neighbours exchanged.
var henselExamples = [...]struct {
	letter      byte
	arrangement uint
}{
	{'c', 0b001_000_000}, {'e', 0b010_000_000},

	{'a', 0b011_000_000}, {'c', 0b001_000_001}, {'e', 0b010_001_000}, {'i', 0b010_000_010},
	{'k', 0b010_000_001}, {'n', 0b001_000_100},

	{'a', 0b011_001_000}, {'c', 0b001_000_101}, {'e', 0b010_001_010}, {'i', 0b001_001_001},
	{'j', 0b010_001_001}, {'k', 0b010_001_100}, {'n', 0b011_000_001}, {'q', 0b011_000_100},
	{'r', 0b011_000_010}, {'y', 0b010_000_101},

	{'a', 0b011_001_001}, {'c', 0b101_000_101}, {'e', 0b010_101_010}, {'i', 0b011_000_011},
	{'j', 0b010_001_110}, {'k', 0b010_001_101}, {'n', 0b001_001_101}, {'q', 0b011_001_100},
	{'r', 0b011_001_010}, {'t', 0b010_000_111}, {'w', 0b001_001_110}, {'y', 0b011_000_101},
	{'z', 0b011_000_110},
}

var hensel = lettering{
	name:       "Hensel",
	neighbours: neighbourBits,
	alphabets:  [9]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""},
	letterOf:   func(alive uint) byte { return henselLetters()[alive] },
}

// henselLetters gives the letter of each arrangement of neighbours.
var henselLetters = sync.OnceValue(func() *[arrangements]byte {
	var letters [arrangements]byte
	for _, example := range henselExamples {
		arrangement := example.arrangement
		for step := range 8 {
			letters[arrangement] = example.letter
			if bits.OnesCount(arrangement) < 4 {
				letters[arrangement^neighbourBits] = example.letter
			}
			// Mirroring and transposing in turn visits all eight orientations.
			if step%2 == 0 {
				arrangement = mirror(arrangement)
			} else {
				arrangement = transpose(arrangement)
			}
		}
	}
	return &letters
})

// mirror exchanges the left and right columns of an arrangement.
func mirror(arrangement uint) uint {
	left := arrangement & 0b100_100_100
	middle := arrangement & 0b010_010_010
	right := arrangement & 0b001_001_001
	return left>>2 | middle | right<<2
}

// transpose exchanges the rows of an arrangement with its columns.
func transpose(arrangement uint) uint {
	diagonal := arrangement & 0b100_010_001
	northAndEast := arrangement & 0b010_001_000
	westAndSouth := arrangement & 0b000_100_010
	northEast := arrangement & 0b001_000_000
	southWest := arrangement & 0b000_000_100
	return diagonal | northAndEast>>2 | westAndSouth<<2 | northEast>>4 | southWest<<4
}
