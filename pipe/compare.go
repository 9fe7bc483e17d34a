package pipe

import (
	"life/engine/cells"
	"life/format"
	"life/internal/compare"
)

// A Comparison compares frames by their cells, and by whatever else both sides
// state. Two drawings of one size state a position, for example.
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
	comparison := compare.Comparison{Ignore: c.Ignore, IgnoreOrientation: c.IgnoreOrientation}
	found, err := comparison.Streams(first, second, 0)
	if found == nil {
		return nil, err
	}
	d := &Difference{Frame: found.Frame, Ended: found.Ended}
	if d.Ended == 0 {
		d.A = found.Overlay()
		d.B = found.B.Cells
		d.Aspects = found.Aspects(d.A)
	}
	return d, nil
}
