package rule

import (
	"math/bits"
	"strings"
	"sync"
)

// Hensel's notation gives a letter to each arrangement of neighbours, up to
// rotation and reflection.

// henselExamples draws one arrangement for each letter of the counts 1 to 4.
// The counts 5 to 7 use the complements of 3 to 1.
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

// henselAlphabet lists the letters that can follow each count.
var henselAlphabet = [9]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""}

// henselLetters gives the letter of each arrangement of neighbours.
var henselLetters = sync.OnceValue(func() *[arrangements]byte {
	var letters [arrangements]byte
	for _, example := range henselExamples {
		a := example.arrangement
		for turn := range 8 {
			letters[a] = example.letter
			if bits.OnesCount(a) < 4 {
				letters[a^around] = example.letter
			}
			// Mirroring and transposing in turn visits all eight symmetries.
			if turn%2 == 0 {
				a = a&0b010_010_010 | a&0b100_100_100>>2 | a&0b001_001_001<<2
			} else {
				a = a&0b100_010_001 | a&0b010_001_000>>2 | a&0b000_100_010<<2 | a&0b001_000_000>>4 | a&0b000_000_100<<4
			}
		}
	}
	return &letters
})

// A half is the births or survivals of an isotropic rule: for each count, the
// set of its letters that apply.
type half [9]letterSet

// A letterSet has bit i set for the i'th letter of a count's alphabet. The
// counts 0 and 8 have no letters and use bit 0.
type letterSet uint16

func allLetters(count int) letterSet { return 1<<max(len(henselAlphabet[count]), 1) - 1 }

// classify returns the count and letter of an arrangement's neighbours.
func classify(a uint) (int, letterSet) {
	count := bits.OnesCount(a & around)
	return count, 1 << max(strings.IndexByte(henselAlphabet[count], henselLetters()[a&around]), 0)
}

func henselTable(birth, survival half) Table {
	halves := [2]half{birth, survival}
	return TableOf(func(a uint) bool {
		count, letter := classify(a)
		return halves[a/self&1][count]&letter != 0
	})
}

// hensel returns the halves that state t, if it is isotropic.
func (t Table) hensel() (birth, survival half, ok bool) {
	var halves [2]half
	for a := range uint(arrangements) {
		if t.Next(a) {
			count, letter := classify(a)
			halves[a/self&1][count] |= letter
		}
	}
	return halves[0], halves[1], henselTable(halves[0], halves[1]) == t
}

// halfOf returns the half in which every letter of the given counts applies.
func halfOf(counts Counts) (h half) {
	for n := range h {
		if counts.Has(n) {
			h[n] = allLetters(n)
		}
	}
	return h
}

// counts returns the counts that h states, if it picks no letters.
func (h half) counts() (Counts, bool) {
	var counts Counts
	for n, letters := range h {
		if letters != 0 {
			counts = append(counts, Interval{n, n})
		}
	}
	return counts, halfOf(counts) == h
}

// String lists each count with its letters, or with those it lacks if that is shorter.
func (h half) String() string {
	var text []byte
	for count, letters := range h {
		if letters == 0 {
			continue
		}
		text = append(text, byte('0'+count))
		missing := allLetters(count) &^ letters
		if missing == 0 {
			continue
		}
		if bits.OnesCount16(uint16(missing))+1 < bits.OnesCount16(uint16(letters)) {
			text, letters = append(text, '-'), missing
		}
		for ; letters != 0; letters &= letters - 1 {
			text = append(text, henselAlphabet[count][bits.TrailingZeros16(uint16(letters))])
		}
	}
	return string(text)
}
