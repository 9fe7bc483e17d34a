package format

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"life/engine"
	"life/engine/cells"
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
	r.placeAt(r.builder.Set(), r.position.Sub(gollyCorner(grid)))
	return nil
}

// readRLEHead reads all that comes before the first run.
func (r *reader) readRLEHead() (size cells.Point, headed bool, err error) {
	for text, ok := r.piece(); ok && err == nil; text, ok = r.piece() {
		f := fields{in: &r.lines, text: trimEnd(text)}
		switch {
		case f.done():
		case !headed && signature(f.text) == RLE:
			size, headed = r.readRLESize(&f), true
			if !f.done() || f.err != nil {
				r.skip(f.at)
				return size, true, f.fault()
			}
		// Above a header, "!" starts a comment as it does in .cells, and ends nothing.
		case f.text[f.at] != '#' && (f.text[f.at] != '!' || headed || !r.signed), headed && r.atNewFrame():
			return size, headed, nil
		default:
			line, whole := r.line()
			if !whole {
				return size, headed, r.err
			}
			err = r.readRLERemark(line)
		}
		r.next()
	}
	return size, headed, err
}

func (r *reader) readRLERemark(line []byte) error {
	f := fields{in: &r.lines, text: line}
	if f.take("!") {
		return r.readLabelled(line[f.at:])
	}
	if f.take("#CXRLE") {
		for !f.done() {
			start := f.at
			switch f.key() {
			case "pos":
				r.position, r.positioned = f.point(), true
			case "gen":
				r.Generation = f.number("the generation", 0, math.MaxInt64)
			default:
				f.value()
			}
			// A number must not be read as its first few digits.
			if rest := bytes.TrimPrefix(line[f.at:], []byte(",")); len(rest) > 0 && !isBlank(rest[0]) && (&fields{text: rest}).key() == "" {
				f.fail(f.at, "%.40q does not end here; write whole numbers in plain digits", line[start:f.at])
			}
		}
		return f.fault()
	}
	text, ok := cutTag(line[f.at:], "PR")
	text = trimStart(text)
	if !ok || len(text) == 0 {
		return r.readRemark(line)
	}
	// "#r" is a rule and "#R" a position, but their content tells them apart in any case.
	isRule := line[f.at+1]|0x20 == 'r'
	f.at = len(line) - len(text)
	if isRule && !consistsOf(text, "0123456789+- \t") {
		return r.readRule(line, f.at)
	}
	r.position, r.positioned = f.point(), true
	return f.end()
}

// readRLESize reads the line "x = W, y = H, rule = R", up to any body that follows.
func (r *reader) readRLESize(f *fields) (size cells.Point) {
	// The size is only a claim, so an absurd one is no fault.
	side := func(name string) int64 {
		f.need(name)
		f.need("=")
		n, _ := strconv.ParseInt(string(f.digits("a size")), 10, 64)
		f.take(",")
		return min(max(n, 0), cells.MaxCoordinate)
	}
	size.X, size.Y = side("x"), side("y")
	for hasRule := false; !f.done(); {
		start := f.at
		switch key := f.key(); key {
		case "":
			return size
		case "rule":
			if hasRule {
				f.fail(start, `the header gives "rule" twice`)
				return size
			}
			hasRule = true
			f.done()
			end := f.at + ruleLength(f.text[f.at:])
			f.err, _ = errors.AsType[*Error](r.readRule(bytes.TrimSuffix(f.text[:end], []byte(",")), f.at))
			f.at = end
		default:
			f.value()
			if r.mentionsKey() {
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
		if isBlank(text[i]) || !isBlank(text[i-1]) {
			continue
		}
		words++
		rest := fields{text: text[i:]}
		if looksLikeRuns(rest.text) || consistsOf(rest.text, "0123456789bo ") && text[i-2] != ',' || rest.key() != "" {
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
	w.printf("x = %d, y = %d, rule = %s\n", box.Cols(), box.Rows(), f.Rule)
	w.writeRuns(f.Cells, f.Rule.States() > 2)
	return nil
}
