package format

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"

	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// A portable bitmap is "P1" or "P4", a width and a height, and then its pixels:
// digits after P1, and packed bits after P4. Black, which is 1, is alive.

func writePBM(w *Writer, f engine.Frame) error {
	const digitsPerLine = 35 // a line may have 70 characters
	box := atLeastOneCell(f.Extent())
	w.printf("P1\n%d %d\n", box.Cols(), box.Rows())
	w.writeDigits(f.Cells, box, digitsPerLine)
	return nil
}

// isPBM takes a line that is past any blanks.
func isPBM(line []byte) bool {
	if len(line) < 2 || line[0] != 'P' || line[1] != '1' && line[1] != '4' {
		return false
	}
	rest := trimStart(line[2:])
	return len(rest) == 0 || rest[0] == '#' || scan.IsDigit(rest[0]) && len(rest) < len(line)-2
}

func readPBM(r *reader) error {
	r.unpacker.allowance += 2 * maxDrawnCells
	f := r.nextPBMToken()
	packed := f.Take("P4")
	if !packed && !f.Take("P1") {
		f.Expected(`"P1" or "P4"`)
	}
	for _, side := range []*int64{&r.Drawn.Max.X, &r.Drawn.Max.Y} {
		if f.Err != nil {
			return f.Err
		}
		r.skip(f.At)
		f = r.nextPBMToken()
		if f.Done() {
			return r.cutOff(": the bitmap has no size")
		}
		*side = f.Number("a width or height", 1, maxDrawnCols)
	}
	if f.Err != nil {
		return f.Err
	}
	if r.Drawn.Exceeds(maxDrawnCells) {
		return r.errorAt(0, "%d rows of %d cells are past the limit of %d cells", r.Drawn.Rows(), r.Drawn.Cols(), maxDrawnCells)
	}
	r.skip(f.At)
	read := r.readPBMDigits
	if packed {
		read = r.readPBMBits
	}
	err := read()
	r.Cells = r.builder.Set()
	return err
}

// nextPBMToken skips blanks and comments, and returns a scanner of the rest of the line.
func (r *reader) nextPBMToken() scan.Scanner {
	for text, ok := r.piece(); ok; text, ok = r.piece() {
		if f := (scan.Scanner{Text: text}); !f.Done() && f.Peek() != '#' {
			return f
		}
		r.next()
	}
	return scan.Scanner{}
}

func (r *reader) readPBMDigits() error {
	for p := (cells.Point{}); p.Y < r.Drawn.Max.Y; r.next() {
		f := r.nextPBMToken()
		if f.Done() {
			return r.missingPixels(p.Y)
		}
		for c := f.Peek(); c != 0 && c != '#' && p.Y < r.Drawn.Max.Y; c = f.Peek() {
			if c == '1' {
				r.builder.Add(p, cells.Alive)
			} else if c != '0' {
				f.Expected(`"0" or "1"`)
			}
			f.At++
			p.X++
			if p.X == r.Drawn.Max.X {
				p = cells.Point{Y: p.Y + 1}
			}
		}
		if f.Peek() != '#' && f.End() != nil {
			return f.Err
		}
	}
	return nil
}

func (r *reader) readPBMBits() error {
	cols := r.Drawn.Cols()
	row, words := make([]byte, (cols+63)/64*8), make([]uint64, (cols+63)/64)
	// One blank or line end follows the height.
	if _, err := io.ReadFull(&r.lines, row[:1]); err != nil {
		return r.missingPixels(0)
	}
	for y := range r.Drawn.Rows() {
		if _, err := io.ReadFull(&r.lines, row[:(cols+7)/8]); err != nil {
			return r.missingPixels(y)
		}
		row[(cols-1)/8] &= 0xff << (-cols & 7)
		for i := range words {
			words[i] = bits.Reverse64(binary.BigEndian.Uint64(row[8*i:]))
		}
		r.builder.AddWords(cells.Point{Y: y}, words)
	}
	return nil
}

func (r *reader) missingPixels(rows int64) error {
	return r.cutOff(fmt.Sprintf(": the bitmap has %d of its %d rows", rows, r.Drawn.Rows()))
}
