package pipe

import (
	"context"
	"slices"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/internal/geometry"
	"life/internal/remarks"
	"life/pipe/transform"
)

// Split replaces each frame by one for each of its objects, in place, from top
// to bottom and then left to right.
func Split(ctx context.Context, in Stream, options engine.Options) Stream {
	var census analysis.Census
	split := func(ctx context.Context, f Frame, options engine.Options) (splitFrame, error) {
		objects, err := census.Objects(ctx, f.Pattern(), options)
		if err != nil {
			return splitFrame{}, err
		}
		return arrange(f, objects)
	}
	return func(yield func(Frame, error) bool) {
		for whole, err := range Parallel(ctx, in, options, split) {
			if err != nil && !yield(Frame{}, err) {
				return
			}
			for _, object := range whole.objects {
				if !yield(remarks.WithCells(whole.frame, object), nil) {
					return
				}
			}
		}
	}
}

// A splitFrame is a frame and the cells of its objects. A frame takes far more memory than
// a small object, so each object gets its own only as it is passed on.
type splitFrame struct {
	frame   Frame
	objects []cells.Set
}

// arrange puts the objects of f on its grid, and in order.
func arrange(f Frame, objects []analysis.Object) (splitFrame, error) {
	sets := make([]cells.Set, len(objects))
	for i, object := range objects {
		fitted, err := new(transform.Editor).Fit(f.Frame, object.Cells)
		if err != nil {
			return splitFrame{}, err
		}
		sets[i] = fitted.Cells
	}
	slices.SortStableFunc(sets, geometry.CornerOrder)
	return splitFrame{f, sets}, nil
}
