package rle

import (
	"encoding/binary"
	"math/bits"

	"life/format/internal/collect"
)

// A row of a dense pattern is only tags with counts of one digit, as in "2ob3obo". This
// file decodes eight such bytes at once, as the bytes of one word. That reads a large
// soup about a third faster than a byte at a time.
//
// A "mark" below is the top bit of a byte. A word of marks says which bytes are of some kind.

const (
	eachByte = 0x0101010101010101 // Multiplying by this repeats a byte eight times.
	allMarks = 0x80 * eachByte
)

// marksOfNonZero marks the bytes that are not 0. No byte may be above 0x7f.
func marksOfNonZero(word uint64) uint64 { return (word + 0x7f*eachByte) & allMarks }

// marksOfDigits marks the bytes from '1' to '9'. No byte may be above 0x7f.
func marksOfDigits(word uint64) uint64 {
	fromOne := word + (0x80-'1')*eachByte
	aboveNine := word + (0x7f-'9')*eachByte
	return fromOne &^ aboveNine & allMarks
}

// lowBitsAt keeps the low four bits of each marked byte. For a digit, those are its value.
func lowBitsAt(word, marks uint64) uint64 { return word & (marks >> 7 * 0xf) }

// A denseTable is what decoding eight bytes at once looks up.
type denseTable struct {
	dead, alive uint64 // the two tags, repeated in each byte
	// pairs has the cells of two runs in succession. Its index has five bits for
	// each run: the length, and above that a bit that is set if the run is alive.
	pairs [1 << 10]uint16
}

func (t *denseTable) fill(dead, alive byte) {
	t.dead = uint64(dead) * eachByte
	t.alive = uint64(alive) * eachByte
	cellsOf := func(run int) uint16 {
		if run&0x10 == 0 {
			return 0
		}
		return 1<<(run&0xf) - 1
	}
	for i := range t.pairs {
		first, second := i&0x1f, i>>5
		t.pairs[i] = cellsOf(first) | cellsOf(second)<<(first&0xf)
	}
}

// decode takes eight bytes at a time, up to the first eight that have anything else in them.
func (t *denseTable) decode(text []byte, room *[bytesAtOnce]collect.Piece, p progress) (int, progress) {
	taken := 0
	for ; taken+8 <= len(text) && p.count <= 9; taken += 8 {
		eight := binary.LittleEndian.Uint64(text[taken:])
		alive := allMarks &^ marksOfNonZero(eight^t.alive)
		dead := allMarks &^ marksOfNonZero(eight^t.dead)
		tags := alive | dead
		digits := marksOfDigits(eight)

		// Each digit moves on to the byte after it. The first byte gets the count so far.
		values := lowBitsAt(eight, digits)
		counts := values<<8 | p.count
		counted := marksOfNonZero(counts)

		otherBytes := (^(tags | digits) | eight) & allMarks
		secondDigits := digits & counted
		if otherBytes|secondDigits != 0 {
			break
		}

		// A tag's run is as long as its count, or 1 if it has none. A digit has a run of 0.
		lengths := lowBitsAt(counts, tags) | (tags&^counted)>>7
		ends := lengths * eachByte // Each byte now has the sum of the lengths up to it.

		// Each two bytes become one index into the table of pairs.
		runs := lengths | alive>>3
		pairs := runs&0x001f001f001f001f | runs>>3&0x03e003e003e003e0
		cells := uint64(t.pairs[pairs&0x3ff])
		cells |= uint64(t.pairs[pairs>>16&0x3ff]) << (ends >> 8 & 63)
		cells |= uint64(t.pairs[pairs>>32&0x3ff]) << (ends >> 24 & 63)
		cells |= uint64(t.pairs[pairs>>48&0x3ff]) << (ends >> 40 & 63)

		// A piece starts at a live cell. If there is none, the next piece overwrites this one.
		leadingDead := bits.TrailingZeros64(cells) & 63
		room[p.pieces%bytesAtOnce] = collect.Piece{Start: p.at + collect.Cursor(leadingDead), Cells: cells >> leadingDead}
		if cells != 0 {
			p.pieces++
		}
		p.at += collect.Cursor(ends >> 56)
		p.count = values >> 56
	}
	return taken, p
}
