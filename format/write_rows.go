package format

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"life/engine/cells"
	"life/format/internal/syntax"
)

// This file writes the rows of the formats that have a character a cell.

// separateFrames writes the separator before every frame but the first.
func (w *Writer) separateFrames() {
	if w.frames > 0 {
		w.print(frameSeparator + "\n")
	}
}

// atLeastOneCell gives an empty frame one dead cell to draw, so that it can be read back.
func atLeastOneCell(box cells.Rect) cells.Rect {
	if box.Empty() {
		return cells.Box(0, 0, 1, 1)
	}
	return box
}

func (w *Writer) writeRows(set cells.Set, box cells.Rect, alive, dead byte) {
	cols := int(box.Cols())
	eights := w.eightsOf(alive, dead)
	w.eachRow(set, box, func(row cells.Span) {
		if len(row.Planes) == 1 {
			w.out = eights.appendRow(w.out, row.Planes[0], cols)
		} else {
			w.out = appendStates(w.out, row, cols)
		}
		w.out = append(w.out, '\n')
	})
}

// writeDigits writes each row as digits and blanks, with at most so many digits a line.
func (w *Writer) writeDigits(set cells.Set, box cells.Rect, perLine int) {
	var digits []byte
	w.eachRow(set, box, func(row cells.Span) {
		digits = w.eightsOf('1', '0').appendRow(digits[:0], row.Planes[0], int(box.Cols()))
		for line := range slices.Chunk(digits, perLine) {
			for _, digit := range line {
				w.out = append(w.out, digit, ' ')
			}
			w.out[len(w.out)-1] = '\n'
		}
	})
}

// eachRow calls write with every row of box, dead ones included.
func (w *Writer) eachRow(set cells.Set, box cells.Rect, write func(row cells.Span)) {
	words := (box.Cols() + 63) / 64
	row := cells.Span{Planes: make([][]uint64, set.Planes())}
	for p := range row.Planes {
		row.Planes[p] = make([]uint64, words, words+1)
	}
	y := box.Min.Y
	finishRowsAbove := func(end int64) {
		for ; y < end && w.more(); y++ {
			write(row)
			for _, plane := range row.Planes {
				clear(plane)
			}
		}
	}
	if set.Planes() == 1 {
		line := row.Planes[0][:words+1] // with a spare word at the end
		for batch := range set.Clip(box).Words() {
			for _, word := range batch {
				if word.Start.Y > y {
					finishRowsAbove(word.Start.Y)
				}
				// A word of the set straddles two words of the line. It may start left of
				// the box or end right of it, but those parts are dead and change nothing.
				x := word.Start.X - box.Min.X
				first := x >> 6
				shift := x & 63
				line[max(first, 0)] |= word.Cells << shift
				line[first+1] |= word.Cells >> 1 >> (63 - shift)
			}
		}
	} else {
		for span := range set.Spans(box) {
			finishRowsAbove(span.Start.Y)
			for p, plane := range row.Planes {
				span.Paint(plane, box.Min.X, p)
			}
		}
	}
	finishRowsAbove(box.Max.Y)
}

// eights has the text of any eight cells, indexed by their bits.
type eights struct {
	alive, dead byte
	text        [256]uint64
}

func (w *Writer) eightsOf(alive, dead byte) *eights {
	if w.eights == nil || w.eights.alive != alive || w.eights.dead != dead {
		e := &eights{alive: alive, dead: dead}
		const inEveryByte = 0x0101010101010101
		symbols := [2]byte{dead, alive}
		e.text[0] = uint64(dead) * inEveryByte
		for n := 1; n < len(e.text); n++ {
			// The text for n is its first cell, and then the text for its other cells.
			e.text[n] = uint64(symbols[n&1]) | e.text[n>>1]<<8
		}
		w.eights = e
	}
	return w.eights
}

// appendRow appends the first n cells of words.
func (e *eights) appendRow(out []byte, words []uint64, n int) []byte {
	start := len(out)
	out = slices.Grow(out, 64*len(words))[:start+64*len(words)]
	for j, word := range words {
		text := (*[64]byte)(out[start+64*j:])
		eight := func(at int) { binary.LittleEndian.PutUint64(text[at:at+8], e.text[byte(word>>at)]) }
		// These calls are quicker than a loop, which Go does not unroll.
		eight(0)
		eight(8)
		eight(16)
		eight(24)
		eight(32)
		eight(40)
		eight(48)
		eight(56)
	}
	return out[:start+n]
}

// appendStates appends the first n cells of a row that has states above 1.
func appendStates(out []byte, row cells.Span, n int) []byte {
	for i := range n {
		if state := row.State(i); state <= cells.Alive {
			out = append(out, "ox"[state])
		} else {
			out = utf8.AppendRune(out, syntax.DecayCharacter(state))
		}
	}
	return out
}
