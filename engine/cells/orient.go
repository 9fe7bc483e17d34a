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
	pieces, words := r.squares(o)
	slices.SortFunc(pieces, func(a, b piece) int {
		if a.square.Y != b.square.Y {
			return cmp.Compare(a.square.Y, b.square.Y)
		}
		return cmp.Compare(a.square.X, b.square.X)
	})
	var (
		b       Builder
		columns []int64      // of the squares in one strip
		squares [][64]uint64 // the planes of each in turn
		filled  uint64       // the strip's rows that have cells
	)
	sparse := r.count <= 3*int64(len(words)) // cells then move faster one by one
	b.Reserve(len(r.stretches), len(words))
	b.needPlanes(len(r.planes))
	for i, piece := range pieces {
		if i == 0 || piece.square != pieces[i-1].square {
			columns, squares = append(columns, piece.square.X), append(squares, make([][64]uint64, len(r.planes))...)
		}
		for p, plane := range r.planes {
			square := &squares[len(squares)-len(r.planes)+p]
			for j := piece.last; j >= 0; j = words[j].previous {
				word, y := plane[j], words[j].y&63
				filled |= word
				if !sparse {
					square[y] = word
					continue
				}
				for ; word != 0; word &= word - 1 {
					square[bits.TrailingZeros64(word)&63] |= 1 << y
				}
			}
		}
		if i+1 == len(pieces) || pieces[i+1].square.Y != piece.square.Y {
			if !sparse {
				for k := range squares {
					transposeBits(&squares[k])
				}
			}
			b.addStrip(piece.square.Y<<6, columns, squares, filled, o&FlipX != 0)
			columns, squares, filled = columns[:0], squares[:0], 0
		}
	}
	return b.Set()
}

// A piece is some words of one square of 64×64, as a list that runs backward.
type piece struct {
	square Point // where it ends up, in squares
	last   int32
}

type listedWord struct {
	previous int32 // or -1
	y        uint8 // in its square, once that is flipped
}

// squares sorts the words into pieces. A square is seldom more than one.
func (r *rows) squares(o Orientation) (pieces []piece, words []listedWord) {
	words = make([]listedWord, len(r.planes[0]))
	var latest [256]int32 // the piece that a column of words last had, if it has it still
	for _, s := range r.stretches {
		y := uint8(o.Apply(Point{Y: s.y}).X)
		for j := range s.length {
			square, at := o.Apply(Point{s.word + int64(j), s.y >> 6}), &latest[uint8(s.word+int64(j))]
			if int(*at) >= len(pieces) || pieces[*at].square != square {
				*at, pieces = int32(len(pieces)), append(pieces, piece{square, -1})
			}
			words[s.from+j], pieces[*at].last = listedWord{pieces[*at].last, y}, s.from+j
		}
	}
	return pieces, words
}

// addStrip adds the filled rows of a strip of squares, perhaps upside down.
func (b *Builder) addStrip(top int64, columns []int64, squares [][64]uint64, filled uint64, upsideDown bool) {
	if upsideDown {
		filled = bits.Reverse64(filled)
	}
	for ; filled != 0; filled &= filled - 1 {
		y := int64(bits.TrailingZeros64(filled))
		row := y
		if upsideDown {
			row = 63 - y
		}
		for i, column := range columns {
			planes := squares[i*len(b.planes):][:len(b.planes)]
			var occupied uint64
			for p := range planes {
				occupied |= planes[p][row&63]
			}
			if occupied != 0 {
				b.extend(top+y, column)
				for p := range planes {
					b.planes[p] = append(b.planes[p], planes[p][row&63])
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
