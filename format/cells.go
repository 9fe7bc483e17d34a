package format

import "life/engine"

// The cells format is rows of "O" and "." under "!" comments. It is read in read_drawing.go.

func writeCells(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeLabelled("!", f)
	w.writeRows(f.Cells, atLeastOneCell(f.Extent()), 'O', '.')
	return nil
}
