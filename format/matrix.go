package format

import (
	"math"
	"slices"

	"life/engine"
	"life/engine/cells"
)

// A matrix is rows of 0 and 1 with blanks between. It is read in read_table.go.

func writeMatrix(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeDigits(f.Cells, atLeastOneCell(f.Extent()), math.MaxInt)
	return nil
}

func readMatrix(r *reader) error {
	if r.signed == JSON {
		return readJSON(r)
	}
	return readDrawing(r)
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
