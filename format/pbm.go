package format

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/plural"
	"life/internal/scan"
)

// A portable bitmap is "P1" or "P4", a width and a height, and then its pixels:
// digits after P1, and packed bits after P4. Black, which is 1, is alive.

// isPBM accepts "P1", "P1 # a comment" and "P1 3 3", but not "P14" or "P1 oscillator".
func isPBM(line []byte) bool {
	if len(line) < 2 || line[0] != 'P' || line[1] != '1' && line[1] != '4' {
		return false
	}
	rest := syntax.TrimStart(line[2:])
	if len(rest) == 0 || rest[0] == '#' {
		return true
	}
	isSetApart := len(rest) < len(line[2:])
	return isSetApart && scan.IsDigit(rest[0])
}

type pbmReader struct{ *draft }

func readPBM(d *draft) error {
	const bytesPerPixel = 2 // a digit and a blank
	d.in.Allow(bytesPerPixel * limit.DrawnCells)
	d.ending = endsAtItsSize
	r := pbmReader{d}
	packed, err := r.readHead()
	if err != nil {
		return err
	}
	if packed {
		err = r.readBits()
	} else {
		err = r.readDigits()
	}
	d.Cells = d.collected.Set()
	return err
}

// readHead reads the kind of bitmap, and sets its size.
func (r pbmReader) readHead() (packed bool, err error) {
	s := r.nextToken()
	packed = s.Take("P4")
	if !packed && !s.Take("P1") {
		s.Expected(`"P1" or "P4"`)
		return false, s.Err
	}
	for _, side := range []*int64{&r.Drawn.Max.X, &r.Drawn.Max.Y} {
		r.in.Skip(s.At)
		s = r.nextToken()
		if s.Done() {
			return false, r.cutOff(": the bitmap has no size")
		}
		*side = s.Number("a width or height", 1, limit.DrawnCols)
		if s.Err != nil {
			return false, s.Err
		}
	}
	if r.Drawn.Exceeds(limit.DrawnCells) {
		return false, r.in.ErrorAt(0, "a bitmap of %s is past the limit of %d cells", describeSize(r.Drawn), limit.DrawnCells)
	}
	r.in.Skip(s.At)
	return packed, nil
}

// nextToken skips blanks and comments, and returns a scanner of the rest of the line.
func (r pbmReader) nextToken() scan.Scanner {
	for text, ok := r.in.Piece(); ok; text, ok = r.in.Piece() {
		s := scan.Scanner{Text: text}
		if !s.Done() && s.Peek() != '#' {
			return s
		}
		r.in.Next()
	}
	return scan.Scanner{}
}

// readDigits pays no heed to line ends, which need not fall between rows.
func (r pbmReader) readDigits() error {
	size := r.Drawn.Max
	var next cells.Point
	for next.Y < size.Y {
		s := r.nextToken()
		if s.Done() {
			return r.missingPixels(next.Y)
		}
		for c := s.Peek(); c != 0 && c != '#' && next.Y < size.Y; c = s.Peek() {
			if c == '1' {
				r.collected.Add(next, cells.Alive)
			} else if c != '0' {
				s.Expected(`"0" or "1"`)
			}
			s.At++
			next.X++
			if next.X == size.X {
				next = cells.Point{Y: next.Y + 1}
			}
		}
		if s.Peek() != '#' && s.End() != nil {
			return s.Err
		}
		r.in.Next()
	}
	return nil
}

// readBits reads rows that are padded to whole bytes, with the first cell in the highest bit.
func (r pbmReader) readBits() error {
	cols := r.Drawn.Cols()
	words := make([]uint64, (cols+63)/64)
	padded := make([]byte, 8*len(words))
	row := padded[:(cols+7)/8]
	paddingBits := 8*int64(len(row)) - cols

	// One blank or line end follows the height.
	if _, err := io.ReadFull(r.in, row[:1]); err != nil {
		return r.missingPixels(0)
	}
	for y := range r.Drawn.Rows() {
		if _, err := io.ReadFull(r.in, row); err != nil {
			return r.missingPixels(y)
		}
		row[len(row)-1] &= 0xff << paddingBits
		for i := range words {
			words[i] = bits.Reverse64(binary.BigEndian.Uint64(padded[8*i:]))
		}
		r.collected.AddWords(cells.Point{Y: y}, words)
	}
	return nil
}

func (r pbmReader) missingPixels(rows int64) error {
	return r.cutOff(fmt.Sprintf(": the bitmap has %d of its %s", rows, plural.Count(r.Drawn.Rows(), "row")))
}

func writePBM(w *Writer, f engine.Frame) error {
	const digitsPerLine = 35 // A line may have 70 characters.
	box := atLeastOneCell(f.Extent())
	w.printf("P1\n%d %d\n", box.Cols(), box.Rows())
	w.writeDigits(f.Cells, box, digitsPerLine)
	return nil
}
