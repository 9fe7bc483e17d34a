package soup

import (
	"context"

	"life/engine/cells"
)

// A replay runs the current soup again from the runner's checkpoints, to find its lifespan.
type replay struct {
	*runner
	ctx context.Context
}

func (r replay) Populations(first, end int64) ([]int64, error) {
	populations := make([]int64, 0, end-first)
	for generation := first; generation < end; generation++ {
		if err := r.goTo(generation); err != nil {
			return nil, err
		}
		populations = append(populations, r.plane.Summary().Population)
	}
	return populations, nil
}

func (r replay) Cells(generation int64) (cells.Set, error) {
	if err := r.goTo(generation); err != nil {
		return cells.Set{}, err
	}
	return r.plane.Cells()
}

// goTo brings the plane to a generation, which may be an earlier one.
func (r replay) goTo(generation int64) error {
	if generation < r.generation {
		if err := r.rewind(generation); err != nil {
			return err
		}
	}
	return r.advanceTo(r.ctx, generation)
}
