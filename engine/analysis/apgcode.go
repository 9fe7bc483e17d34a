package analysis

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"life/engine/cells"
	"life/engine/rule"
)

// An apgcode names an object that repeats. After its kind and period, it draws
// strips five rows high, a character for each column.

// Limits on an apgcode.
const (
	maxApgcodePeriod = 10_000
	maxApgcodeBox    = 1 << 22
)

// A NoApgcodeError says why a pattern has no apgcode.
type NoApgcodeError struct{ error }

func (e *NoApgcodeError) Unwrap() error { return e.error }

func noApgcode(format string, args ...any) error { return &NoApgcodeError{fmt.Errorf(format, args...)} }

// ErrNoCycle is wrapped by the error for a pattern that does not repeat as it stands.
var ErrNoCycle = errors.New("it does not come back to its own shape")

// Apgcode returns the code of the cycle that f is part of.
func Apgcode(ctx context.Context, f Pattern, engine Engine) (string, error) {
	if err := fitsApgcode(f.Cells); err != nil {
		return "", err
	}
	engine = engine.ForParts()
	c, err := Recur(ctx, f, maxApgcodePeriod, engine)
	if err != nil {
		return "", err
	}
	if c.Period == 0 {
		return "", noApgcode("the pattern has no apgcode, since %w within %d generations", ErrNoCycle, maxApgcodePeriod)
	}
	return c.Apgcode(ctx, engine)
}

func fitsApgcode(set cells.Set) error {
	if set.Planes() > 1 {
		return noApgcode("an apgcode cannot hold states above 1")
	}
	if box := set.Bounds(); box.Exceeds(maxApgcodeBox) {
		return noApgcode("%d rows of %d cells are past the limit of %d for an apgcode", box.Rows(), box.Cols(), maxApgcodeBox)
	}
	return nil
}

// ApgcodeOnPlane names what the cycle's cells are on the plane. It returns ""
// for a cycle that needs its grid's edges, or that a code cannot hold.
func (c Cycle) ApgcodeOnPlane(ctx context.Context, engine Engine) (string, error) {
	if r := c.First.Rule; !r.Grid().IsPlane() {
		if r.BirthOnZero() {
			return "", nil
		}
		const longest = 1000
		c.First.Rule = r.WithGrid(rule.Grid{})
		onPlane, err := Recur(ctx, c.First, min(c.Period, longest), engine)
		if err != nil || onPlane.Period == 0 || c.Period%onPlane.Period != 0 {
			return "", err
		}
		c = onPlane
	}
	code, err := c.Apgcode(ctx, engine)
	if _, refused := errors.AsType[*NoApgcodeError](err); refused {
		return "", nil
	}
	return code, err
}

// Apgcode returns the cycle's canonical code: the shortest of any phase in any
// orientation that the rule allows, and then the first in ASCII order.
func (c Cycle) Apgcode(ctx context.Context, engine Engine) (string, error) {
	if c.Period > maxApgcodePeriod {
		return "", noApgcode("a period of %d is past the limit of %d for an apgcode", c.Period, maxApgcodePeriod)
	}
	u, err := engine.ForParts().Open(c.First)
	if err != nil {
		return "", err
	}
	defer u.Close()
	var drawn strips
	symmetries := symmetriesOf(c.First.Rule)
	for phase := range c.Period {
		f, err := u.Next(ctx, min(phase, 1))
		if err := cmp.Or(err, fitsApgcode(f.Cells)); err != nil {
			return "", err
		}
		// A code is read as generation 0, so it needs that generation's background.
		if f.Generation%2 == 1 && f.Rule.Alternates() || f.Cells.Empty() {
			continue
		}
		drawn.try(f.Cells, symmetries)
	}
	best := string(drawn.best)
	switch c.Fate() {
	case Spaceship:
		return fmt.Sprintf("xq%d_%s", c.Period, best), nil
	case Oscillator:
		return fmt.Sprintf("xp%d_%s", c.Period, best), nil
	}
	return fmt.Sprintf("xs%s_%s", c.First.Cells.Population(), cmp.Or(best, "0")), nil
}

// strips keeps the best drawing of the sets that it is shown.
type strips struct {
	best, code []byte
	cells      []cells.Point
	columns    []byte  // of each strip in turn; all zero between drawings
	ends       []int64 // of each strip, past its last column with a cell
}

func (d *strips) try(set cells.Set, symmetries []symmetry) {
	const stripHeight = 5
	d.cells = d.cells[:0]
	corner := set.Bounds().Min
	for p := range set.All() {
		d.cells = append(d.cells, p.Sub(corner))
	}
	for _, s := range symmetries {
		right, down := s.image(cells.Point{X: 1}), s.image(cells.Point{Y: 1})
		image := func(p cells.Point) cells.Point { return times(right, p.X).Add(times(down, p.Y)) }
		least := image(d.cells[0])
		most := least
		for _, p := range d.cells {
			p = image(p)
			least, most = cells.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}, cells.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
		}
		width, count := most.X-least.X+1, (most.Y-least.Y)/stripHeight+1
		if int64(len(d.columns)) < width*count {
			d.columns = make([]byte, 2*width*count)
		}
		d.ends = append(d.ends[:0], make([]int64, count)...)
		for _, p := range d.cells {
			p = image(p).Sub(least)
			strip := p.Y / stripHeight
			d.columns[strip*width+p.X] |= 1 << (p.Y - strip*stripHeight)
			d.ends[strip] = max(d.ends[strip], p.X+1)
		}
		d.code = d.code[:0]
		for strip, end := range d.ends {
			columns := d.columns[int64(strip)*width:][:end]
			if d.best == nil || len(d.code) <= len(d.best) {
				d.code = append(appendStrip(d.code, columns), 'z')
			} else {
				d.code = append(d.code, 'z') // it has lost already
			}
			clear(columns)
		}
		if code := d.code[:len(d.code)-1]; d.best == nil || cmp.Or(cmp.Compare(len(code), len(d.best)), bytes.Compare(code, d.best)) < 0 {
			d.best = append(d.best[:0], code...)
		}
	}
}

func appendStrip(code, columns []byte) []byte {
	const base36 = "0123456789abcdefghijklmnopqrstuvwxyz"
	zeros := 0
	for _, column := range columns {
		if column == 0 {
			zeros++
			continue
		}
		for zeros >= 4 {
			n := min(zeros, 4+len(base36)-1)
			code, zeros = append(code, 'y', base36[n-4]), zeros-n
		}
		if zeros > 0 {
			code = append(code, "0wx"[zeros-1])
		}
		code, zeros = append(code, base36[column]), 0
	}
	return code
}

// image applies a symmetry to a displacement.
func (s symmetry) image(p cells.Point) cells.Point {
	return s.orientation.Apply(s.turn(p)).Sub(s.orientation.Apply(cells.Point{}))
}
