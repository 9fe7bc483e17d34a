package cells

import (
	"math"
	"math/bits"
)

// FirstDifference returns the first cell, in reading order, whose state in s is
// not its state in t. It suits sets of any size, since no tree is expanded.
func (s Set) FirstDifference(t Set) (Point, bool) {
	if !s.Empty() && !t.Empty() && !s.IsTree() && !t.IsTree() {
		p, differs := firstDifferenceOfRows(s.rowsAt(s.origin), t.rowsAt(s.origin))
		if !differs {
			return Point{}, false
		}
		return p.Add(s.origin), true
	}
	// Unrelated sets differ in their top row, which is far quicker to search than the whole.
	topRow := s.Bounds().Union(t.Bounds())
	topRow.Max.Y = topRow.Min.Y + 1
	if p, differs := firstDifferenceByHalving(s.Clip(topRow), t.Clip(topRow)); differs {
		return p, true
	}
	return firstDifferenceByHalving(s, t)
}

// firstDifferenceOfRows walks through both sets at once, as a merge does.
func firstDifferenceOfRows(s, t *rows) (Point, bool) {
	atS := &cursor{rows: s}
	atT := &cursor{rows: t}
	for {
		y, word := earlierPlace(atS, atT)
		if y == math.MaxInt64 {
			return Point{}, false
		}
		i, inS := atS.take(y, word)
		j, inT := atT.take(y, word)
		var differing uint64
		for p := range max(len(s.planes), len(t.planes)) {
			differing |= (s.word(p, i) & inS) ^ (t.word(p, j) & inT)
		}
		if differing != 0 {
			return Point{64*word + int64(bits.TrailingZeros64(differing)), y}, true
		}
	}
}

// firstDifferenceByHalving keeps the half that has the first difference, until one cell is left.
func firstDifferenceByHalving(s, t Set) (Point, bool) {
	if s.Equal(t) {
		return Point{}, false
	}
	for {
		box := s.Bounds().Union(t.Bounds())
		// The box is cut in two, between rows for as long as it has several.
		first, rest := box, box
		switch {
		case box.Rows() > 1:
			first.Max.Y -= box.Rows() / 2
			rest.Min.Y = first.Max.Y
		case box.Cols() > 1:
			first.Max.X -= box.Cols() / 2
			rest.Min.X = first.Max.X
		default:
			return box.Min, true
		}
		differing := first
		if s.Clip(first).Equal(t.Clip(first)) {
			differing = rest
		}
		s = s.Clip(differing)
		t = t.Clip(differing)
	}
}
