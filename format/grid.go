package format

import (
	"strconv"

	"life/engine"
	"life/engine/cells"
)

// The grid format is a header, rows of "x" and "o", and a line that ends the frame.
// It is read in read_rows.go.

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
	w.out = append(w.out, " pop="...)
	w.population(f.Cells)
	w.out = append(appendProvenance(w.out, f), '\n')
	w.writeRemarks(f)
	w.writeTable(f, false)
	w.writeRows(f.Cells, box, 'x', 'o')
	w.out = append(w.out, endOfFrame+"\n"...)
	return nil
}
