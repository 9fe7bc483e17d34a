// Package footprint foresees the memory that making a set of cells will take. Go cannot
// recover from running out, so work that would pass the cap is refused before it starts.
package footprint

import (
	"math"
	"math/bits"

	"life/engine"
	"life/engine/cells"
	"life/internal/memorycap"
)

// A Cap is in bytes. 0 means half of the machine's memory.
type Cap int64

// A set that is not a tree stores words of 64 cells, and a record for each stretch of
// words that lie side by side in a row.
const (
	wordBytes    = 8
	stretchBytes = 24
)

func (c Cap) bytes() int64 { return memorycap.Of(int64(c)) }

// Share returns the cap for each of n things that are held at once.
func (c Cap) Share(n int64) Cap { return Cap(max(c.bytes()/n, 1)) }

// Exceeded returns the error for work that does not fit.
func (c Cap) Exceeded() error { return &engine.MemoryError{Limit: c.bytes()} }

// Check returns [Cap.Exceeded] if so many bytes are past the cap.
func (c Cap) Check(bytes int64) error {
	if bytes > c.bytes() {
		return c.Exceeded()
	}
	return nil
}

// CheckTurn checks that there is room for a set, and for the set turned. A row of
// cells takes 256 times the memory when it becomes a column.
func (c Cap) CheckTurn(set cells.Set, o cells.Orientation) error {
	if set.IsTree() || o&cells.Transpose == 0 {
		return c.Check(2 * set.Size())
	}
	// At the worst each cell needs a word and a stretch. Most sets pass even so.
	bytesPerWord := wordBytes * int64(set.Planes())
	if c.Check(set.Size()+set.Count()*(bytesPerWord+stretchBytes)) == nil {
		return nil
	}
	stretches, words := transposedSize(set)
	const scratchPerWord = 8 // of the set as it is
	scratch := set.Size() / bytesPerWord * scratchPerWord
	return c.Check(set.Size() + scratch + stretches*stretchBytes + words*bytesPerWord)
}

// transposedSize counts about how many stretches and words a set will have when its
// columns become rows. Each column of a band of 64 rows becomes a word, if it has cells.
func transposedSize(set cells.Set) (stretches, words int64) {
	// These have a bit for each column with cells, in words that are keyed by their first column.
	var above, current map[int64]uint64
	band := int64(math.MinInt64)
	for span := range set.Spans(set.Bounds()) {
		if next := span.Start.Y >> 6; next != band {
			above = nil
			if next == band+1 {
				above = current
			}
			current = map[int64]uint64{}
			band = next
		}
		for i := range span.Len() {
			x := span.Start.X + 64*int64(i)
			fresh := span.Occupied(i) &^ current[x]
			if fresh != 0 {
				current[x] |= fresh
				words += int64(bits.OnesCount64(fresh))
				stretches += int64(bits.OnesCount64(fresh &^ above[x]))
			}
		}
	}
	return stretches, words
}

// CheckCombine checks that there is room for two sets, and for their union or the like.
func (c Cap) CheckCombine(a, b cells.Set) error {
	if b.IsTree() {
		a, b = b, a
	}
	if !a.IsTree() {
		return c.Check(2 * (a.Size() + b.Size()))
	}
	// A tree is copied as it is combined, and its arrays double as they grow.
	const treeCopies = 4
	if b.IsTree() {
		return c.Check(treeCopies * (a.Size() + b.Size()))
	}
	// Set b will become a tree too. Scattered cells then need a node at each of many
	// levels. The only way to know how many is to try, which a small set can skip.
	const worstGrowth = 1000
	if c.Check(treeCopies*a.Size()+worstGrowth*b.Size()) == nil {
		return nil
	}
	room := c.bytes() / treeCopies
	if b.TreeWithin(a.Centre(), room-a.Size()) == nil {
		return c.Exceeded()
	}
	return nil
}

// OfRandom returns the stretches and words to expect in a box of random cells, with a
// little to spare.
func OfRandom(box cells.Rect, probability float64) (stretches, words int64) {
	const toSpare = 1.01
	all := float64(box.Rows() * ((box.Cols() + 63) / 64))
	empty := math.Pow(1-probability, float64(min(box.Cols(), 64))) // the chance that a word is empty
	used := all * (1 - empty) * toSpare
	// A stretch starts at the start of a row, or after an empty word.
	return box.Rows() + int64(used*empty), int64(used)
}

// CheckRandom checks that there is room for so many copies of a box of random cells.
func (c Cap) CheckRandom(box cells.Rect, probability float64, copies int64) error {
	stretches, words := OfRandom(box, probability)
	return c.Check(copies * (stretches*stretchBytes + words*wordBytes))
}
