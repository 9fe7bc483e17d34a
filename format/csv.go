package format

import "life/engine"

const csvHeader = "generation,population,x,y,cols,rows"

func writeCSV(w *Writer, f engine.Frame) error {
	if w.frames == 0 {
		w.printf("%s\n", csvHeader)
	}
	box := f.Cells.Bounds()
	w.printf("%d,%s,%d,%d,%d,%d\n", f.Generation, f.Cells.Population(), box.Min.X, box.Min.Y, box.Cols(), box.Rows())
	return nil
}
