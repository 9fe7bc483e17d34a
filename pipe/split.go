package pipe

import (
	"cmp"
	"context"
	"slices"

	"life/engine"
	"life/engine/analysis"
	"life/pipe/transform"
)

// Split replaces each frame by one for each of its objects, in place, from top
// to bottom and then left to right.
func Split(ctx context.Context, in Stream, options engine.Options) Stream {
	var census analysis.Census
	split := func(ctx context.Context, f Frame, options engine.Options) ([]Frame, error) {
		objects, err := census.Objects(ctx, f.Pattern(), options)
		if err != nil {
			return nil, err
		}
		// These were about the whole pattern, and need not be true of its parts.
		f.Author = ""
		f.Comments = nil
		f.Period = 0
		frames := make([]Frame, len(objects))
		for i, object := range objects {
			frames[i] = f
			frames[i].Frame, err = new(transform.Editor).Fit(f.Frame, object.Cells)
			if err != nil {
				return nil, err
			}
			frames[i].Drawn = frames[i].Extent()
		}
		slices.SortStableFunc(frames, inReadingOrder)
		return frames, nil
	}
	return func(yield func(Frame, error) bool) {
		for frames, err := range Parallel(ctx, in, options, split) {
			if err != nil && !yield(Frame{}, err) {
				return
			}
			for _, f := range frames {
				if !yield(f, nil) {
					return
				}
			}
		}
	}
}

// inReadingOrder compares frames by the top-left corners of their cells.
func inReadingOrder(a, b Frame) int {
	cornerA := a.Cells.Bounds().Min
	cornerB := b.Cells.Bounds().Min
	return cmp.Or(cmp.Compare(cornerA.Y, cornerB.Y), cmp.Compare(cornerA.X, cornerB.X))
}
