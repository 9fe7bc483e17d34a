package format

import (
	"math"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// A .seed file gives rows, then columns, and its row 0 is the bottom one. So the
// cell (row, col) is the point (col, -1-row).

func readSeed(r *reader) error {
	version := 0
	if r.options.From == Seed1 {
		version = 1
	}
	err := r.eachLine(func(f *scan.Scanner) error {
		switch {
		case signature(f.Text) == Seed:
			version = r.readSeedVersion(f)
		case isHeader(f.Text):
			r.warn(r.errorAt(0, "skipping this header, since a .seed file holds only cells"))
			return nil
		case f.Take("#"):
			return r.addComment(trimStart(f.Text[f.At:]))
		case version == 0:
			return r.errorAt(f.At, "invalid header: a .seed file must start with its version").
				hint(`the first line is "#version=1.0" for a list of cells, or "#version=2.0" for shapes`)
		case version == 1 && r.skipsCount(f):
			return nil
		case version == 1:
			corner := seedCell(f)
			skipPunctuation(f)
			r.paintShape(f, cells.Box(corner.X, corner.Y, 1, 1), false, cells.Alive)
		default:
			r.readShape(f)
		}
		return f.End()
	})
	if err != nil {
		return err
	}
	r.Format = Seed
	if version == 1 {
		r.Format = Seed1
	}
	r.Cells = r.builder.Set()
	return nil
}

func (r *reader) readSeedVersion(f *scan.Scanner) int {
	f.Need("#")
	f.Need("version")
	f.Need("=")
	start := f.At
	version := string(scanValue(f))
	if version != "1" && version != "1.0" && version != "2" && version != "2.0" {
		f.Fail(start, "version %.20q of .seed is not supported; the versions are 1.0 and 2.0", version)
		return 0
	}
	return int(version[0] - '0')
}

func seedCell(f *scan.Scanner) cells.Point {
	skipPunctuation(f)
	row := f.Number("a row", 0, cells.MaxCoordinate-1)
	skipPunctuation(f)
	return cells.Point{X: f.Number("a column", 0, cells.MaxCoordinate-1), Y: -1 - row}
}

func (r *reader) readShape(f *scan.Scanner) {
	state := cells.Alive
	switch {
	case !f.Take("("):
		f.Expected(`"(o)" or "(x)"`)
	case f.Take("x"):
		state = cells.Dead
	case !f.Take("o"):
		f.Expected(`"o" for alive or "x" for dead`)
	}
	f.Need(")")
	isCell := f.Take("cell")
	isEllipse := !isCell && f.Take("ellipse")
	if !isCell && !isEllipse && !f.Take("rectangle") {
		f.Expected(`"cell", "rectangle" or "ellipse"`)
	}
	f.Take(":")
	corner := seedCell(f)
	box := cells.Box(corner.X, corner.Y, 1, 1)
	if !isCell {
		corner = seedCell(f)
		box = box.Union(cells.Box(corner.X, corner.Y, 1, 1))
	}
	r.paintShape(f, box, isEllipse, state)
}

func (r *reader) paintShape(f *scan.Scanner, box cells.Rect, isEllipse bool, state cells.State) {
	if f.Err != nil {
		return
	}
	const bytesPerRow = 40
	if box.Exceeds(maxCells) || !r.hasRoom(box.Rows()*(bytesPerRow+box.Cols()/8)) {
		f.Err = r.tooLarge(0)
		return
	}
	r.Drawn = r.Drawn.Union(box)
	for y := range box.Rows() {
		var inset int64
		if isEllipse {
			inset = ellipseInset(box.Cols(), box.Rows(), y)
		}
		r.builder.AddRun(cells.Run{Start: box.Min.Add(cells.Point{X: inset, Y: y}), Len: box.Cols() - 2*inset, State: state})
	}
}

// ellipseInset returns how many cells row y of a w×h ellipse leaves out on
// each side. The limit on w×h keeps the products within 64 bits.
func ellipseInset(w, h, y int64) int64 {
	// Twice a cell's distance from the middle, dx, must satisfy dx²h² ≤ w²(h² - dy²).
	dy := 2*y + 1 - h
	most := w * w * (h*h - dy*dy) / (h * h)
	dx := int64(math.Sqrt(float64(most)))
	for dx*dx > most {
		dx--
	}
	return (w - dx) / 2
}

func writeSeed(w *Writer, f engine.Frame) error {
	w.printf("#version=2.0\n")
	return w.writeSeedCells(f, "(o) cell: ", ", ")
}

func writeSeed1(w *Writer, f engine.Frame) error {
	w.printf("#version=1.0\n")
	return w.writeSeedCells(f, "", " ")
}

// writeSeedCells shifts the pattern by the least that leaves nothing negative.
func (w *Writer) writeSeedCells(f engine.Frame, before, between string) error {
	box := f.Cells.Bounds()
	left, floor := min(box.Min.X, 0), max(box.Max.Y, 0, f.Rule.Grid().Rows)
	runs := slices.Collect(f.Cells.Runs(box))
	for end := len(runs); end > 0; {
		start := end - 1
		for start > 0 && runs[start-1].Start.Y == runs[end-1].Start.Y {
			start--
		}
		for _, run := range runs[start:end] {
			for i := int64(0); i < run.Len && w.more(); i++ {
				w.pair(before, floor-1-run.Start.Y, between, run.Start.X+i-left, "\n")
			}
		}
		end = start
	}
	return nil
}
