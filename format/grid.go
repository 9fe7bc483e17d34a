package format

import (
	"encoding/binary"
	"slices"
	"strconv"
	"unicode/utf8"

	"life/engine"
	"life/engine/cells"
)

// This file writes the formats that drawing.go reads.

// decayBase plus a state from 10 up is its character: a Latin letter, Ċ to ǿ.
const decayBase = 0x100

func decayCharacter(state cells.State) rune {
	if state <= 9 {
		return '0' + rune(state)
	}
	return decayBase + rune(state)
}

// decayState is the inverse of decayCharacter. It returns Dead for any other character.
func decayState(c rune) cells.State {
	switch {
	case '2' <= c && c <= '9':
		return cells.State(c - '0')
	case decayBase+10 <= c && c <= decayBase+255:
		return cells.State(c - decayBase)
	}
	return cells.Dead
}

func writeGrid(w *Writer, f engine.Frame) error {
	box := f.Extent()
	w.out = strconv.AppendInt(append(w.out, "# gen="...), f.Generation, 10)
	w.out = append(append(w.out, " rule="...), f.Rule.String()...)
	if !f.Rule.Grid().Finite() {
		w.pair(" x=", box.Min.X, " y=", box.Min.Y, "")
	}
	w.out = f.Cells.Population().Append(append(w.out, " pop="...), 10)
	w.out = append(appendProvenance(w.out, f), '\n')
	w.writeRemarks(f)
	w.writeRows(f.Cells, box, 'x', 'o')
	w.out = append(w.out, endOfFrame+"\n"...)
	return nil
}

func writeXO(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeRows(f.Cells, atLeastOneCell(f.Extent()), 'x', 'o')
	return nil
}

func writeCells(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeLabelled("!", f)
	w.writeRows(f.Cells, atLeastOneCell(f.Extent()), 'O', '.')
	return nil
}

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
	words := (cols + 63) / 64
	row := cells.Span{Planes: make([][]uint64, set.Planes())}
	for p := range row.Planes {
		row.Planes[p] = make([]uint64, words)
	}
	y := box.Min.Y
	finishRowsAbove := func(end int64) {
		for ; y < end && w.more(); y++ {
			if len(row.Planes) == 1 {
				w.out = appendBits(w.out, row.Planes[0], cols, alive, dead)
			} else {
				w.out = appendStates(w.out, row, cols)
			}
			w.out = append(w.out, '\n')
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
