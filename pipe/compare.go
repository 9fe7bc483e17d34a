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
	Frame   int      // from 1
	Ended   int      // 1 or 2 if that stream has no such frame
	Aspects []string // how they differ, in words
	// A and B are the cells of the two frames, placed so that they can be drawn over
	// each other. They are equal if the frames differ only in other aspects.
	A, B cells.Set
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
		}
		if !ok {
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

// frames compares two frames. The result has no aspects if they are the same.
func (c Comparison) frames(a, b Frame) Difference {
	d := Difference{A: a.Cells, B: b.Cells}
	compared := a.Format.Keeps() & b.Format.Keeps() &^ c.Ignore
	if compared&format.KeepsGeneration != 0 && a.Generation != b.Generation {
		d.add("generation", a.Generation, b.Generation)
	}
	if compared&format.KeepsGrid == 0 {
		a.Rule = a.Rule.WithGrid(rule.Grid{})
		b.Rule = b.Rule.WithGrid(rule.Grid{})
	}
	if compared&format.KeepsRule != 0 && !a.Rule.Equal(b.Rule) {
		if name := a.Rule.String(); name == b.Rule.String() {
			d.add("rule", "one table called "+name, "another")
		} else {
			d.add("rule", a.Rule, b.Rule)
		}
	}
	if c.IgnoreOrientation && isTurned(a, b) {
		d.B = d.A
		return d
	}
	d.compareCells(compared&format.KeepsPosition != 0 && !c.IgnoreOrientation)
	return d
}

// compareCells compares A and B. If position does not matter, it moves B onto A.
func (d *Difference) compareCells(positionMatters bool) {
	cornerA := d.A.Bounds().Min
	cornerB := d.B.Bounds().Min
	moved := d.B.PlacedAt(cornerA)
	switch {
	case !moved.Equal(d.A):
		d.add("cells", "populations "+d.A.Population().String(), d.B.Population())
	case positionMatters && cornerA != cornerB:
		d.add("position", fmt.Sprintf("x=%d y=%d", cornerA.X, cornerA.Y), fmt.Sprintf("x=%d y=%d", cornerB.X, cornerB.Y))
	}
	if !positionMatters {
		d.B = moved
	}
}

// add notes an aspect in which the frames differ, with its value in each.
func (d *Difference) add(aspect string, inA, inB any) {
	d.Aspects = append(d.Aspects, fmt.Sprintf("%s: %v and %v", aspect, inA, inB))
}

// isTurned reports whether b has a's shape in some orientation. It tries the eight
// of a square, which Conway's rule has, and then those of b's rule, which may be hexagonal.
func isTurned(a, b Frame) bool {
	shape := a.Cells.PlacedAt(cells.Point{})
	var conway rule.Rule
	for _, r := range []rule.Rule{conway, b.Rule} {
		// An error means that b is too large to turn by 60°. It then counts as different.
		images, _ := analysis.Images(b.Cells, r)
		if slices.ContainsFunc(images, shape.Equal) {
			return true
		}
	}
	return false
}
