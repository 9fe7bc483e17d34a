package analysis

import (
	"slices"

	"life/engine/cells"
)

// A replay runs a watched pattern again from its checkpoints, to find its lifespan.
type replay struct{ *watcher }

func (r replay) Populations(first, end int64) ([]int64, error) {
	counts, _ := r.populations(r.at(first), end-first)
	return counts, r.err
}

func (r replay) Cells(generation int64) (cells.Set, error) {
	f := r.at(generation)
	return f.Cells, r.err
}

// at steps to a generation from the latest checkpoint that is not past it. It keeps
// the result as a checkpoint too, since the next request is often for one just after.
func (r replay) at(generation int64) Pattern {
	next := len(r.checkpoints)
	for r.checkpoints[next-1].Generation > generation {
		next--
	}
	from := r.checkpoints[next-1]
	f := r.step(from, generation-from.Generation)
	r.checkpoints = slices.Insert(r.checkpoints, next, f)
	return f
}
