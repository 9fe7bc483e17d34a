package format

import (
	"math"

	"life/engine"
)

// A matrix is rows of 0 and 1 with blanks between. It is read as a drawing, or as
// JSON if it is in brackets.

func readMatrix(d *draft) error {
	if d.signed == JSON {
		return readJSON(d)
	}
	return readDrawing(d)
}

func writeMatrix(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeDigits(f.Cells, atLeastOneCell(f.Extent()), math.MaxInt)
	return nil
}
