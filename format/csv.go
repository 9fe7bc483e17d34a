package format

import "life/engine"

// The csv format has a line of figures for each frame.

const csvHeader = "generation,population,x,y,cols,rows"

func writeCSV(w *Writer, f engine.Frame) error {
	if w.frames == 0 {
		w.print(csvHeader + "\n")
	}
	w.printNumber("", f.Generation)
	box := f.Cells.Bounds()
	if f.Summary != nil {
		box = f.Summary.Bounds
		w.printNumber(",", f.Summary.Population)
	} else {
		w.printPopulation(",", f.Cells)
	}
	w.printNumber(",", box.Min.X)
	w.printNumber(",", box.Min.Y)
	w.printNumber(",", box.Cols())
	w.printNumber(",", box.Rows())
	w.print("\n")
	return nil
}
