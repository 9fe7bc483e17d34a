package format

import "life/engine"

// The xo format is bare rows of "x" and "o". It is read in read_drawing.go.

func writeXO(w *Writer, f engine.Frame) error {
	w.separateFrames()
	w.writeRows(f.Cells, atLeastOneCell(f.Extent()), 'x', 'o')
	return nil
}
