package format

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"life/engine/cells"
)

// What comes next in RLE is as random as the cells, so a branch on it would be
// mispredicted half the time. The usual items are therefore decoded by arithmetic
// alone: bytes into live runs, and those into words.

// A cursor is a row in its upper 32 bits, and a column in the lower.
type cursor = uint64

const (
	nextRow    cursor = 1 << 32
	shortText         = 256     // bytes at a time
	shortCount        = 1 << 22 // so that those move a cursor by less than 2^31
)

func pointAt(at cursor) cells.Point {
	return cells.Point{X: int64(at % nextRow), Y: int64(at / nextRow)}
}

// A byteKind says what a byte does to the count and the cursor.
type byteKind struct {
	// It is decoded only if the count before it is at least least, and below least+span.
	least, span  uint64
	ten, digit   uint64 // the count becomes count×ten + digit
	alive        uint
	move, retain cursor // for each of the count; and the bits that stay
	_            uint64 // makes the size a power of two
}

type byteKinds struct {
	of   [256]byteKind
	runs [64]uint64 // the cells of a run of each length
}

func newByteKinds(dead, alive byte) *byteKinds {
	var kinds byteKinds
	for n := range kinds.runs {
		kinds.runs[n] = 1<<n - 1
	}
	for digit := range uint64(10) {
		kinds.of['0'+digit] = byteKind{span: shortCount / 10, ten: 10, digit: digit, retain: ^cursor(0)}
	}
	kinds.of['0'].least = 1
	kinds.of[dead] = byteKind{span: 2 * shortCount, move: 1, retain: ^cursor(0)}
	kinds.of[alive] = byteKind{span: 64, move: 1, alive: 1, retain: ^cursor(0)}
	kinds.of['$'] = byteKind{span: 2 * shortCount, move: nextRow, retain: ^(nextRow - 1)}
	return &kinds
}

var (
	twoStateKinds  = sync.OnceValue(func() *byteKinds { return newByteKinds('b', 'o') })
	manyStateKinds = sync.OnceValue(func() *byteKinds { return newByteKinds('.', 'A') })
)

// short decodes what it can of the start of text, and returns how many bytes that took.
func (d *runReader) short(text []byte) int {
	if d.prefix != 0 || d.count >= shortCount || max(d.at.X, d.at.Y) >= 1<<31 {
		return 0
	}
	text = text[:min(len(text), shortText)]
	room := d.pending.room()
	i, n := d.dense(text, room)
	at := cursor(d.at.Y)*nextRow + cursor(d.at.X)
	taken, n, at, count := d.kinds.sparse(text[i:], room, n, at, d.count)
	d.at, d.count, d.pending = pointAt(at), count, d.pending[:len(d.pending)+int(n)]
	return i + taken
}

// sparse takes a byte at a time, and puts pieces after the n that room has. It
// returns how many bytes it took, and the last three arguments as they are then.
func (kinds *byteKinds) sparse(text []byte, room *[shortText]piece, n uint, at cursor, count uint64) (int, uint, cursor, uint64) {
	_, _ = kinds.of[0], room[0] // checked once
	for i, c := range text {
		k := &kinds.of[c]
		if count-k.least >= k.span {
			return i, n, at, count
		}
		times := count + (count-1)>>63 // at least 1
		room[n%shortText] = piece{at, kinds.runs[times%64]}
		n, at, count = n+k.alive, (at+times*k.move)&k.retain, count*k.ten+k.digit
	}
	return len(text), n, at, count
}

// Factors that repeat a value in each byte of a word, and select the top bits.
const eachByte, topBits = 0x0101010101010101, 0x8080808080808080

// pairs holds the cells of two runs in succession. Its index has the length of
// each in four bits, under a bit that is set if the run is alive.
var pairs = func() (pairs [1 << 10]uint16) {
	run := func(code int) uint16 { return uint16(code >> 4 & 1 * (1<<(code&15) - 1)) }
	for i := range pairs {
		pairs[i] = run(i) | run(i>>5)<<(i&15)
	}
	return pairs
}()

// dense is like short, but takes eight bytes at once, while they are cells with
// counts of one digit. It also returns how many pieces it put in room.
func (d *runReader) dense(text []byte, room *[shortText]piece) (i int, n uint) {
	count := d.count
	at := cursor(d.at.Y)*nextRow + cursor(d.at.X)
	for ; i+8 <= len(text) && count <= 9; i += 8 {
		// Each mask has the top bit of the bytes of one kind.
		eight := binary.LittleEndian.Uint64(text[i:])
		alive := ^(eight ^ d.alive + 0x7f*eachByte) & topBits
		tags := ^(eight^d.dead+0x7f*eachByte)&topBits | alive
		digits := (eight + (0x80-'1')*eachByte) &^ (eight + (0x7f-'9')*eachByte) & topBits
		counts := eight&(digits>>7*15)<<8 | count
		counted := (counts + 0x7f*eachByte) & topBits
		if (^(tags|digits)|eight)&topBits|digits&counted != 0 {
			break
		}

		// A tag's byte gets its run's length, and then every byte their running total.
		lengths := counts&(tags>>7*15) | tags&^counted>>7
		ends, codes := lengths*eachByte, lengths|alive>>3
		codes = codes&0x001f001f001f001f | codes>>3&0x03e003e003e003e0
		run := uint64(pairs[codes&1023]) | uint64(pairs[codes>>16&1023])<<(ends>>8&63) |
			uint64(pairs[codes>>32&1023])<<(ends>>24&63) | uint64(pairs[codes>>48&1023])<<(ends>>40&63)
		skip := bits.TrailingZeros64(run) & 63
		room[n%shortText] = piece{at + cursor(skip), run >> skip}
		n, at, count = n+uint((run|-run)>>63), at+ends>>56, eight&(digits>>7*15)>>56
	}
	d.at.X, d.count = int64(at%nextRow), count
	return i, n
}
