package format

import (
	"life/engine"
	"life/engine/cells"
	"life/format/internal/typed"
	"life/internal/scan"
)

// Life 1.06 lists cells, one a line. Its remarks are those of Life 1.05. A list under
// a heading such as "x,y", as a spreadsheet saves it, is read as Life 1.06 too.

func isLife106Header(line []byte) bool {
	s := scan.Scanner{Text: line}
	return takeLifeHeader(&s) && s.Take("06")
}

// guessLife106 accepts a list under a heading, and a bare list in a file named .lif or .life.
func guessLife106(d *draft, p preview) bool {
	if p.drawn {
		return false
	}
	if d.startsWith(typed.IsHeading) {
		return true
	}
	return d.named == Life106 && !p.marksDrawing() && d.startsWith(typed.IsPair) && d.atList()
}

type life106Reader struct {
	*draft
	list   pairList
	begun  bool // the place for a heading has been passed
	yFirst bool
}

func readLife106(d *draft) error {
	r := life106Reader{draft: d}
	r.list = pairList{frame: d, scanPair: scanXY, add: r.add}
	if err := d.eachLine(r.readLine); err != nil {
		return err
	}
	r.list.finish()
	d.placeAt(d.collected.Set(), gollyOrigin(d.Rule.Grid()))
	return nil
}

func (r *life106Reader) readLine(s *scan.Scanner) error {
	if s.Peek() == '#' {
		if isBlockPosition(s.Rest()) {
			return r.in.ErrorAt(s.At, `Life 1.06 has no "#P" lines`).WithHint("add these two numbers to each cell below, and remove the line")
		}
		return readLifeRemark(r.draft, s)
	}
	if r.list.skipCount(s) {
		return nil
	}
	if !r.begun {
		r.begun = true
		if heading, ok := typed.ParseHeading(s.Rest()); ok {
			return r.obey(heading)
		}
	}
	return r.list.readLine(s)
}

func scanXY(s *scan.Scanner) pair {
	x := scanListed(s, "an x coordinate", -cells.MaxCoordinate)
	y := scanListed(s, "a y coordinate", -cells.MaxCoordinate)
	return pair{x, y}
}

func (r *life106Reader) add(_ *scan.Scanner, p pair) {
	cell := cells.Point{X: p.left, Y: p.right}
	if r.yFirst {
		cell = cells.Point{X: p.right, Y: p.left}
	}
	r.collected.Add(cell, cells.Alive)
}

func (r *life106Reader) obey(heading typed.Heading) error {
	if heading.MoreColumns {
		return r.in.ErrorAt(0, "a list of coordinates must have two columns").
			WithHint("keep only the live cells, and only their two coordinates")
	}
	r.yFirst = heading.YFirst
	return nil
}

func writeLife106(w *Writer, f engine.Frame) error {
	w.print("#Life 1.06\n")
	for p := range f.Cells.All() {
		w.printNumber("", p.X)
		w.printNumber(" ", p.Y)
		w.print("\n")
		if !w.more() {
			break
		}
	}
	return nil
}
