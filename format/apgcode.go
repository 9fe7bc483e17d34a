package format

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// An apgcode names an object that repeats. After its kind and period, it draws
// strips five rows high, a character for each column.

// Limits on writing an apgcode.
const (
	maxApgcodePeriod = 10_000
	maxApgcodeBox    = 1 << 22
)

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
	if err := checkApgcodeBox(f); err != nil {
		return err
	}
	cycle, err := engine.Recur(w.ctx, f, maxApgcodePeriod, engine.Options{})
	if err != nil {
		return err
	}
	if cycle.Period == 0 {
		return &Error{
			Problem: fmt.Sprintf("the pattern has no apgcode, since it does not come back to its own shape within %d generations", maxApgcodePeriod),
			Kind:    ErrNoCycle,
		}
	}
	code, err := ApgcodeOf(w.ctx, cycle)
	if err == nil {
		w.printf("%s\n", code)
	}
	return err
}

func checkApgcodeBox(f engine.Frame) error {
	if f.Cells.Planes() > 1 {
		return &Error{Problem: "an apgcode cannot hold decaying states", Kind: ErrManyStates}
	}
	if box := f.Cells.Bounds(); box.Exceeds(maxApgcodeBox) {
		return &Error{Problem: fmt.Sprintf("%d rows of %d cells are past the limit of %d for an apgcode", box.Rows(), box.Cols(), maxApgcodeBox)}
	}
	return nil
}

// ApgcodeOf returns the canonical code of a cycle: the shortest of any phase in
// any orientation that the rule allows, and then the first in ASCII order.
// A cycle that a code cannot hold gets an [*Error].
func ApgcodeOf(ctx context.Context, c engine.Cycle) (string, error) {
	if c.Period > maxApgcodePeriod {
		return "", &Error{Problem: fmt.Sprintf("a period of %d is past the limit of %d for an apgcode", c.Period, maxApgcodePeriod)}
	}
	u, err := engine.Load(c.First, engine.Options{})
	if err != nil {
		return "", err
	}
	defer u.Close()
	best, symmetries := "", engine.Symmetries(c.First.Rule)
	for phase := range c.Period {
		f, err := u.Next(ctx, min(phase, 1))
		if err != nil {
			return "", err
		}
		if err := checkApgcodeBox(f); err != nil {
			return "", err
		}
		// A code is read as generation 0, so it needs that generation's background.
		if f.Generation%2 == 1 && f.Rule.Alternates() {
			continue
		}
		for _, o := range symmetries {
			if code := strips(f.Cells, o); best == "" || len(code) < len(best) || len(code) == len(best) && code < best {
				best = code
			}
		}
	}
	switch {
	case c.First.Cells.Empty():
		return "xs0_0", nil
	case c.Move != cells.Point{}:
		return "xq" + strconv.FormatInt(c.Period, 10) + "_" + best, nil
	case c.Period > 1:
		return "xp" + strconv.FormatInt(c.Period, 10) + "_" + best, nil
	}
	return "xs" + c.First.Cells.Population().String() + "_" + best, nil
}

func strips(set cells.Set, o cells.Orientation) string {
	a, b := o.Apply(set.Bounds().Min), o.Apply(set.Bounds().Max.Sub(cells.Point{X: 1, Y: 1}))
	box := cells.Box(a.X, a.Y, 1, 1).Union(cells.Box(b.X, b.Y, 1, 1))
	columns := make([]byte, box.Cols()*((box.Rows()+stripHeight-1)/stripHeight))
	for p := range set.All() {
		p = o.Apply(p).Sub(box.Min)
		columns[p.Y/stripHeight*box.Cols()+p.X] |= 1 << (p.Y % stripHeight)
	}
	var code []byte
	zeros := 0
	for i, column := range columns {
		if i > 0 && i%int(box.Cols()) == 0 {
			code, zeros = append(code, 'z'), 0
		}
		if column == 0 {
			zeros++
			continue
		}
		for zeros >= 4 {
			n := min(zeros, 4+len(base36)-1)
			code, zeros = append(code, 'y', base36[n-4]), zeros-n
		}
		code, zeros = append(append(code, [...]string{"", "0", "w", "x"}[zeros]...), base36[column]), 0
	}
	return string(code)
}
