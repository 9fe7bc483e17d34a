package cells

import (
	"cmp"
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
	stretches := slices.Clone(r.stretches)
	if o&FlipY != 0 {
		slices.Reverse(stretches)
	}
	if (o&FlipX != 0) != (o&FlipY != 0) {
		for start := 0; start < len(stretches); {
			end := start + 1
			for end < len(stretches) && stretches[end].y == stretches[start].y {
				end++
			}
			slices.Reverse(stretches[start:end])
			start = end
		}
	}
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
	var from int32
	for i, s := range stretches {
		first, last := o.Apply(Point{s.word, s.y}), o.Apply(Point{s.end() - 1, s.y})
		stretches[i] = stretch{first.Y, min(first.X, last.X), from, s.length}
		from += s.length
	}
	return newRows(stretches, planes)
}

// transposed applies an orientation that turns rows into columns. It cuts the
// cells into squares of 64×64, and turns each on its own.
func (r *rows) transposed(o Orientation) Set {
	type word struct {
		square Point // where its square ends up, in squares
		y      uint8
		index  int32
	}
	words := make([]word, 0, len(r.planes[0]))
	for _, s := range r.stretches {
		for j := range s.length {
			words = append(words, word{o.Apply(Point{s.word + int64(j), s.y >> 6}), uint8(o.Apply(Point{Y: s.y}).X & 63), s.from + j})
		}
	}
	slices.SortFunc(words, func(a, b word) int {
		if a.square.Y != b.square.Y {
			return cmp.Compare(a.square.Y, b.square.Y)
		}
		return cmp.Compare(a.square.X, b.square.X)
	})

	var (
		b       Builder
		columns []int64      // of the squares in one strip
		squares [][64]uint64 // the planes of each in turn
	)
	b.Reserve(len(r.stretches), len(words))
	b.needPlanes(len(r.planes))
	for i, w := range words {
		if i == 0 || w.square != words[i-1].square {
			columns, squares = append(columns, w.square.X), append(squares, make([][64]uint64, len(r.planes))...)
		}
		for p, plane := range r.planes {
			squares[len(squares)-len(r.planes)+p][w.y] = plane[w.index]
		}
		if i+1 == len(words) || words[i+1].square.Y != w.square.Y {
			b.addTransposed(w.square.Y<<6, columns, squares, o&FlipX != 0)
			columns, squares = columns[:0], squares[:0]
		}
	}
	return b.Set()
}

// addTransposed transposes a strip of squares and adds it, perhaps upside down.
func (b *Builder) addTransposed(top int64, columns []int64, squares [][64]uint64, upsideDown bool) {
	for i := range squares {
		transposeBits(&squares[i])
	}
	for y := range int64(64) {
		row := y
		if upsideDown {
			row = 63 - y
		}
		for i, column := range columns {
			j := -1
			for p := range b.planes {
				if word := squares[i*len(b.planes)+p][row]; word != 0 {
					if j < 0 {
						j = b.slot(top+y, column, false)
					}
					b.planes[p][j] = word
				}
			}
		}
	}
}

// transposeBits exchanges bit x of word y with bit y of word x, by swapping ever
// smaller corners of the square.
func transposeBits(square *[64]uint64) {
	for side, left := 32, uint64(1<<32-1); side > 0; side, left = side/2, left^left<<(side/2) {
		for y := 0; y < 64; y = (y + side + 1) &^ side {
			differences := (square[y&63]>>(side&63) ^ square[(y+side)&63]) & left
			square[y&63] ^= differences << (side & 63)
			square[(y+side)&63] ^= differences
		}
	}
}

func orientLeaf(l Leaf, o Orientation) Leaf {
	if o == 0 {
		return l
	}
	var turned Leaf
	for p, word := range l {
		for ; word != 0; word &= word - 1 {
			i := int64(bits.TrailingZeros64(word))
			to := o.Apply(Point{i&7 - 4, i>>3 - 4})
			turned[p] |= 1 << ((to.Y+4)*8 + to.X + 4)
		}
	}
	return turned
}
