package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// Life 1.05 draws blocks of cells, each at a position.

// isBlockPosition reports whether line is "#P x y".
func isBlockPosition(line []byte) bool {
	text, ok := cutTag(line, "P")
	return ok && len(text) > 0 && consistsOf(text, "0123456789+-, \t")
}

// isRuleLine reports whether line is "#R" and a rule, rather than a comment.
func isRuleLine(line []byte) bool {
	text, ok := cutTag(line, "R")
	if ok {
		_, err := rule.Parse(string(text))
		ok = err == nil
	}
	return ok
}

// readLifeRemark reads a line that starts with "#". Unlike in RLE, "#N" stands
// for Conway's rule and "#R" gives another.
func (r *reader) readLifeRemark(f *scan.Scanner) error {
	line := f.Text[f.At:]
	if signature(line) != "" {
		if f.Take("#") && f.Take("life") && !f.Take("1.05") && !f.Take("1.06") {
			f.Fail(f.At, "this version of the Life format is not supported; the versions are 1.05 and 1.06")
		}
		return f.Err
	}
	if text, ok := cutTag(line, "R"); ok {
		return r.readRule(f.Text, len(f.Text)-len(trimStart(text)))
	}
	if text, ok := cutTag(line, "N"); ok {
		r.Name, r.ruled = cmp.Or(r.Name, label(text)), r.ruled || len(text) == 0
		return nil
	}
	if text, ok := cutTag(line, "DC"); ok {
		return r.readLabelled(text)
	}
	return r.readRemark(f.Text)
}

func readLife105(r *reader) error {
	var corner cells.Point // of the block's next row
	indent := -1           // of the block, once it has begun
	err := r.eachLine(func(f *scan.Scanner) error {
		if f.Peek() == '#' {
			start := f.At
			if !f.Take("#P") {
				return r.readLifeRemark(f)
			}
			corner, indent = cells.Point{}, start
			if !f.Done() {
				corner = scanPoint(f)
			}
			return f.End()
		}
		if indent < 0 {
			indent = f.At
		}
		y := corner.Y
		corner.Y++
		for x, c := range f.Text[min(indent, f.At):] {
			switch c {
			case '*', 'O', 'o':
				r.builder.Add(cells.Point{X: corner.X + int64(x), Y: y}, cells.Alive)
			case '.':
			default:
				f.At = min(indent, f.At) + x
				f.Expected(`"." or "*"`)
				return f.Err
			}
		}
		return nil
	})
	if err == nil {
		r.placeAt(r.builder.Set(), cells.Point{}.Sub(gollyCorner(r.Rule.Grid())))
	}
	return err
}

func writeLife105(w *Writer, f engine.Frame) error {
	w.printf("#Life 1.05\n")
	w.writeLabelled("#D ", f)
	w.writeTable(f, true)
	notation := f.Rule.WithGrid(rule.Grid{}).String()
	if birth, survival, ok := strings.Cut(notation, "/S"); ok && consistsOf([]byte(birth[1:]+survival), "012345678") {
		notation = survival + "/" + birth[1:]
	}
	if f.Rule.IsConway() {
		w.printf("#N\n")
	} else {
		w.printf("#R %s\n", notation)
	}

	// A row may be 80 cells long, so the pattern is cut into strips that wide.
	const width, longestGap = 80, 16
	left := f.Cells.Bounds().Min.X
	stripOf := func(run cells.Run) int64 { return left + (run.Start.X-left)/width*width }
	var runs []cells.Run
	for run := range f.Cells.Runs(f.Cells.Bounds()) {
		for run.Len > 0 {
			n := min(run.Len, stripOf(run)+width-run.Start.X)
			runs = append(runs, cells.Run{Start: run.Start, Len: n})
			run.Start.X, run.Len = run.Start.X+n, run.Len-n
		}
	}
	slices.SortStableFunc(runs, func(a, b cells.Run) int { return cmp.Compare(stripOf(a), stripOf(b)) })
	for i := 0; i < len(runs) && w.more(); {
		strip, y := stripOf(runs[i]), runs[i].Start.Y
		if i == 0 || stripOf(runs[i-1]) != strip || y-runs[i-1].Start.Y > longestGap {
			w.pair("#P ", strip, " ", y, "\n")
		} else {
			w.out = append(w.out, bytes.Repeat([]byte(".\n"), int(y-runs[i-1].Start.Y-1))...)
		}
		for x := strip; i < len(runs) && stripOf(runs[i]) == strip && runs[i].Start.Y == y; i++ {
			w.printf("%s%s", strings.Repeat(".", int(runs[i].Start.X-x)), strings.Repeat("*", int(runs[i].Len)))
			x = runs[i].Start.X + runs[i].Len
		}
		w.out = append(w.out, '\n')
	}
	return nil
}
