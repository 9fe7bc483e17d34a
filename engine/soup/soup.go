// Package soup makes random patterns, and searches them for the objects that they leave.
package soup

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"strconv"

	"life/engine/cells"
	"life/internal/footprint"
)

// RootSide is the side of the soups that a root makes.
const RootSide = 16

// A Recipe makes a soup for each number.
type Recipe struct {
	Symmetry Symmetry `json:"symmetry"`
	// Root, if set, makes Catagolue's soups: each is the SHA-256 of the root and
	// its number. Those are RootSide square, with a probability of a half.
	Root *string `json:"root"`
	// Rows and Cols give the size of the random part, which the symmetry repeats.
	Rows        int64   `json:"rows"`
	Cols        int64   `json:"cols"`
	Probability float64 `json:"random"`
}

// Make returns soup number n, which lies in [Recipe.Box]. It is the same in every release.
func (r Recipe) Make(n uint64) cells.Set {
	var part cells.Set
	if r.Root != nil {
		part = hashedCells(*r.Root, n)
	} else {
		part = r.randomCells(n)
	}
	return r.Symmetry.group(r.Cols, r.Rows).repeat(part)
}

// hashedCells makes a soup as Catagolue does. Each two bytes of the digest are a row,
// whose leftmost cell is their highest bit.
func hashedCells(root string, n uint64) cells.Set {
	digest := sha256.Sum256(strconv.AppendUint([]byte(root), n, 10))
	var b cells.Builder
	for y := range int64(RootSide) {
		row := bits.Reverse16(binary.BigEndian.Uint16(digest[2*y:]))
		b.AddWords(cells.Point{Y: y}, []uint64{uint64(row)})
	}
	return b.Set()
}

// randomCells draws a number of 53 bits for each cell, in reading order. The cell is
// alive if that number is below a threshold.
func (r Recipe) randomCells(n uint64) cells.Set {
	source := rand.NewPCG(n, 0x9e3779b97f4a7c15)
	threshold := uint64(r.Probability * (1 << 53))
	var b cells.Builder
	stretches, words := footprint.OfRandom(cells.Box(0, 0, r.Cols, r.Rows), r.Probability)
	b.Reserve(int(stretches), int(words))
	row := make([]uint64, (r.Cols+63)/64)
	for y := range r.Rows {
		clear(row)
		for x := range r.Cols {
			drawn := source.Uint64() >> 11
			// The difference wraps round, and sets the top bit, just when drawn is below the
			// threshold. A branch here would be mispredicted for half of the cells.
			alive := (drawn - threshold) >> 63
			row[x>>6] |= alive << (x & 63)
		}
		b.AddWords(cells.Point{Y: y}, row)
	}
	return b.Set()
}

// Box returns the extent of a soup, whose top-left cell is (0, 0).
func (r Recipe) Box() cells.Rect {
	box := r.Symmetry.group(r.Cols, r.Rows).extent()
	return cells.Box(0, 0, box.Cols(), box.Rows())
}
