package format

import (
	"bytes"

	"life/engine"
	"life/internal/scan"
)

// The grid format is a header, rows of "x" and "o", and a line that ends the frame.
// It is read in read_drawing.go.

// gridOpenings are the headers on the plane, and on a finite grid.
var gridOpenings = []string{
	"# gen=% rule=% x=% y=% pop=%",
	"# gen=% rule=% pop=%",
}

// isFullGridHeader also accepts a header that someone has edited.
func isFullGridHeader(line []byte) bool {
	return scan.HasPrefix(line, "# gen=") && bytes.Contains(line, []byte(" pop="))
}

func writeGrid(w *Writer, f engine.Frame) error {
	box := f.Extent()
	w.printNumber("# gen=", f.Generation)
	w.print(" rule=")
	w.print(f.Rule.String())
	if !f.Rule.Grid().Finite() {
		w.printNumber(" x=", box.Min.X)
		w.printNumber(" y=", box.Min.Y)
	}
	w.printPopulation(" pop=", f.Cells)
	w.out = appendProvenance(w.out, f)
	w.print("\n")
	w.writeRemarks(f)
	w.writeTable(f)
	w.writeRows(f.Cells, box, 'x', 'o')
	w.print(frameSeparator + "\n")
	return nil
}
