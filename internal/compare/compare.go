// Package compare finds the first difference between two streams of frames, and describes it.
package compare

import (
	"cmp"
	"iter"
	"slices"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/internal/footprint"
	"life/internal/forms"
)

// A Comparison compares frames by their cells, and by whatever else both sides state.
type Comparison struct {
	Ignore            format.Keeps
	IgnoreOrientation bool
	Grid              *Grid // nil unless the user gave one

	// Uncompared gathers what was not ignored, and yet could not be compared in some pair of frames.
	Uncompared format.Keeps
	// UnusedGrid is a finite grid that one side was on, although position could not be compared.
	UnusedGrid rule.Grid
	// Centred is set if a side that has coordinates of its own was centred on Grid instead.
	Centred bool
}

// A Difference is the first pair of frames that are not the same.
type Difference struct {
	Frame int // from 1
	// Ended is 1 or 2 if that stream has no such frame. A or B is then its last one.
	Ended int
	A, B  format.Pattern

	compared format.Keeps
	// placed is A's cells in the coordinates of B, if position is compared.
	placed    cells.Set
	sameCells bool
	// generationsRise is set if a generation's number tells which frame is meant.
	generationsRise bool
}

// Streams returns the first difference between two streams, or nil. A frame
// that has to be turned is turned within the cap on memory.
func (c *Comparison) Streams(first, second iter.Seq2[format.Pattern, error], memory footprint.Cap) (*Difference, error) {
	nextOfSecond, stop := iter.Pull2(second)
	defer stop()

	d := &Difference{generationsRise: true}
	for a, err := range first {
		if err != nil {
			return nil, err
		}
		b, err, ok := nextOfSecond()
		if err != nil {
			return nil, err
		}
		if !ok {
			d.advance(&a, nil)
			d.Ended = 2
			return d, nil
		}
		a, b, err = c.place(a, b)
		if err != nil {
			return nil, err
		}
		d.advance(&a, &b)
		same, err := c.same(d, memory)
		if err != nil {
			return nil, err
		}
		if !same {
			return d, nil
		}
	}

	b, err, ok := nextOfSecond()
	if err != nil || !ok {
		return nil, err
	}
	d.advance(nil, &b)
	d.Ended = 1
	return d, nil
}

// advance moves on to the next pair of frames. A stream that has ended keeps its last one.
func (d *Difference) advance(a, b *format.Pattern) {
	d.Frame++
	if a != nil {
		d.noteGenerations(d.A, *a)
		d.A = *a
	}
	if b != nil {
		d.noteGenerations(d.B, *b)
		d.B = *b
	}
}

// noteGenerations is given two frames that follow one another in a stream. In a stream
// of separate patterns, each may be generation 0.
func (d *Difference) noteGenerations(before, after format.Pattern) {
	if d.Frame > 1 && hasGeneration(after) && after.Generation <= before.Generation {
		d.generationsRise = false
	}
}

// same compares the present pair of frames, and notes in d what a description needs.
func (c *Comparison) same(d *Difference, memory footprint.Cap) (bool, error) {
	ignored := c.Ignore
	if c.IgnoreOrientation {
		ignored |= format.KeepsPosition // Turning a pattern also moves it.
	}
	stated := d.A.Format.Keeps() & d.B.Format.Keeps()
	if offset, ok := offsetBetween(d.A, d.B); ok {
		stated |= format.KeepsPosition
		d.placed = d.A.Cells.Translate(offset)
	}
	d.compared = stated &^ ignored
	c.Uncompared |= ^stated &^ ignored
	if (stated|ignored)&format.KeepsPosition == 0 {
		c.UnusedGrid = cmp.Or(c.UnusedGrid, d.A.Rule.Grid(), d.B.Rule.Grid())
	}

	var err error
	switch {
	case c.IgnoreOrientation:
		d.sameCells, err = isTurned(d.A, d.B, memory)
	case d.comparesPosition():
		d.sameCells = d.placed.Equal(d.B.Cells)
	default:
		d.sameCells = sameShape(d.A.Cells, d.B.Cells)
	}
	return d.sameCells && d.sameGeneration() && d.sameRule(), err
}

func (d *Difference) comparesPosition() bool { return d.compared&format.KeepsPosition != 0 }

func (d *Difference) sameGeneration() bool {
	return d.compared&format.KeepsGeneration == 0 || d.A.Generation == d.B.Generation
}

func (d *Difference) sameRule() bool {
	a, b := d.rules()
	return d.compared&format.KeepsRule == 0 || a.Equal(b)
}

// rules returns the two rules, without their grids unless those are compared.
func (d *Difference) rules() (a, b rule.Rule) {
	if d.compared&format.KeepsGrid == 0 {
		return d.A.Rule.WithGrid(rule.Grid{}), d.B.Rule.WithGrid(rule.Grid{})
	}
	return d.A.Rule, d.B.Rule
}

func sameShape(a, b cells.Set) bool { return b.PlacedAt(a.Bounds().Min).Equal(a) }

// isTurned reports whether b has a's shape in some orientation. It tries the eight
// of a square, which Conway's rule has, and then those of b's rule, which may be hexagonal.
func isTurned(a, b format.Pattern, memory footprint.Cap) (bool, error) {
	if a.Cells.Count() != b.Cells.Count() {
		return false, nil
	}
	for o := range cells.Orientations {
		// A long row is far larger as a column, so it is turned only if the box would be right.
		if !turnsInto(b.Cells.Bounds(), o, a.Cells.Bounds()) {
			continue
		}
		if err := memory.CheckTurn(b.Cells, o); err != nil {
			return false, err
		}
		if sameShape(b.Cells.Orient(o), a.Cells) {
			return true, nil
		}
	}
	if len(forms.Turns(b.Rule)) == len(analysis.Symmetries(b.Rule)) {
		return false, nil // The rule has no other turns.
	}

	// All the images are held at once. About four stand as b does, and as many are transposed.
	const imagesOfEachKind = 4
	if memory.Share(imagesOfEachKind).CheckTurn(b.Cells, cells.Transpose) != nil {
		return false, memory.Exceeded()
	}
	// An error means that b is too large to turn by 60°. It then counts as different.
	images, _ := analysis.Images(b.Cells, b.Rule)
	shape := a.Cells.PlacedAt(cells.Point{})
	return slices.ContainsFunc(images, shape.Equal), nil
}

// turnsInto reports whether a box has the size of another, once it is turned.
func turnsInto(box cells.Rect, o cells.Orientation, other cells.Rect) bool {
	if o&cells.Transpose != 0 {
		return box.Cols() == other.Rows() && box.Rows() == other.Cols()
	}
	return box.Cols() == other.Cols() && box.Rows() == other.Rows()
}
