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
	w.out = append(strconv.AppendInt(w.out, f.Generation, 10), ',')
	box := f.Cells.Bounds()
	if f.Summary != nil {
		box = f.Summary.Bounds
		w.out = strconv.AppendInt(w.out, f.Summary.Population, 10)
	} else {
		w.population(f.Cells)
	}
	w.pair(",", box.Min.X, ",", box.Min.Y, ",")
	w.pair("", box.Cols(), ",", box.Rows(), "\n")
	return nil
}
