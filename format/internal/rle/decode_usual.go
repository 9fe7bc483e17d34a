package rle

import (
	"sync"

	"life/format/internal/collect"
)

// What comes next in RLE is as random as the cells, so a branch on it would be
// mispredicted half the time. The usual items are therefore decoded through a table
// and arithmetic alone. They are gaps, ends of rows, and live runs of under 64 cells.

const (
	// A byte makes one piece at most, so this many bytes always fit in the room for pieces.
	bytesAtOnce = collect.PiecesOfRoom
	// With counts below this, those bytes move a cursor by less than 2^31.
	usualCount = 1 << 22
)

// An effect says what one byte does to the count and to the cursor.
type effect struct {
	// The byte is usual only if the count before it is from least up to least+span-1.
	// Other bytes have a span of 0.
	least, span uint64

	// The count becomes count×base + digit. A tag has both at 0, which clears it.
	base, digit uint64

	pieces uint           // 1 for a live run, and otherwise 0
	move   collect.Cursor // how far the cursor moves for each of the count
	keep   collect.Cursor // the bits of the cursor that stay; "$" clears the column
	_      uint64         // makes the size a power of two, which is quicker to index
}

type effects struct {
	ofByte [256]effect
	runs   [64]uint64 // the cells of a live run of each length
	dense  denseTable
}

func newEffects(dead, alive byte) *effects {
	const (
		everything = ^collect.Cursor(0)
		onlyRow    = ^(collect.NextRow - 1)
	)
	var e effects
	e.dense.fill(dead, alive)
	for length := range e.runs {
		e.runs[length] = 1<<length - 1
	}
	for digit := range uint64(10) {
		e.ofByte['0'+digit] = effect{span: usualCount / 10, base: 10, digit: digit, keep: everything}
	}
	e.ofByte['0'].least = 1 // A count cannot start with 0.
	e.ofByte[dead] = effect{span: 2 * usualCount, move: 1, keep: everything}
	e.ofByte[alive] = effect{span: 64, move: 1, keep: everything, pieces: 1}
	e.ofByte['$'] = effect{span: 2 * usualCount, move: collect.NextRow, keep: onlyRow}
	return &e
}

var (
	twoStateEffects  = sync.OnceValue(func() *effects { return newEffects('b', 'o') })
	manyStateEffects = sync.OnceValue(func() *effects { return newEffects('.', 'A') })
)

// A progress is how far the decoding of one short text has come.
type progress struct {
	at     collect.Cursor
	count  uint64
	pieces uint // written so far
}

// decodeUsual decodes the usual items at the start of text, and returns how many bytes they took.
func (d *Decoder) decodeUsual(text []byte) int {
	if d.prefix != 0 || d.count >= usualCount || max(d.at.X, d.at.Y) >= 1<<31 {
		return 0
	}
	text = text[:min(len(text), bytesAtOnce)]
	p := progress{at: collect.CursorAt(d.at), count: d.count}
	room := d.into.Room()
	inWords, p := d.effects.dense.decode(text, room, p)
	inBytes, p := d.effects.decode(text[inWords:], room, p)
	d.at = p.at.Point()
	d.count = p.count
	d.into.Keep(int(p.pieces))
	return inWords + inBytes
}

// decode takes a byte at a time, up to the first that is not usual.
func (e *effects) decode(text []byte, room *[bytesAtOnce]collect.Piece, p progress) (int, progress) {
	_, _ = e.ofByte[0], room[0] // This checks for nil once, rather than at every byte.
	for i, c := range text {
		effect := &e.ofByte[c]
		if p.count-effect.least >= effect.span {
			return i, p
		}
		times := p.count + (p.count-1)>>63 // the count, or 1 if that is 0

		// Every byte writes a piece, which the next one overwrites unless it is a live run.
		room[p.pieces%bytesAtOnce] = collect.Piece{Start: p.at, Cells: e.runs[times%64]}
		p.pieces += effect.pieces
		p.at = (p.at + collect.Cursor(times)*effect.move) & effect.keep
		p.count = p.count*effect.base + effect.digit
	}
	return len(text), p
}
