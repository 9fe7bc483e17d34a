package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"life/engine/cells"
	"life/engine/rule"
)

// An apgcode names an object that repeats. It starts with the object's kind and its
// period or population, and ends with a drawing of its cells (see strips.go).
// For example, the glider is xq4_153, a spaceship of period 4 that is drawn as 153.

// Limits on an apgcode.
const (
	maxApgcodePeriod = 10_000
	maxApgcodeBox    = 1 << 22 // cells in the bounding box
)

// A NoApgcodeError says why a pattern has no apgcode.
type NoApgcodeError struct{ error }

func (e *NoApgcodeError) Unwrap() error { return e.error }

func noApgcode(format string, args ...any) error {
	return &NoApgcodeError{fmt.Errorf(format, args...)}
}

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

// fitsApgcode returns an error if an apgcode cannot hold the set.
func fitsApgcode(set cells.Set) error {
	if set.Planes() > 1 {
		return noApgcode("an apgcode cannot hold states above 1")
	}
	if box := set.Bounds(); box.Exceeds(maxApgcodeBox) {
		return noApgcode("a box %d wide and %d high is past the limit of %d cells for an apgcode", box.Cols(), box.Rows(), maxApgcodeBox)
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
		const longestPeriod = 1000
		c.First.Rule = r.WithGrid(rule.Grid{})
		onPlane, err := Recur(ctx, c.First, min(c.Period, longestPeriod), engine)
		if err != nil {
			return "", err
		}
		// A glider has period 32 on a torus of 8×8 cells, and period 4 on the plane.
		sameObject := onPlane.Period != 0 && c.Period%onPlane.Period == 0
		if !sameObject {
			return "", nil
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
		otherBackground := f.Generation%2 == 1 && f.Rule.Alternates()
		if otherBackground || f.Cells.Empty() {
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
