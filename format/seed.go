package format

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/scan"
	"life/internal/spelling"
)

// A .seed file lists cells in version 1, and shapes in version 2. It gives rows, then
// columns, and its row 0 is the bottom one. So the cell (row, col) is the point (col, -1-row).

func isSeedVersion(line []byte) bool {
	s := scan.Scanner{Text: line}
	return s.Take("#") && s.Take("version") && s.Take("=")
}

// startsSeed recognizes a .seed file whose first line is missing, or lacks its "#".
func startsSeed(line []byte) bool {
	s := scan.Scanner{Text: line}
	return s.Take("version") || s.Take("(o)") || s.Take("(x)")
}

// guessSeed accepts a .seed file that lacks its first line, so that its reader can say so.
func guessSeed(d *draft, p preview) bool {
	if p.marksDrawing() || p.drawn {
		return false
	}
	return d.startsWith(startsSeed) || d.named == Seed && d.atList()
}

type seedReader struct {
	*draft
	list    pairList // of version 1
	version int      // or 0 until it is known
}

func readSeed(d *draft) error {
	r := seedReader{draft: d}
	r.list = pairList{frame: d, scanPair: scanRowAndColumn, add: r.addListed}
	if d.options.From == Seed1 {
		r.version = 1
	}
	if err := d.eachLine(r.readLine); err != nil {
		return err
	}
	r.list.finish()
	d.Format = Seed
	if r.version == 1 {
		d.Format = Seed1
	}
	d.Cells = d.collected.Set()
	return nil
}

func (r *seedReader) readLine(s *scan.Scanner) error {
	switch {
	case isSeedVersion(s.Text):
		r.version = scanSeedVersion(s)
	case syntax.IsHeader(s.Text):
		r.warn(r.in.ErrorAt(0, "skipping this header, since a .seed file holds only cells"))
		return nil
	case s.Take("#"):
		return r.addComment(s.Rest())
	case r.version == 0 && r.options.From == Seed && s.Peek() == '(' && startsSeed(s.Text):
		r.version = 2
		return r.readLine(s)
	case r.version == 0:
		return r.in.ErrorAt(s.At, "invalid header: a .seed file must start with its version").
			WithHint(`the first line is "#version=1.0" for a list of cells, or "#version=2.0" for shapes`)
	case r.version == 1 && r.list.skipCount(s):
		return nil
	case r.version == 1:
		return r.list.readLine(s)
	default:
		r.paint(s, r.scanShape(s))
	}
	return s.End()
}

func (r *seedReader) addListed(s *scan.Scanner, p pair) {
	r.paint(s, seedShape{box: seedCell(p), state: cells.Alive})
}

func scanSeedVersion(s *scan.Scanner) int {
	s.Need("#")
	s.Need("version")
	s.Need("=")
	start := s.At
	switch version := string(syntax.ScanValue(s)); version {
	case "1", "1.0":
		return 1
	case "2", "2.0":
		return 2
	default:
		s.Fail(start, "version %.20q of .seed is not supported; the versions are 1.0 and 2.0", version)
		return 0
	}
}

func scanRowAndColumn(s *scan.Scanner) pair {
	skipPunctuation(s)
	row := scanListed(s, "a row", 0)
	col := scanListed(s, "a column", 0)
	return pair{row, col}
}

// seedCell returns the box of the one cell at a row and a column.
func seedCell(p pair) cells.Rect { return cells.Box(p.right, -1-p.left, 1, 1) }

// A seedShape is a box, or the ellipse that fills it.
type seedShape struct {
	box       cells.Rect
	isEllipse bool
	state     cells.State
}

// scanShape reads a line such as "(o) rectangle: 0, 0, 4, 9".
func (r *seedReader) scanShape(s *scan.Scanner) (shape seedShape) {
	switch {
	case !s.Take("("):
		s.Expected(`"(o)" or "(x)"`)
	case s.Take("o"):
		shape.state = cells.Alive
	case s.Take("x"):
		shape.state = cells.Dead
	default:
		s.Expected(`"o" for alive or "x" for dead`)
	}
	s.Need(")")

	name := r.scanShapeName(s)
	s.Take(":")
	shape.isEllipse = name == "ellipse"
	shape.box = seedCell(scanRowAndColumn(s))
	if name != "cell" {
		shape.box = shape.box.Union(seedCell(scanRowAndColumn(s)))
	}
	return shape
}

