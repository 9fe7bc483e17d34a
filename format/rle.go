package format

import (
	"bytes"
	"math"
	"strconv"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/rle"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// RLE is remarks, a line "x = 3, y = 3, rule = B3/S23", and a body of runs that ends
// in "!". This file has the lines above the body, and package rle has the body.

const (
	extendedRLETag = "#CXRLE" // Golly's line for the position and the generation
	rleOpening     = extendedRLETag + " Pos=% Gen=%"
)

func isExtendedRLELine(line []byte) bool { return scan.HasPrefix(line, extendedRLETag) }

func isRLESize(line []byte) bool {
	s := scan.Scanner{Text: line}
	return s.Take("x") && s.Take("=")
}

// isEquation tells a sentence such as "x = the width" from the line of sizes.
func isEquation(line []byte) bool {
	s := scan.Scanner{Text: line}
	s.Need("x")
	s.Need("=")
	return !s.Done() && !scan.IsDigit(s.Peek()) && s.Peek() != '-'
}

// guessRLE accepts runs with no line of sizes. If they have neither "$" nor "!", as
// in "3o", the file must be named .rle.
func guessRLE(d *draft, p preview) bool {
	if p.runs && !p.bang {
		return true
	}
	mayBeRuns := func(line []byte) bool {
		isRow := syntax.ConsistsOf(line, typed.Alphabet) || syntax.ConsistsOf(line, syntax.Digits+" \t")
		return !isRow && syntax.ConsistsOf(line, rle.Alphabet) && !typed.IsHeading(line)
	}
	return d.named == RLE && !p.marksDrawing() && d.startsWith(mayBeRuns)
}

type rleReader struct {
	*draft
	sized bool        // the line of sizes has been read
	size  cells.Point // as that line claims it
}

func readRLE(d *draft) error {
	r := rleReader{draft: d}
	if err := r.readHead(); err != nil {
		return err
	}
	if err := r.readRuns(); err != nil {
		return err
	}
	d.Drawn.Max = r.size
	d.placeAt(d.collected.Finish(), r.corner())
	return nil
}

// corner returns where Golly puts the first cell of the body.
func (r *rleReader) corner() cells.Point {
	grid := r.Rule.Grid()
	fits := func(size, side int64) bool { return size > 0 && (size <= side || side == 0) }
	switch {
	case r.header.positioned || grid.IsPlane():
		return gollyOrigin(grid).Add(r.header.position)
	case fits(r.size.X, grid.Cols) && fits(r.size.Y, grid.Rows):
		// The pattern is centred on its own grid, by the size that it claims.
		return gollyOrigin(grid).Sub(cells.Point{X: r.size.X / 2, Y: r.size.Y / 2})
	}
	return cells.Point{}
}

// readHead reads all that comes before the first run.
func (r *rleReader) readHead() error {
	for piece, ok := r.in.Piece(); ok; piece, ok = r.in.Piece() {
		s := scan.Scanner{Text: syntax.TrimEnd(piece)}
		var err error
		switch text := s.Rest(); {
		case len(text) == 0:
		case syntax.IsViewerScript(text):
			err = r.addComment(text)
		case !r.sized && isRLESize(text):
			r.readSize(&s)
			if !s.Done() {
				r.in.Skip(s.At) // The body starts on this line.
				return nil
			}
			err = s.Err
		case !r.isRemark(text) || r.sized && r.atNewFrame():
			return nil
		default:
			line, whole := r.in.Line()
			if !whole {
				return r.in.Err()
			}
			err = r.readOwnRemark(line)
		}
		if err != nil {
			return err
		}
		r.in.Next()
	}
	return nil
}

func (r *rleReader) isRemark(text []byte) bool {
	// Above the line of sizes, "!" starts a comment as it does in .cells, and ends nothing.
	aboveSize := !r.sized && r.signed != ""
	return text[0] == '#' || text[0] == '!' && aboveSize
}

// readOwnRemark knows the remarks that only RLE has, and passes on the others.
func (r *rleReader) readOwnRemark(line []byte) error {
	s := scan.Scanner{Text: line}
	if s.Take("!") {
		return r.readLabelled(line[s.At:])
	}
	if s.Take(extendedRLETag) {
		return r.readExtendedLine(&s)
	}
	text, ok := syntax.CutTag(s.Rest(), "PR")
	text = syntax.TrimStart(text)
	if !ok || len(text) == 0 {
		return r.readRemark(line)
	}
	// "#r" is a rule and "#R" a position, but people mix them up, so the content decides.
	tag := syntax.Lower(s.Rest()[1])
	s.At = len(line) - len(text)
	if tag == 'r' && !syntax.ConsistsOf(text, syntax.Digits+"+- \t") {
		return r.readRule(line, s.At)
	}
	r.header.setPosition(syntax.ScanPoint(&s))
	return s.End()
}

// readExtendedLine reads the rest of a line such as "#CXRLE Pos=-1,0 Gen=4".
func (r *rleReader) readExtendedLine(s *scan.Scanner) error {
	for !s.Done() {
		start := s.At
		switch syntax.ScanKey(s) {
		case "pos":
			r.header.setPosition(syntax.ScanPoint(s))
		case "gen":
			r.Generation = s.Number("the generation", 0, math.MaxInt64)
		default:
			syntax.ScanValue(s)
		}
		// A number such as "1e6" or "1,000" must not be read as its first few digits.
		rest := bytes.TrimPrefix(s.Text[s.At:], []byte(","))
		if len(rest) > 0 && !scan.IsBlank(rest[0]) && !syntax.StartsWithKey(rest) {
			s.Fail(s.At, "%.40q does not end here; write whole numbers in plain digits", s.Text[start:s.At])
		}
	}
	return s.Err
}

// readSize reads the line "x = W, y = H, rule = R", up to any body that follows.
func (r *rleReader) readSize(s *scan.Scanner) {
	r.sized = true
	r.size.X = scanSide(s, "x")
	r.size.Y = scanSide(s, "y")
	hasRule := false
	for !s.Done() {
		start := s.At
		switch key := syntax.ScanKey(s); key {
		case "":
			return
		case "rule":
			if hasRule {
				s.Fail(start, `the header gives "rule" twice`)
				return
			}
			hasRule = true
			length := ruleLength(s.Rest())
			upToRuleEnd := bytes.TrimSuffix(s.Text[:s.At+length], []byte(","))
			s.FailWith(r.readRule(upToRuleEnd, s.At))
			s.At += length
		default:
			syntax.ScanValue(s)
			if r.stillWarns() {
				r.warn(r.in.ErrorAt(start, "unknown header key %.40q", key))
			}
		}
	}
}

// scanSide reads the likes of "x = 3,". The size is only a claim, so an absurd one
// is brought into range and is no fault.
func scanSide(s *scan.Scanner, name string) int64 {
	s.Need(name)
	s.Need("=")
	n, _ := strconv.ParseInt(string(s.Digits("a size")), 10, 64)
	s.Take(",")
	return min(max(n, 0), cells.MaxCoordinate)
}

// ruleLength finds where a rule ends. It may hold blanks, and be followed by
// another key or by the body.
func ruleLength(text []byte) int {
	const mostWords = 64
	words := 0
	for i := 2; i < len(text) && words < mostWords; i++ {
		if startsWord := scan.IsBlank(text[i-1]) && !scan.IsBlank(text[i]); !startsWord {
			continue
		}
		words++
		rest := text[i:]
		// After a comma, a number is part of the rule, as in "B3/S23:T8, 8".
		isBareRuns := syntax.ConsistsOf(rest, syntax.Digits+"bo ") && text[i-2] != ','
		if isBareRuns || rle.LooksLikeBody(rest) || syntax.StartsWithKey(rest) {
			return len(syntax.TrimEnd(text[:i]))
		}
	}
	return len(text)
}

// readRuns reads the body, up to its "!".
func (r *rleReader) readRuns() error {
	decoder := rle.NewDecoder(r.in, r.collected, r.draft, r.States() > 2)
	firstLine := r.in.Number()
	for line, ok := r.in.Piece(); ok; line, ok = r.in.Piece() {
		// With no line of sizes, the first line is this frame's whatever it looks like.
		isBareStart := !r.sized && r.in.Number() == firstLine
		if r.mayInterruptRuns(syntax.TrimStart(line)) {
			if !isBareStart && r.atNewFrame() {
				break
			}
			line, _ = r.in.Piece() // Looking ahead may have moved it.
			if text := syntax.TrimStart(line); text[0] == '#' || syntax.IsViewerScript(text) {
				r.in.Next()
				continue
			}
		}
		end, err := decoder.DecodeLine(line)
		if err != nil {
			return err
		}
		if end > 0 {
			r.in.Skip(end)
			r.ending = endsBeforeAnyText
			if isBareStart {
				r.startsSibling = rle.StartsWithPattern // Search programs print a pattern a line.
			}
			return nil
		}
		r.in.Next()
	}
	return r.missingEnd(r.writtenAs == RLE, "pattern", `: no "!" ends it`)
}

// mayInterruptRuns reports whether the current piece may be a comment or begin another frame.
func (r *rleReader) mayInterruptRuns(text []byte) bool {
	return len(text) > 0 && !rle.OnlyStartsBody(text[0]) && (r.in.AtLineStart() || r.in.IsFence(text))
}

func writeRLE(w *Writer, f engine.Frame) error {
	box := f.Cells.Bounds()
	corner := box.Min
	if !box.Empty() {
		corner = corner.Sub(gollyOrigin(f.Rule.Grid()))
	}
	w.printf("#CXRLE Pos=%d,%d Gen=%d\n", corner.X, corner.Y, f.Generation)
	w.writeProvenance(f)
	w.writeRemarks(f)
	w.writeTableOrTitle(f)
	w.printf("x = %d, y = %d, rule = %s\n", box.Cols(), box.Rows(), f.Rule)
	w.runs.Encode(f.Cells, f.Rule.States() > 2, func(line []byte) bool {
		w.out = append(w.out, line...)
		w.out = append(w.out, '\n')
		return w.more()
	})
	return nil
}
