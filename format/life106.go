package format

import (
	"bytes"
	"math"
	"strconv"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// Life 1.06 lists cells, one a line. Its remarks are those of Life 1.05. A list under
// a heading such as "x,y", as a spreadsheet saves it, is read as Life 1.06 too.

func isLife106Header(line []byte) bool {
	s := scan.Scanner{Text: line}
	return takeLifeHeader(&s) && s.Take("06")
}

type life106Reader struct {
	*draft
	begun  bool // the place for a heading has been passed
	yFirst bool
}

func readLife106(d *draft) error {
	r := life106Reader{draft: d}
	if err := d.eachLine(r.readLine); err != nil {
		return err
	}
	d.placeAt(d.collected.Set(), gollyOrigin(d.Rule.Grid()))
	return nil
}

func (r *life106Reader) readLine(s *scan.Scanner) error {
	if s.Peek() == '#' {
		if isBlockPosition(s.Rest()) {
			return r.in.ErrorAt(s.At, "Life 1.06 has no blocks to place").WithHint("add the offset to each cell")
		}
		return readLifeRemark(r.draft, s)
	}
	if skipCount(r.draft, s) {
		return nil
	}
	if !r.begun {
		r.begun = true
		if heading, ok := typed.ParseHeading(s.Rest()); ok {
			return r.obey(heading)
		}
	}

	skipPunctuation(s)
	if s.Done() {
		return nil // It is a spreadsheet's empty row.
	}
	x := scanListed(s, "an x coordinate")
	y := scanListed(s, "a y coordinate")
	if r.yFirst {
		x, y = y, x
	}
	r.collected.Add(cells.Point{X: x, Y: y}, cells.Alive)
	return s.End()
}

func (r *life106Reader) obey(heading typed.Heading) error {
	if heading.MoreColumns {
		return r.in.ErrorAt(0, "a list of coordinates must have two columns").
			WithHint("keep only the live cells, and only their two coordinates")
	}
	r.yFirst = heading.YFirst
	return nil
}

// skipCount passes over a first line with one number, in a list that has no signature.
// It reports whether the current line is one.
func skipCount(d *draft, s *scan.Scanner) bool {
	if d.signed != "" || d.in.Number() != d.firstLine || !syntax.ConsistsOf(s.Rest(), syntax.Digits) {
		return false
	}
	d.warn(d.in.ErrorAt(0, "skipping this number, as a count of the cells"))
	return true
}

// skipPunctuation passes what a spreadsheet or a program puts around numbers.
func skipPunctuation(s *scan.Scanner) {
	for s.At < len(s.Text) && isPunctuation[s.Text[s.At]] {
		s.At++
	}
}

var isPunctuation = func() (is [256]bool) {
	for _, c := range typed.Punctuation {
		is[c] = true
	}
	return is
}()

// scanListed reads a coordinate in a list, which a program may have written as
// "2.0" or "2.0e+00", and the punctuation after it.
func scanListed(s *scan.Scanner, name string) int64 {
	const exactFloats = 1 << 53 // From here on, a float skips whole numbers.
	start := s.At
	n := syntax.ScanCoordinate(s, name)
	if rest := s.Text[s.At:]; len(rest) > 0 && (rest[0] == '.' || syntax.Lower(rest[0]) == 'e') {
		s.At = len(s.Text) - len(bytes.TrimLeft(rest, syntax.Digits+".eE+-"))
		value, err := strconv.ParseFloat(string(syntax.TrimStart(s.Text[start:s.At])), 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) >= exactFloats {
			s.Fail(start, "%s must be a whole number", name)
		}
		n = int64(value)
	}
	skipPunctuation(s)
	return n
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
