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

// A Pattern is a set of cells being stepped as islands.
type Pattern struct {
	kernel     kernel.Kernel
	grid       *dense.Grid
	edges      edges
	set        cells.Set
	generation int64

	saved              cells.Set
	savedAt, saveAfter int64
}

// New returns a pattern that holds set. Its grid must be one that [Suits] it.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit, set cells.Set, generation int64) *Pattern {
	return &Pattern{
		kernel: k, grid: dense.New(k, pool, limit), edges: edgesOf(k.Rule().Grid()),
		set: set, generation: generation, saved: set, savedAt: generation, saveAfter: 1,
	}
}

// Advance takes one round of up to n generations, and returns how many that was.
func (p *Pattern) Advance(ctx context.Context, n int64, _ time.Time) (int64, error) {
	// A wider margin means fewer rounds, but more empty cells to step.
	const marginCells = 32
	reach := int64(p.kernel.Rule().Range())
	steps := min(n, max(1, marginCells/reach))

	var next cells.Builder
	for _, island := range p.edges.split(nil, p.set, 2*steps*reach) {
		if err := p.grid.Load(island, p.edges.window(island.Bounds().Grow(steps*reach)), p.generation); err != nil {
			return 0, err
		}
		if _, err := p.grid.Advance(ctx, steps, time.Now().Add(time.Hour)); err != nil {
			return 0, err
		}
		p.grid.AddTo(&next)
	}
	p.set = p.edges.fold(next.Set())
	p.generation += steps
	steps += p.skipRepeats(n - steps)
	// One round or skip cannot overflow from within the limit, but a few could.
	if !p.set.Bounds().In(cells.Everywhere()) {
		return steps, cells.ErrTooFar
	}
	return steps, nil
}

// skipRepeats jumps as many whole periods as fit in n generations, if the
// pattern has the shape that was saved, and returns their length.
func (p *Pattern) skipRepeats(n int64) int64 {
	period := p.generation - p.savedAt
	moved := p.set.Bounds().Min.Sub(p.saved.Bounds().Min)
	var skipped int64
	if p.kernel.Phase(period) == 0 && p.set.Equal(p.saved.Translate(moved)) {
		x, y := p.edges.across, p.edges.down
		times := min(n/period, x.mostMoves(moved.X), y.mostMoves(moved.Y))
		p.set = p.edges.fold(p.set.Translate(cells.Point{X: x.distance(moved.X, times), Y: y.distance(moved.Y, times)}))
		skipped = times * period
		p.generation += skipped
	}
	if period >= p.saveAfter || skipped > 0 {
		p.saved, p.savedAt, p.saveAfter = p.set, p.generation, 2*period
	}
	return skipped
}

// Cells returns the pattern.
func (p *Pattern) Cells() (cells.Set, error) { return p.set, nil }

// Close frees the pattern's memory.
func (p *Pattern) Close() { p.grid.Close() }
