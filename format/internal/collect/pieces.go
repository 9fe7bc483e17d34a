package collect

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"life/engine/cells"
)

// A Cursor is a position: the row in its upper 32 bits, and the column in the lower.
type Cursor uint64

// NextRow moves a cursor one row down, when added to it.
const NextRow Cursor = 1 << 32

// CursorAt returns the cursor for a point whose coordinates are from 0 to 2^32-1.
func CursorAt(p cells.Point) Cursor { return Cursor(p.Y)*NextRow + Cursor(p.X) }

// Point is the inverse of [CursorAt].
func (c Cursor) Point() cells.Point {
	return cells.Point{X: int64(c % NextRow), Y: int64(c / NextRow)}
}

// A Piece is up to 64 cells of a row, of which the first is alive.
type Piece struct {
	Start Cursor
	Cells uint64 // the lowest bit is the cell at Start
}

// pieces are in reading order, and do not overlap.
type pieces []Piece

// AddPlainRow adds row y of a drawing, which must have only "x" and "o".
func (c *Cells) AddPlainRow(row []byte, y int) {
	kept := len(c.pending)
	all := slices.Grow(c.pending, len(row)/64+1)
	all = all[:cap(all)]
	var padded [64]byte
	for x := 0; x < len(row); x += 64 {
		text := &padded
		if x+64 <= len(row) {
			text = (*[64]byte)(row[x:])
		} else {
			copy(text[:], row[x:])
		}
		word := packEight(text, 0) | packEight(text, 8) | packEight(text, 16) | packEight(text, 24) |
			packEight(text, 32) | packEight(text, 40) | packEight(text, 48) | packEight(text, 56)
		dead := bits.TrailingZeros64(word) & 63
		all[kept] = Piece{Start: Cursor(y)*NextRow + Cursor(x+dead), Cells: word >> dead}
		if word != 0 {
			kept++
		}
	}
	c.pending = all[:kept]
	c.spill()
}

// packEight returns the eight cells from text[at] on, as the eight bits from bit at on.
func packEight(text *[64]byte, at int) uint64 {
	const (
		aliveBits = 0x1010101010101010      // "x" has this bit, and "o" does not
		gather    = 0x0102040810204080 >> 4 // multiplying by it brings those bits together in the top byte
	)
	return (binary.LittleEndian.Uint64(text[at:]) & aliveBits) * gather >> 56 << at
}

const piecesPerBatch = 256

// A wordBatch has room for the word that is open, and for two more from each piece.
type wordBatch [2*piecesPerBatch + 1]cells.Word

var wordBatches = sync.Pool{New: func() any { return new(wordBatch) }}

// batches joins the pieces into words, which start at multiples of 64.
func (p pieces) batches(yield func([]cells.Word) bool) {
	words := wordBatches.Get().(*wordBatch)
	defer wordBatches.Put(words)
	last := 0
	words[last] = cells.Word{Start: (p[0].Start &^ 63).Point()}
	for some := range slices.Chunk(p, piecesPerBatch) {
		// The last word is held back, since these pieces may add to it.
		open := words[last]
		if last > 0 && !yield(words[:last]) {
			return
		}
		last = words.join(open, some)
	}
	yield(words[:last+1])
}

// join fills the batch with an open word and the pieces that follow it. It returns
// the index of the last word.
func (w *wordBatch) join(open cells.Word, some pieces) (last int) {
	start := CursorAt(open.Start)
	word := open.Cells
	for _, piece := range some {
		if pieceWord := piece.Start &^ 63; pieceWord != start {
			w[last] = cells.Word{Start: start.Point(), Cells: word}
			last++
			start = pieceWord
			word = 0
		}
		// The rotation brings the cells that reach into the next word round to the low end.
		offset := piece.Start & 63
		inWord := piece.Cells << offset
		overflow := bits.RotateLeft64(piece.Cells, int(offset)) &^ inWord
		word |= inWord
		if overflow != 0 {
			w[last] = cells.Word{Start: start.Point(), Cells: word}
			last++
			start += 64
			word = overflow
		}
	}
	w[last] = cells.Word{Start: start.Point(), Cells: word}
	return last
}
