// Package islands steps a pattern as a few small dense grids. It serves the
// cases that tiles cannot: rules with a range above 1, grids that are unbounded
// on one axis only, and finite grids that are nearly empty.
//
// In n generations a cell influences nothing further off than n times the
// rule's range. So the pattern is cut apart wherever a gap is twice that wide,
// and each island is stepped n generations in a dense grid with such a margin.
// Then the islands are put together and cut anew.
//
// A pattern that comes back to an earlier shape, moved or not, skips ahead.
package islands

import (
	"context"
	"time"

	"life/engine/cells"
	"life/engine/internal/dense"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// A Sea holds a pattern being stepped.
type Sea struct {
	kernel     *kernel.Kernel
	grid       *dense.Grid
	chart      chart
	set        cells.Set
	generation int64

	saved              cells.Set
	savedAt, saveAfter int64
}

// New returns a sea that holds set. Its grid must be one that [Suits] it.
func New(k *kernel.Kernel, c *parallel.Pool, limit memory.Limit, set cells.Set, generation int64) *Sea {
	return &Sea{
		kernel: k, grid: dense.New(k, c, limit), chart: chartOf(k.Rule().Grid()),
		set: set, generation: generation, saved: set, savedAt: generation, saveAfter: 1,
	}
}

// Advance takes one round of up to n generations, and returns how many that was.
func (s *Sea) Advance(ctx context.Context, n int64, _ time.Time) (int64, error) {
	// A wider margin means fewer rounds, but more empty cells to step.
	const marginCells = 32
	reach := int64(s.kernel.Rule().Range())
	steps := min(n, max(1, marginCells/reach))

	var next cells.Builder
	for _, island := range s.chart.split(nil, s.set, 2*steps*reach) {
		if err := s.grid.Load(island, s.chart.window(island.Bounds().Grow(steps*reach)), s.generation); err != nil {
			return 0, err
		}
		if _, err := s.grid.Advance(ctx, steps, time.Now().Add(time.Hour)); err != nil {
			return 0, err
		}
		s.grid.AddTo(&next)
	}
	s.set = s.chart.fold(next.Set())
	s.generation += steps
	return steps + s.skipRepeats(n-steps), nil
}

// skipRepeats jumps as many whole periods as fit in n generations, if the
// pattern has the shape that was saved, and returns their length.
func (s *Sea) skipRepeats(n int64) int64 {
	period := s.generation - s.savedAt
	moved := s.set.Bounds().Min.Sub(s.saved.Bounds().Min)
	var skipped int64
	if s.kernel.Phase(period) == 0 && s.set.Equal(s.saved.Translate(moved)) {
		x, y := s.chart.across, s.chart.down
		times := min(n/period, x.mostMoves(moved.X), y.mostMoves(moved.Y))
		s.set = s.chart.fold(s.set.Translate(cells.Point{X: x.distance(moved.X, times), Y: y.distance(moved.Y, times)}))
		skipped = times * period
		s.generation += skipped
	}
	if period >= s.saveAfter || skipped > 0 {
		s.saved, s.savedAt, s.saveAfter = s.set, s.generation, 2*period
	}
	return skipped
}

// Cells returns the pattern.
func (s *Sea) Cells() (cells.Set, error) { return s.set, nil }

// Close frees the sea's memory.
func (s *Sea) Close() { s.grid.Close() }
