package format

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// An apgcode names an object that repeats. After its kind and period, it draws
// strips five rows high, a character for each column.

const (
	base36      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
)

func isApgcode(line []byte) bool {
	if len(line) < 4 || line[0]|0x20 != 'x' || strings.IndexByte("spq", line[1]|0x20) < 0 || !scan.IsDigit(line[2]) {
		return false
	}
	return bytes.HasPrefix(bytes.TrimLeft(line[2:], "0123456789"), []byte("_"))
}

func readApgcode(r *reader) error {
	return r.eachLine(func(f *scan.Scanner) error {
		if f.Peek() == '#' {
			return r.readRemark(f.Text)
		}
		start := f.At
		still := f.Take("xs")
		if !still && !f.Take("xp") && !f.Take("xq") {
			f.Expected(`"xs", "xp" or "xq"`)
		}
		claimed := f.Number("a population or period", 0, cells.MaxCoordinate)
		f.Need("_")
		r.readStrips(f)
		r.Cells = r.builder.Set()
		if still && r.Cells.Population().Int64() != claimed {
			f.Fail(start, "the code has %s cells, but its prefix says %d", r.Cells.Population(), claimed)
		}
		if err := f.End(); err != nil {
			return err
		}
		return errEndOfFrame
	})
}

func (r *reader) readStrips(f *scan.Scanner) {
	digit := func() int64 {
		n := -1
		if f.At < len(f.Text) {
			n = strings.IndexByte(base36, bytes.ToLower(f.Text[f.At : f.At+1])[0])
		}
		if n < 0 {
			f.Expected("a digit or a letter")
			return 0
		}
		f.At++
		return int64(n)
	}
	for p := (cells.Point{}); f.Err == nil; {
		switch column := digit(); base36[column] {
		case 'w':
			p.X += 2
		case 'x':
			p.X += 3
		case 'y':
			p.X += 4 + digit()
		case 'z':
			p = cells.Point{Y: p.Y + stripHeight}
		default:
			for dy := range int64(stripHeight) {
				if column>>dy&1 == 1 {
					r.builder.Add(p.Add(cells.Point{Y: dy}), cells.Alive)
				}
			}
			p.X++
		}
		if f.At == len(f.Text) {
			return
		}
	}
}

func writeApgcode(w *Writer, f engine.Frame) error {
	f.Rule = f.Rule.WithGrid(rule.Grid{})
	code, err := analysis.Apgcode(w.ctx, f.Pattern(), w.Engine)
	if err == nil {
		w.printf("%s\n", code)
	}
	return apgcodeError(err)
}

// ApgcodeOf is [analysis.Cycle.Apgcode]. A cycle that a code cannot hold gets an [*Error].
func ApgcodeOf(ctx context.Context, c engine.Cycle) (string, error) {
	code, err := c.Analysed().Apgcode(ctx, engine.Options{})
	return code, apgcodeError(err)
}

func apgcodeError(err error) error {
	if refusal, ok := errors.AsType[*analysis.NoApgcodeError](err); ok {
		return &Error{Problem: refusal.Error(), Kind: refusal}
	}
	return err
}

// isCellFreeCode reports whether a line is the code of something that grows, is
// too large, or was not understood, such as "yl144_1_16_afb5" or "ov_s1000".
func isCellFreeCode(line []byte) bool {
	f := scan.Scanner{Text: line}
	return f.Take("ov_") || f.Take("zz_") || f.Take("yl") && scan.IsDigit(f.Peek()) || string(line) == "PATHOLOGICAL"
}
