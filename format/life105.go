package format

import (
	"cmp"
	"slices"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// Life 1.05 draws blocks of cells, each under a line "#P x y" that places it.

// takeLifeHeader consumes "#Life 1.", which may also be written "#version Life 1.".
func takeLifeHeader(s *scan.Scanner) bool {
	if !s.Take("#") {
		return false
	}
	s.Take("version")
	return s.Take("life") && s.Take("1.")
}

// isLife105Header also accepts unknown versions, so that the reader can refuse them by name.
func isLife105Header(line []byte) bool {
	s := scan.Scanner{Text: line}
	return takeLifeHeader(&s) && !s.Take("06")
}

// guessLife105 accepts a drawing below a line "#P x y" or "#R rule".
func guessLife105(_ *draft, p preview) bool { return p.blocks && p.drawn && !p.bang }

// isBlockPosition reports whether line is "#P x y".
func isBlockPosition(line []byte) bool {
	text, ok := syntax.CutTag(line, "P")
	return ok && len(text) > 0 && syntax.ConsistsOf(text, syntax.Digits+"+-, \t")
}

// isRuleLine reports whether line is "#R" and a rule, rather than a comment.
func isRuleLine(line []byte) bool {
	text, ok := syntax.CutTag(line, "R")
	if !ok {
		return false
	}
	_, err := rule.Parse(string(text))
	return err == nil
}

// readLifeRemark reads a line that starts with "#". Unlike in RLE, "#N" alone stands
// for Conway's rule, and "#R" gives another.
func readLifeRemark(d *draft, s *scan.Scanner) error {
	line := s.Rest()
	if signature(line) != "" {
		if s.Take("#") && s.Take("life") && !s.Take("1.05") && !s.Take("1.06") {
			s.Fail(s.At, "this version of the Life format is not supported; the versions are 1.05 and 1.06")
		}
		return s.Err
	}
	if text, ok := syntax.CutTag(line, "R"); ok {
		return d.readRule(s.Text, len(s.Text)-len(syntax.TrimStart(text)))
	}
	if text, ok := syntax.CutTag(line, "N"); ok {
		if len(text) == 0 {
			d.stated.given = true
		}
		d.Name = cmp.Or(d.Name, label(text))
		return nil
	}
	if text, ok := syntax.CutTag(line, "DC"); ok {
		return d.readLabelled(text)
	}
	return d.readRemark(s.Text)
}

type life105Reader struct {
	*draft
	next     cells.Point // the first cell of the block's next row
	indent   int         // of the block in the file
	indented bool        // indent is known
}

func readLife105(d *draft) error {
	r := life105Reader{draft: d}
	if err := d.eachLine(r.readLine); err != nil {
		return err
	}
	d.placeAt(d.collected.Set(), gollyOrigin(d.Rule.Grid()))
	return nil
}

func (r *life105Reader) readLine(s *scan.Scanner) error {
	isRow := s.Peek() != '#'
	indent := s.At
	if isRow {
		return r.readRow(s)
	}
	if !s.Take("#P") {
		return readLifeRemark(r.draft, s)
	}
	r.indent = indent
	r.indented = true
	r.next = cells.Point{}
	if !s.Done() {
		r.next = syntax.ScanPoint(s)
	}
	return s.End()
}

func (r *life105Reader) readRow(s *scan.Scanner) error {
	if !r.indented {
		r.indent = s.At
		r.indented = true
	}
	start := min(r.indent, s.At)
	for x, c := range s.Text[start:] {
		switch c {
		case '*', 'O', 'o':
			r.collected.Add(r.next.Add(cells.Point{X: int64(x)}), cells.Alive)
		case '.':
		default:
			s.At = start + x
			s.Expected(`"." or "*"`)
			return s.Err
		}
	}
	r.next.Y++
	return nil
}

func writeLife105(w *Writer, f engine.Frame) error {
	w.print("#Life 1.05\n")
	w.writeLabelled("#D ", f)
	w.writeTableOrTitle(f)
	if f.Rule.IsConway() {
		w.print("#N\n")
	} else {
		w.printf("#R %s\n", survivalFirst(f.Rule))
	}
	writeStrips(w, cutIntoStrips(f.Cells))
	return nil
}

// survivalFirst writes "B36/S23" as "23/36". Other kinds of rule keep their notation.
func survivalFirst(r rule.Rule) string {
	notation := r.WithGrid(rule.Grid{}).String()
	birth, survival, ok := strings.Cut(notation, "/S")
	if ok && syntax.ConsistsOf([]byte(birth[1:]+survival), "012345678") {
		return survival + "/" + birth[1:]
	}
	return notation
}

// A stripRun is a run of live cells within one strip.
type stripRun struct {
	strip int64 // the strip's first column
	start cells.Point
	len   int64
}

// cutIntoStrips cuts a pattern into upright strips as wide as a row of the file may
// be. It returns the runs of each strip in turn, from the top down.
func cutIntoStrips(set cells.Set) (runs []stripRun) {
	const width = 80
	box := set.Bounds()
	for run := range set.Runs(box) {
		for run.Len > 0 {
			strip := box.Min.X + (run.Start.X-box.Min.X)/width*width
			n := min(run.Len, strip+width-run.Start.X)
			runs = append(runs, stripRun{strip: strip, start: run.Start, len: n})
			run.Start.X += n
			run.Len -= n
		}
	}
	slices.SortStableFunc(runs, func(a, b stripRun) int { return cmp.Compare(a.strip, b.strip) })
	return runs
}

// writeStrips begins a block for each strip, and after each long gap within one.
func writeStrips(w *Writer, runs []stripRun) {
	const longestGap = 16
	for i := 0; i < len(runs) && w.more(); {
		strip := runs[i].strip
		y := runs[i].start.Y
		if i > 0 && runs[i-1].strip == strip && y-runs[i-1].start.Y <= longestGap {
			w.print(strings.Repeat(".\n", int(y-runs[i-1].start.Y-1)))
		} else {
			w.printf("#P %d %d\n", strip, y)
		}

		x := strip
		for ; i < len(runs) && runs[i].strip == strip && runs[i].start.Y == y; i++ {
			w.print(strings.Repeat(".", int(runs[i].start.X-x)))
			w.print(strings.Repeat("*", int(runs[i].len)))
			x = runs[i].start.X + runs[i].len
		}
		w.print("\n")
	}
}
