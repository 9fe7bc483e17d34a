package analysis

import (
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
		return noApgcode("an apgcode cannot hold decaying states")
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
	best, symmetries := "", symmetriesOf(c.First.Rule)
	for phase := range c.Period {
		f, err := u.Next(ctx, min(phase, 1))
		if err := cmp.Or(err, fitsApgcode(f.Cells)); err != nil {
			return "", err
		}
		// A code is read as generation 0, so it needs that generation's background.
		if f.Generation%2 == 1 && f.Rule.Alternates() || f.Cells.Empty() {
			continue
		}
		for _, s := range symmetries {
			best = betterStrips(s.apply(f.Cells), best)
		}
	}
	switch c.Fate() {
	case Spaceship:
		return fmt.Sprintf("xq%d_%s", c.Period, best), nil
	case Oscillator:
		return fmt.Sprintf("xp%d_%s", c.Period, best), nil
	}
	return fmt.Sprintf("xs%s_%s", c.First.Cells.Population(), cmp.Or(best, "0")), nil
}

// betterStrips returns the strips that draw set, unless best is the better code.
func betterStrips(set cells.Set, best string) string {
	const base36, stripHeight = "0123456789abcdefghijklmnopqrstuvwxyz", 5
	var (
		code    []byte
		columns []byte // of the current strip
		strip   int64
	)
	endStrip := func() {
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
			code, zeros = append(append(code, [...]string{"", "0", "w", "x"}[zeros]...), base36[column]), 0
		}
		columns = columns[:0]
	}
	corner := set.Bounds().Min
	for p := range set.All() {
		p = p.Sub(corner)
		for ; strip < p.Y/stripHeight; strip++ {
			endStrip()
			code = append(code, 'z')
		}
		if best != "" && len(code) > len(best) {
			return best
		}
		columns = append(columns, make([]byte, max(int(p.X)+1-len(columns), 0))...)
		columns[p.X] |= 1 << (p.Y % stripHeight)
	}
	endStrip()
	if best == "" || len(code) < len(best) || len(code) == len(best) && string(code) < best {
		return string(code)
	}
	return best
}
