package format

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"life/engine/cells"
)

// This file writes the rows of the formats that have a character a cell.

func (w *Writer) separateFrames() {
	if w.frames > 0 {
		w.out = append(w.out, endOfFrame+"\n"...)
	}
}

func atLeastOneCell(box cells.Rect) cells.Rect {
	if box.Empty() {
		return cells.Box(0, 0, 1, 1)
	}
	return box
}

func (w *Writer) writeRows(set cells.Set, box cells.Rect, alive, dead byte) {
	cols := int(box.Cols())
	w.eachRow(set, box, func(row cells.Span) {
		if len(row.Planes) == 1 {
			w.out = appendBits(w.out, row.Planes[0], cols, alive, dead)
		} else {
			w.out = appendStates(w.out, row, cols)
		}
		w.out = append(w.out, '\n')
	})
}

// eachRow calls write with every row of box, dead ones included.
func (w *Writer) eachRow(set cells.Set, box cells.Rect, write func(row cells.Span)) {
	words := (box.Cols() + 63) / 64
	row := cells.Span{Planes: make([][]uint64, set.Planes())}
	for p := range row.Planes {
		row.Planes[p] = make([]uint64, words)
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
	for span := range set.Spans(box) {
		finishRowsAbove(span.Start.Y)
		for p, plane := range row.Planes {
			span.Paint(plane, box.Min.X, p)
		}
	}
	finishRowsAbove(box.Max.Y)
}

// spreadBits moves bit i of its index to byte i.
var spreadBits = func() (spread [256]uint64) {
	for n := 1; n < len(spread); n++ {
		spread[n] = spread[n>>1]<<8 | uint64(n&1)
	}
	return spread
}()

func appendBits(out []byte, words []uint64, n int, alive, dead byte) []byte {
	start := len(out)
	out = slices.Grow(out, 64*len(words))[:start+64*len(words)]
	allDead, difference := uint64(dead)*0x0101010101010101, uint64(alive^dead)
	for j, word := range words {
		text := (*[64]byte)(out[start+64*j:])
		for i := 0; i <= 56; i += 8 {
			binary.LittleEndian.PutUint64(text[i:i+8], allDead^spreadBits[byte(word)]*difference)
			word >>= 8
		}
	}
	return out[:start+n]
}

func appendStates(out []byte, row cells.Span, n int) []byte {
	for i := range n {
		if state := row.State(i); state <= cells.Alive {
			out = append(out, "ox"[state])
		} else {
			out = utf8.AppendRune(out, decayCharacter(state))
		}
	}
	return out
}
