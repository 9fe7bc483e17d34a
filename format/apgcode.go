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
	"life/format/internal/syntax"
	"life/internal/plural"
	"life/internal/scan"
)

// An apgcode, such as "xq4_153", names an object that repeats. After its kind and
// period, it draws strips five rows high, with a character for each column.

const (
	base36      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
)

// IsApgcode reports whether text starts as an apgcode does.
func IsApgcode(text string) bool { return isApgcode([]byte(text)) || isCellFreeCode([]byte(text)) }

// isApgcode reports whether a line starts with "xs", "xp" or "xq", a number and "_".
func isApgcode(line []byte) bool {
	if len(line) < len("xs1_") || syntax.Lower(line[0]) != 'x' || !scan.IsDigit(line[2]) {
		return false
	}
	isKind := strings.IndexByte("spq", syntax.Lower(line[1])) >= 0
	return isKind && syntax.StartsWith(bytes.TrimLeft(line[2:], syntax.Digits), '_')
}

// isCellFreeCode reports whether a line is the code of something that grows, is
// too large, or was not understood, such as "yl144_1_16_afb5" or "ov_s1000".
func isCellFreeCode(line []byte) bool {
	s := scan.Scanner{Text: line}
	if s.Take("yl") {
		return scan.IsDigit(s.Peek())
	}
	return s.Take("ov_") || s.Take("zz_") || string(line) == "PATHOLOGICAL"
}

func readApgcode(d *draft) error {
	return d.eachLine(func(s *scan.Scanner) error {
		if s.Peek() == '#' {
			return d.readRemark(s.Text)
		}
		start := s.At
		isStillLife := s.Take("xs")
		if !isStillLife && !s.Take("xp") && !s.Take("xq") {
			s.Expected(`"xs", "xp" or "xq"`)
		}
		claimed := s.Number("a population or period", 0, cells.MaxCoordinate)
		s.Need("_")
		scanStrips(s, &d.collected.Builder)
		d.Cells = d.collected.Set()
		if isStillLife && d.Cells.Population().Int64() != claimed {
			s.Fail(start, "the code has %s, but its prefix says %d", plural.Count(d.Cells.Count(), "cell"), claimed)
		}
		if err := s.End(); err != nil {
			return err
		}
		return errEndOfFrame
	})
}

// scanStrips reads the rest of the line. The digits up to "v" are columns, with the
// top cell in the lowest bit. The others skip empty columns, or start the next strip.
func scanStrips(s *scan.Scanner, into *cells.Builder) {
	var top cells.Point // of the next column
	for s.Err == nil {
		switch digit := scanBase36(s); base36[digit] {
		case 'w':
			top.X += 2
		case 'x':
			top.X += 3
		case 'y':
			top.X += 4 + scanBase36(s)
		case 'z':
			top = cells.Point{Y: top.Y + stripHeight}
		default:
			for down := range int64(stripHeight) {
				if digit>>down&1 == 1 {
					into.Add(top.Add(cells.Point{Y: down}), cells.Alive)
				}
			}
			top.X++
		}
		if s.At == len(s.Text) {
			return
		}
	}
}

// scanBase36 reads one digit, and allows no blank before it.
func scanBase36(s *scan.Scanner) int64 {
	digit := -1
	if s.At < len(s.Text) {
		digit = strings.IndexByte(base36, syntax.Lower(s.Text[s.At]))
	}
	if digit < 0 {
		s.Expected("a digit or a letter")
		return 0
	}
	s.At++
	return int64(digit)
}

func writeApgcode(w *Writer, f engine.Frame) error {
	f.Rule = f.Rule.WithGrid(rule.Grid{})
	code, err := analysis.Apgcode(w.ctx, f.Pattern(), w.Engine)
	if err != nil {
		return apgcodeError(err)
	}
	w.print(code + "\n")
	return nil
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
