package cells

import (
	"cmp"
	"math/bits"
	"slices"
)

// transposed applies an orientation that turns rows into columns. It cuts the cells
// into squares of 64×64 and turns each on its own. The squares that end up side by side
// form a strip, from which 64 rows of the result are read.
func (r *rows) transposed(o Orientation) Set {
	pieces, links := r.cutIntoSquares(o)
	slices.SortFunc(pieces, func(a, b squarePiece) int {
		if a.square.Y != b.square.Y {
			return cmp.Compare(a.square.Y, b.square.Y)
		}
		return cmp.Compare(a.square.X, b.square.X)
	})
	var b Builder
	b.Reserve(sizeOfResult(pieces))
	b.needPlanes(len(r.planes))
	strip := squareStrip{
		sparse:     r.count <= 3*int64(len(links)),
		upsideDown: o&FlipX != 0,
	}
	for i, piece := range pieces {
		strip.add(piece, r.planes, links)
		if endsStrip := i+1 == len(pieces) || pieces[i+1].square.Y != piece.square.Y; endsStrip {
			strip.moveTo(&b, piece.square.Y<<6)
		}
	}
	return b.Set()
}

// sizeOfResult counts the stretches and words that sorted pieces will make. The result
// may be hundreds of times as large as the set, and must not be grown by copying.
func sizeOfResult(pieces []squarePiece) (stretches, words int) {
	var at Point
	var rows, rowsToLeft uint64 // with cells, in the square at that place and in the one before it
	for _, piece := range pieces {
		if piece.square != at {
			rowsToLeft = 0
			if piece.square == at.Add(Point{X: 1}) {
				rowsToLeft = rows
			}
			at = piece.square
			rows = 0
		}
		fresh := piece.occupied &^ rows
		rows |= fresh
		words += bits.OnesCount64(fresh)
		stretches += bits.OnesCount64(fresh &^ rowsToLeft)
	}
	return stretches, words
}

// A squarePiece is some of the words of one square, as a linked list that runs backward.
type squarePiece struct {
	square   Point  // where it ends up, counted in squares
	last     int32  // the index of its last word
	occupied uint64 // has a bit for each of its columns that has cells
}

// A wordLink belongs to the word with the same index, and puts that in a squarePiece.
type wordLink struct {
	previous int32 // the index of the word before it in the piece, or -1
	y        uint8 // its low six bits are the word's row in its square, after any flip
}

// cutIntoSquares sorts the words into pieces. Most squares are one piece.
func (r *rows) cutIntoSquares(o Orientation) (pieces []squarePiece, links []wordLink) {
	links = make([]wordLink, len(r.planes[0]))
	// This caches the latest piece of each column of words, which is quicker than a map.
	// Columns that lie 256 apart share an entry, and a miss just starts another piece.
	var latestPiece [256]int32
	for _, s := range r.stretches {
		y := uint8(o.Apply(Point{Y: s.y}).X)
		for j := range s.length {
			column := s.word + int64(j)
			square := o.Apply(Point{column, s.y >> 6})
			latest := &latestPiece[uint8(column)]
			if int(*latest) >= len(pieces) || pieces[*latest].square != square {
				*latest = int32(len(pieces))
				pieces = append(pieces, squarePiece{square: square, last: -1})
			}
			piece := &pieces[*latest]
			links[s.from+j] = wordLink{previous: piece.last, y: y}
			piece.last = s.from + j
			piece.occupied |= Span{Planes: r.planes}.Occupied(int(piece.last))
		}
	}
	return pieces, links
}

// A squareStrip collects the squares that share 64 rows of the result.
type squareStrip struct {
	// If the set is sparse, each cell is put straight into its new place. Otherwise it is
	// quicker to copy the words as they are, and transpose each square at the end.
	sparse     bool
	upsideDown bool // whether the rows are to be read from the bottom up

	columns []int64      // where each square lies, counted in squares
	squares [][64]uint64 // the planes of each square in turn
	filled  uint64       // has a bit for each row that has cells
}

// add copies a piece into the strip. The pieces must come from left to right.
func (s *squareStrip) add(piece squarePiece, planes [][]uint64, links []wordLink) {
	if n := len(s.columns); n == 0 || s.columns[n-1] != piece.square.X {
		s.columns = append(s.columns, piece.square.X)
		s.squares = append(s.squares, make([][64]uint64, len(planes))...)
	}
	for p, plane := range planes {
		square := &s.squares[len(s.squares)-len(planes)+p]
		for j := piece.last; j >= 0; j = links[j].previous {
			word := plane[j]
			y := links[j].y & 63
			s.filled |= word
			if !s.sparse {
				square[y] = word
				continue
			}
			for ; word != 0; word &= word - 1 {
				square[bits.TrailingZeros64(word)&63] |= 1 << y
			}
		}
	}
}

// moveTo adds the strip's rows to b, from row top on, and leaves the strip empty.
func (s *squareStrip) moveTo(b *Builder, top int64) {
	if !s.sparse {
		for i := range s.squares {
			transposeBits(&s.squares[i])
		}
	}
	filled := s.filled
	if s.upsideDown {
		filled = bits.Reverse64(filled)
	}
	for ; filled != 0; filled &= filled - 1 {
		y := int64(bits.TrailingZeros64(filled))
		row := y
		if s.upsideDown {
			row = 63 - y
		}
		s.addRowTo(b, row, top+y)
	}
	s.columns = s.columns[:0]
	s.squares = s.squares[:0]
	s.filled = 0
}

// addRowTo adds one of the strip's rows to b, as row y.
func (s *squareStrip) addRowTo(b *Builder, row, y int64) {
	for i, column := range s.columns {
		planes := s.squares[i*len(b.planes):][:len(b.planes)]
		var occupied uint64
		for p := range planes {
			occupied |= planes[p][row&63]
		}
		if occupied != 0 {
			b.extend(y, column)
			for p := range planes {
				b.planes[p] = append(b.planes[p], planes[p][row&63])
			}
		}
	}
}

// transposeBits exchanges bit x of word y with bit y of word x. It swaps the square's
// top-right and bottom-left quarters, then does the same within each quarter, and so on.
//
// Each "& 63" changes no value, but spares the compiler a check.
func transposeBits(square *[64]uint64) {
	leftColumns := uint64(1<<32 - 1) // the left half of each block that is being worked on
	for side := 32; side > 0; side /= 2 {
		// This visits the rows in the top half of each block, where y&side is 0.
		for y := 0; y < 64; y = (y + side + 1) &^ side {
			top := &square[y&63]
			bottom := &square[(y+side)&63]
			differences := (*top>>(side&63) ^ *bottom) & leftColumns
			*top ^= differences << (side & 63)
			*bottom ^= differences
		}
		leftColumns ^= leftColumns << (side / 2)
	}
}
