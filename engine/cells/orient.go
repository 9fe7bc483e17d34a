package cells

import (
	"math/bits"
	"slices"
)

// Orient returns s with every cell moved as [Orientation.Apply] says.
func (s Set) Orient(o Orientation) Set {
	if o == 0 || s.Empty() {
		return s
	}
	// The storage turns about its own origin, which then has to move as well.
	origin := o.Apply(s.origin).Sub(o.Apply(Point{}))
	if tree, ok := s.store.(*Tree); ok {
		var b TreeBuilder
		return b.Set(tree.rebuild(&b, o, MaxPlanes)).Translate(origin)
	}
	r := s.rowsAt(s.origin)
	if o&Transpose != 0 {
		return r.transposed(o).Translate(origin)
	}
	return Set{r.flipped(o), origin}
}

// flipped applies an orientation that keeps rows as rows.
func (r *rows) flipped(o Orientation) *rows {
	stretches := r.stretchesInFlippedOrder(o)
	planes := make([][]uint64, len(r.planes))
	for p, from := range r.planes {
		planes[p] = make([]uint64, 0, len(from))
		for _, s := range stretches {
			words := from[s.from : s.from+s.length]
			if o&FlipX == 0 {
				planes[p] = append(planes[p], words...)
				continue
			}
			for _, word := range slices.Backward(words) {
				planes[p] = append(planes[p], bits.Reverse64(word))
			}
		}
	}
	// A flip moves whole words as it moves cells, so Apply gives their new places too.
	var from int32
	for i, s := range stretches {
		first := o.Apply(Point{s.word, s.y})
		last := o.Apply(Point{s.end() - 1, s.y})
		stretches[i] = stretch{y: first.Y, word: min(first.X, last.X), from: from, length: s.length}
		from += s.length
	}
	return newRows(stretches, planes)
}

// stretchesInFlippedOrder returns a copy of the stretches, in the order in which they
// will be read after a flip.
func (r *rows) stretchesInFlippedOrder(o Orientation) []stretch {
	stretches := slices.Clone(r.stretches)
	flipsX := o&FlipX != 0
	flipsY := o&FlipY != 0
	if flipsY {
		slices.Reverse(stretches)
	}
	// Reversing them all has reversed each row too, which is right only if both axes flip.
	if flipsX != flipsY {
		for start := 0; start < len(stretches); {
			end := start + 1
			for end < len(stretches) && stretches[end].y == stretches[start].y {
				end++
			}
			slices.Reverse(stretches[start:end])
			start = end
		}
	}
	return stretches
}

func orientLeaf(l Leaf, o Orientation) Leaf {
	if o == 0 {
		return l
	}
	var turned Leaf
	for p, word := range l {
		for ; word != 0; word &= word - 1 {
			// The leaf turns about its middle, which is four cells from each edge.
			i := int64(bits.TrailingZeros64(word))
			to := o.Apply(Point{i&7 - 4, i>>3 - 4})
			turned[p] |= 1 << ((to.Y+4)*8 + to.X + 4)
		}
	}
	return turned
}