// scanShapeName reads the name of a shape, and returns it in lower case.
func (r *seedReader) scanShapeName(s *scan.Scanner) string {
	names := []string{"cell", "rectangle", "ellipse"}
	rest := s.Rest()
	length := 0
	for length < len(rest) && syntax.IsLetter(rest[length]) {
		length++
	}
	word := strings.ToLower(string(rest[:length]))
	if slices.Contains(names, word) {
		s.At += length
		return word
	}

	const expected = `"cell", "rectangle" or "ellipse"`
	const longestSlip = 20
	if word == "" || length > longestSlip {
		s.Expected(expected)
		return ""
	}
	problem := r.in.ErrorAt(s.At, "expected %s, not %q", expected, word)
	if meant := spelling.Closest(word, names); meant != "" {
		problem.Hint = fmt.Sprintf("did you mean %q?", meant)
	}
	s.FailWith(problem)
	return ""
}

// paint adds a shape to the frame, unless its line had a fault.
func (r *seedReader) paint(s *scan.Scanner, shape seedShape) {
	if s.Err != nil {
		return
	}
	const bytesPerRow = 40 // besides a bit for each cell
	box := shape.box
	if box.Exceeds(limit.Cells) || !r.collected.HasRoom(box.Rows()*(bytesPerRow+box.Cols()/8)) {
		s.FailWith(r.collected.TooLarge(0))
		return
	}
	r.Drawn = r.Drawn.Union(box)
	for y := range box.Rows() {
		var inset int64
		if shape.isEllipse {
			inset = ellipseInset(box.Cols(), box.Rows(), y)
		}
		start := box.Min.Add(cells.Point{X: inset, Y: y})
		r.collected.AddRun(cells.Run{Start: start, Len: box.Cols() - 2*inset, State: shape.state})
	}
}

// ellipseInset returns how many cells row y of a w×h ellipse leaves out on
// each side. The limit on w×h keeps the products within 64 bits.
func ellipseInset(w, h, y int64) int64 {
	// dx and dy are twice a cell's distances from the middle, which keeps them whole.
	// The cell is inside if dx²h² ≤ w²(h² - dy²).
	dy := 2*y + 1 - h
	mostSquared := w * w * (h*h - dy*dy) / (h * h)
	dx := int64(math.Sqrt(float64(mostSquared)))
	for dx*dx > mostSquared {
		dx--
	}
	return (w - dx) / 2
}

func writeSeed(w *Writer, f engine.Frame) error {
	w.print("#version=2.0\n")
	writeSeedCells(w, f, "(o) cell: ", ", ")
	return nil
}

func writeSeed1(w *Writer, f engine.Frame) error {
	w.print("#version=1.0\n")
	writeSeedCells(w, f, "", " ")
	return nil
}

// writeSeedCells lists the cells from the bottom row up. It shifts the pattern by the
// least that leaves no coordinate negative.
func writeSeedCells(w *Writer, f engine.Frame, beforeRow, beforeCol string) {
	box := f.Cells.Bounds()
	left := min(box.Min.X, 0)
	bottom := max(box.Max.Y, 0, f.Rule.Grid().Rows) - 1
	runs := slices.Collect(f.Cells.Runs(box))
	for len(runs) > 0 {
		lastRow := len(runs) - 1 // the index of its first run
		for lastRow > 0 && runs[lastRow-1].Start.Y == runs[lastRow].Start.Y {
			lastRow--
		}
		for _, run := range runs[lastRow:] {
			for i := int64(0); i < run.Len && w.more(); i++ {
				w.printNumber(beforeRow, bottom-run.Start.Y)
				w.printNumber(beforeCol, run.Start.X+i-left)
				w.print("\n")
			}
		}
		runs = runs[:lastRow]
	}
}
