// Package islands steps a pattern on an unbounded grid as a few finite ones.
// It serves the cases that tiles cannot: rules with a range above 1, and grids
// that are unbounded on one axis only.
//
// In n generations a cell influences nothing further off than n times the
// rule's range. So the pattern is cut apart wherever a gap is twice that wide,
// and each island is stepped n generations in a dense grid with such a margin.
// Then the islands are put together and cut anew.
//
// A pattern that comes back to an earlier shape, moved or not, skips ahead.
package islands

import (
	"cmp"
	"context"
	"slices"
	"time"

	"life/engine/cells"
	"life/engine/internal/crew"
	"life/engine/internal/dense"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
)

// A Sea holds a pattern being stepped.
type Sea struct {
	kernel     *kernel.Kernel
	grid       *dense.Grid
	set        cells.Set
	generation int64

	saved              cells.Set
	savedAt, saveAfter int64
}

// New returns a sea that holds set.
func New(k *kernel.Kernel, c *crew.Crew, limit memory.Limit, set cells.Set, generation int64) *Sea {
	return &Sea{kernel: k, grid: dense.New(k, c, limit), set: set, generation: generation, saved: set, savedAt: generation, saveAfter: 1}
}

// Advance takes one round of up to n generations, and returns how many that was.
func (s *Sea) Advance(ctx context.Context, n int64, _ time.Time) (int64, error) {
	// A wider margin means fewer rounds, but more empty cells to step.
	const marginCells = 32
	reach := int64(s.kernel.Rule().Range())
	steps := min(n, max(1, marginCells/reach))

	var next cells.Builder
	for _, island := range s.split(nil, s.set, 2*steps*reach) {
		if err := s.grid.Load(island, s.window(island.Bounds().Grow(steps*reach)), s.generation); err != nil {
			return 0, err
		}
		if _, err := s.grid.Advance(ctx, steps, time.Now().Add(time.Hour)); err != nil {
			return 0, err
		}
		s.grid.AddTo(&next)
	}
	s.set = next.Set()
	s.generation += steps
	return steps + s.skipRepeats(n-steps), nil
}

// window returns box, stretched over any bounded axis of the grid.
func (s *Sea) window(box cells.Rect) cells.Rect {
	grid := s.kernel.Rule().Grid()
	if grid.Cols > 0 {
		box.Min.X, box.Max.X = 0, grid.Cols
	}
	if grid.Rows > 0 {
		box.Min.Y, box.Max.Y = 0, grid.Rows
	}
	return box
}

// split appends the parts of set that lie at least gap cells apart along an
// unbounded axis.
func (s *Sea) split(islands []cells.Set, set cells.Set, gap int64) []cells.Set {
	if set.Empty() {
		return islands
	}
	grid, box := s.kernel.Rule().Grid(), set.Bounds()
	var across, down []cells.Rect
	for span := range set.Spans(box) {
		if grid.Cols == 0 {
			across = append(across, cells.Box(span.Start.X, box.Min.Y, int64(span.Len())*64, box.Rows()))
		}
		if grid.Rows == 0 {
			down = append(down, cells.Box(box.Min.X, span.Start.Y, box.Cols(), 1))
		}
	}
	slices.SortFunc(across, func(a, b cells.Rect) int { return cmp.Compare(a.Min.X, b.Min.X) })
	for _, strips := range [][]cells.Rect{down, across} {
		if strips = mergeNear(strips, gap); len(strips) > 1 {
			for _, strip := range strips {
				islands = s.split(islands, set.Clip(strip), gap)
			}
			return islands
		}
	}
	return append(islands, set)
}

// mergeNear joins neighbours in a sorted list that are less than gap apart.
func mergeNear(strips []cells.Rect, gap int64) []cells.Rect {
	merged := strips[:min(len(strips), 1)]
	for _, strip := range strips {
		if last := &merged[len(merged)-1]; last.Grow(gap).Intersect(strip).Empty() {
			merged = append(merged, strip)
		} else {
			*last = last.Union(strip)
		}
	}
	return merged
}

// skipRepeats jumps as many whole periods as fit in n generations, if the
// pattern has the shape that was saved, and returns their length.
func (s *Sea) skipRepeats(n int64) int64 {
	period := s.generation - s.savedAt
	moved := s.window(s.set.Bounds()).Min.Sub(s.window(s.saved.Bounds()).Min)
	var skipped int64
	if s.kernel.Phase(period) == 0 && s.set.Equal(s.saved.Translate(moved)) {
		// The jump is cut short if it could overflow the coordinates.
		times := min(n/period, cells.MaxCoordinate/max(moved.X, -moved.X, moved.Y, -moved.Y, 1))
		s.set = s.set.Translate(cells.Point{X: moved.X * times, Y: moved.Y * times})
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
