package format

import (
	"strconv"

	"life/engine"
)

const csvHeader = "generation,population,x,y,cols,rows"

func writeCSV(w *Writer, f engine.Frame) error {
	if w.frames == 0 {
		w.printf("%s\n", csvHeader)
	}
	box := f.Cells.Bounds()
	w.out = append(strconv.AppendInt(w.out, f.Generation, 10), ',')
	w.population(f.Cells)
	w.pair(",", box.Min.X, ",", box.Min.Y, ",")
	w.pair("", box.Cols(), ",", box.Rows(), "\n")
	return nil
}
