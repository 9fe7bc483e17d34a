package format

import (
	"bytes"
	"math"
	"strconv"

	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// This file has RLE's header lines. The body is in rle_read.go and rle_write.go.

const rleAlphabet = "0123456789bo$. \tpqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX"

func readRLE(r *reader) error {
	size, headed, err := r.readRLEHead()
	if err == nil {
		err = r.readRuns(headed)
	}
	if err != nil {
		return err
	}

	// Golly centres a pattern on its own grid, by the size in its header.
	grid := r.Rule.Grid()
	fits := func(size, side int64) bool { return size > 0 && (size <= side || side == 0) }
	switch {
	case r.positioned || grid.IsPlane():
	case fits(size.X, grid.Cols) && fits(size.Y, grid.Rows):
		r.position = cells.Point{X: -(size.X / 2), Y: -(size.Y / 2)}
	default:
		r.position = gollyCorner(grid)
	}
	r.Drawn.Max = size
	r.placeAt(r.pending.finish(&r.builder), r.position.Sub(gollyCorner(grid)))
	return nil
}

// readRLEHead reads all that comes before the first run.
func (r *reader) readRLEHead() (size cells.Point, headed bool, err error) {
	for text, ok := r.piece(); ok; text, ok = r.piece() {
		f := scan.Scanner{Text: trimEnd(text)}
		switch {
		case f.Done():
		case isViewerScript(f.Rest()):
			if err := r.addComment(f.Rest()); err != nil {
				return size, headed, err
			}
		case !headed && signature(f.Text) == RLE:
			size, headed = r.readRLESize(&f), true
			if f.Err != nil {
				return size, true, f.Err
			} else if !f.Done() {
				r.skip(f.At)
				return size, true, nil
			}
		// Above a header, "!" starts a comment as it does in .cells, and ends nothing.
		case f.Text[f.At] != '#' && (f.Text[f.At] != '!' || headed || r.signed == ""), headed && r.atNewFrame():
			return size, headed, nil
		default:
			line, whole := r.line()
			if !whole {
				return size, headed, r.err
			}
			if err := r.readRLERemark(line); err != nil {
				return size, headed, err
			}
		}
		r.next()
	}
	return size, headed, nil
}

func (r *reader) readRLERemark(line []byte) error {
	f := scan.Scanner{Text: line}
	if f.Take("!") {
		return r.readLabelled(line[f.At:])
	}
	if f.Take("#CXRLE") {
		for !f.Done() {
			start := f.At
			switch scanKey(&f) {
			case "pos":
				r.position, r.positioned = scanPoint(&f), true
			case "gen":
				r.Generation = f.Number("the generation", 0, math.MaxInt64)
			default:
				scanValue(&f)
			}
			// A number must not be read as its first few digits.
			if rest := bytes.TrimPrefix(line[f.At:], []byte(",")); len(rest) > 0 && !scan.IsBlank(rest[0]) && scanKey(&scan.Scanner{Text: rest}) == "" {
				f.Fail(f.At, "%.40q does not end here; write whole numbers in plain digits", line[start:f.At])
			}
		}
		return f.Err
	}
	text, ok := cutTag(line[f.At:], "PR")
	text = trimStart(text)
	if !ok || len(text) == 0 {
		return r.readRemark(line)
	}
	// "#r" is a rule and "#R" a position, but their content tells them apart in any case.
	isRule := line[f.At+1]|0x20 == 'r'
	f.At = len(line) - len(text)
	if isRule && !consistsOf(text, "0123456789+- \t") {
		return r.readRule(line, f.At)
	}
	r.position, r.positioned = scanPoint(&f), true
	return f.End()
}

// readRLESize reads the line "x = W, y = H, rule = R", up to any body that follows.
func (r *reader) readRLESize(f *scan.Scanner) (size cells.Point) {
	// The size is only a claim, so an absurd one is no fault.
	side := func(name string) int64 {
		f.Need(name)
		f.Need("=")
		n, _ := strconv.ParseInt(string(f.Digits("a size")), 10, 64)
		f.Take(",")
		return min(max(n, 0), cells.MaxCoordinate)
	}
	size.X, size.Y = side("x"), side("y")
	for hasRule := false; !f.Done(); {
		start := f.At
		switch key := scanKey(f); key {
		case "":
			return size
		case "rule":
			if hasRule {
				f.Fail(start, `the header gives "rule" twice`)
				return size
			}
			hasRule = true
			f.Done()
			end := f.At + ruleLength(f.Text[f.At:])
			f.FailWith(r.readRule(bytes.TrimSuffix(f.Text[:end], []byte(",")), f.At))
			f.At = end
		default:
			scanValue(f)
			if r.stillWarns() {
				r.warn(r.errorAt(start, "unknown header key %.40q", key))
			}
		}
	}
	return size
}

// ruleLength finds where a rule ends, which may hold blanks, and be followed by
// another key or by the body.
func ruleLength(text []byte) int {
	const mostWords = 64
	for i, words := 2, 0; i < len(text) && words < mostWords; i++ {
		if scan.IsBlank(text[i]) || !scan.IsBlank(text[i-1]) {
			continue
		}
		words++
		rest := scan.Scanner{Text: text[i:]}
		if looksLikeRuns(rest.Text) || consistsOf(rest.Text, "0123456789bo ") && text[i-2] != ',' || scanKey(&rest) != "" {
			return len(trimEnd(text[:i]))
		}
	}
	return len(text)
}

func writeRLE(w *Writer, f engine.Frame) error {
	box := f.Cells.Bounds()
	corner := box.Min
	if !box.Empty() {
		corner = corner.Add(gollyCorner(f.Rule.Grid()))
	}
	w.printf("#CXRLE Pos=%d,%d Gen=%d\n", corner.X, corner.Y, f.Generation)
	w.writeProvenance(f)
	w.writeRemarks(f)
	w.writeTable(f, true)
	w.printf("x = %d, y = %d, rule = %s\n", box.Cols(), box.Rows(), f.Rule)
	w.writeRuns(f.Cells, f.Rule.States() > 2)
	return nil
}
