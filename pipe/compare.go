package pipe

import (
	"fmt"
	"iter"
	"slices"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
)

// A Comparison compares frames by their cells, and by whatever else both of
// their formats keep.
type Comparison struct {
	Ignore            format.Keeps
	IgnoreOrientation bool
}

// A Difference is the first pair of frames that are not the same.
type Difference struct {
	Frame   int       // from 1
	Ended   int       // 1 or 2 if that stream has no such frame
	Aspects []string  // how they differ, in words
	A, B    cells.Set // laid over each other; equal if only other things differ
}

// Compare returns the first difference between two streams, or nil.
func (c Comparison) Compare(first, second Stream) (*Difference, error) {
	next, stop := iter.Pull2(second)
	defer stop()
	n := 1
	for a, err := range first {
		if err != nil {
			return nil, err
		}
		b, err, ok := next()
		if err != nil {
			return nil, err
		} else if !ok {
			return &Difference{Frame: n, Ended: 2}, nil
		}
		if d := c.frames(a, b); d.Aspects != nil {
			d.Frame = n
			return &d, nil
		}
		n++
	}
	if _, err, ok := next(); err != nil || !ok {
		return nil, err
	}
	return &Difference{Frame: n, Ended: 1}, nil
}

func (c Comparison) frames(a, b Frame) Difference {
	d := Difference{A: a.Cells, B: b.Cells}
	differs := func(aspect string, was, is any) {
		d.Aspects = append(d.Aspects, fmt.Sprintf("%s: %v and %v", aspect, was, is))
	}
	compared := a.Format.Keeps() & b.Format.Keeps() &^ c.Ignore
	if compared&format.KeepsGeneration != 0 && a.Generation != b.Generation {
		differs("generation", a.Generation, b.Generation)
	}
	if compared&format.KeepsGrid == 0 {
		a.Rule, b.Rule = a.Rule.WithGrid(rule.Grid{}), b.Rule.WithGrid(rule.Grid{})
	}
	if compared&format.KeepsRule != 0 && !a.Rule.Equal(b.Rule) {
		if name := a.Rule.String(); name == b.Rule.String() {
			differs("rule", "one table called "+name, "another")
		} else {
			differs("rule", a.Rule, b.Rule)
		}
	}

	corner := a.Cells.Bounds().Min
	if c.IgnoreOrientation && isTurned(a, b) {
		d.B = d.A
		return d
	}
	placed := compared&format.KeepsPosition != 0 && !c.IgnoreOrientation
	sameShape := b.Cells.PlacedAt(corner).Equal(a.Cells)
	if sameShape || !placed {
		d.B = b.Cells.PlacedAt(corner)
	}
	if other := b.Cells.Bounds().Min; !sameShape {
		d.Aspects = append(d.Aspects, fmt.Sprintf("cells: populations %s and %s", a.Cells.Population(), b.Cells.Population()))
	} else if placed && other != corner {
		differs("position", fmt.Sprintf("x=%d y=%d", corner.X, corner.Y), fmt.Sprintf("x=%d y=%d", other.X, other.Y))
		d.B = b.Cells
	}
	return d
}

// isTurned reports whether b has a's shape in some orientation: one of a square's,
// or one that a hexagonal rule adds.
func isTurned(a, b Frame) bool {
	return slices.ContainsFunc([]rule.Rule{{}, b.Rule}, func(r rule.Rule) bool {
		images, _ := analysis.Images(b.Cells, r) // what is too large to turn by 60° differs
		return slices.ContainsFunc(images, a.Cells.PlacedAt(cells.Point{}).Equal)
	})
}
