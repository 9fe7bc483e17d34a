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
		f.Author, f.Comments, f.Period = "", nil, 0
		frames := make([]Frame, len(objects))
		for i, object := range objects {
			frames[i] = f
			frames[i].Frame, err = new(transform.Editor).Fit(f.Frame, object.Cells)
			if err != nil {
				return nil, err
			}
			frames[i].Drawn = frames[i].Extent()
		}
		slices.SortStableFunc(frames, func(a, b Frame) int {
			p, q := a.Cells.Bounds().Min, b.Cells.Bounds().Min
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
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
