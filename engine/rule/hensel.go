package rule

import (
	"math/bits"
	"strings"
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

const everyHenselLetter = "aceijknqrtwyz"

// henselAlphabet lists the letters that can follow each count.
var henselAlphabet = [9]string{"", "ce", "aceikn", "aceijknqry", everyHenselLetter, "aceijknqry", "aceikn", "ce", ""}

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

// conditions are the births, or the survivals, of an isotropic rule. For each count of
// neighbours, they hold the letters of the arrangements that make the cell alive next.
type conditions [9]letterSet

// A letterSet has bit i set for letter i of a count's alphabet. The counts 0 and 8 have
// one arrangement and no letters, and use bit 0 for it.
type letterSet uint16

func allLetters(count int) letterSet { return 1<<max(len(henselAlphabet[count]), 1) - 1 }

// classify returns the count and the letter of an arrangement's neighbours.
func classify(arrangement uint) (count int, letter letterSet) {
	neighbours := arrangement & neighbourBits
	count = bits.OnesCount(neighbours)
	i := strings.IndexByte(henselAlphabet[count], henselLetters()[neighbours])
	return count, 1 << max(i, 0)
}

func henselTable(birth, survival conditions) Table {
	byState := [2]conditions{birth, survival}
	return TableOf(func(arrangement uint) bool {
		count, letter := classify(arrangement)
		return byState[middleOf(arrangement)][count]&letter != 0
	})
}

// hensel returns the conditions that state t. It reports false if t is not isotropic.
func (t Table) hensel() (birth, survival conditions, isotropic bool) {
	var byState [2]conditions
	for arrangement := range uint(arrangements) {
		if t.Next(arrangement) {
			count, letter := classify(arrangement)
			byState[middleOf(arrangement)][count] |= letter
		}
	}
	birth = byState[0]
	survival = byState[1]
	return birth, survival, henselTable(birth, survival) == t
}

// conditionsOf returns the conditions that hold for every arrangement of the given counts.
func conditionsOf(counts Counts) (c conditions) {
	for count := range c {
		if counts.Has(count) {
			c[count] = allLetters(count)
		}
	}
	return c
}

// counts returns the counts that c states. It reports false if c has only some of a count's letters.
func (c conditions) counts() (Counts, bool) {
	var counts Counts
	for count, letters := range c {
		if letters != 0 {
			counts = append(counts, Interval{count, count})
		}
	}
	return counts, conditionsOf(counts) == c
}

// String lists each count with its letters, or with "-" and the letters that it lacks if that is shorter.
func (c conditions) String() string {
	var text []byte
	for count, letters := range c {
		if letters == 0 {
			continue
		}
		text = append(text, byte('0'+count))
		if letters == allLetters(count) {
			continue
		}
		included := letters.spell(count)
		excluded := "-" + (^letters).spell(count)
		if len(excluded) < len(included) {
			text = append(text, excluded...)
		} else {
			text = append(text, included...)
		}
	}
	return string(text)
}

// spell returns the letters of a count that are in the set.
func (s letterSet) spell(count int) string {
	var text []byte
	for i, letter := range []byte(henselAlphabet[count]) {
		if s>>i&1 != 0 {
			text = append(text, letter)
		}
	}
	return string(text)
}
