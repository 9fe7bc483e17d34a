// Package soup makes random patterns, and searches them for the objects that they leave.
package soup

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"strconv"

	"life/engine/cells"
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
	var b cells.Builder
	row := make([]uint64, (r.Cols+63)/64)
	if r.Root != nil {
		digest := sha256.Sum256(strconv.AppendUint([]byte(*r.Root), n, 10))
		for y := range int64(RootSide) {
			row[0] = uint64(bits.Reverse16(binary.BigEndian.Uint16(digest[2*y:])))
			b.AddWords(cells.Point{Y: y}, row)
		}
	} else {
		source, threshold := rand.NewPCG(n, 0x9e3779b97f4a7c15), uint64(r.Probability*(1<<53))
		for y := range r.Rows {
			clear(row)
			for x := range r.Cols {
				row[x>>6] |= (source.Uint64()>>11 - threshold) >> 63 << (x & 63)
			}
			b.AddWords(cells.Point{Y: y}, row)
		}
	}
	return r.Symmetry.group(r.Cols, r.Rows).repeat(b.Set())
}

// Box returns the extent of a soup, whose top-left cell is (0, 0).
func (r Recipe) Box() cells.Rect {
	box := r.Symmetry.group(r.Cols, r.Rows).extent()
	return cells.Box(0, 0, box.Cols(), box.Rows())
}
