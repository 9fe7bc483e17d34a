package format

import (
	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// Life 1.06 lists cells. Its remarks are those of Life 1.05.

func readLife106(r *reader) error {
	begun, yFirst := false, false
	err := r.eachLine(func(f *scan.Scanner) error {
		if f.Peek() == '#' {
			if isBlockPosition(f.Text[f.At:]) {
				return r.errorAt(f.At, "Life 1.06 has no blocks to place").hint("add the offset to each cell")
			}
			return r.readLifeRemark(f)
		}
		if r.skipsCount(f) {
			return nil
		}
		if !begun {
			begun = true
			if swapped, more, ok := parseHeading(f.Rest()); ok && more {
				return r.errorAt(0, "a list of coordinates must have two columns").hint("keep only the live cells, and only their two coordinates")
			} else if ok {
				yFirst = swapped
				return nil
			}
		}
		skipPunctuation(f)
		if f.Done() {
			return nil // a spreadsheet's empty row
		}
		p := cells.Point{X: scanListed(f, "an x coordinate"), Y: scanListed(f, "a y coordinate")}
		if yFirst {
			p.X, p.Y = p.Y, p.X
		}
		r.builder.Add(p, cells.Alive)
		return f.End()
	})
	if err == nil {
		r.placeAt(r.builder.Set(), cells.Point{}.Sub(gollyCorner(r.Rule.Grid())))
	}
	return err
}

func writeLife106(w *Writer, f engine.Frame) error {
	w.printf("#Life 1.06\n")
	for p := range f.Cells.All() {
		w.pair("", p.X, " ", p.Y, "\n")
		if !w.more() {
			break
		}
	}
	return nil
}
