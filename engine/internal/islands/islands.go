// Package islands steps a pattern as a few small dense grids. It serves the
// cases that tiles cannot: rules with a range above 1, grids that are unbounded
// on one axis only, and finite grids that are nearly empty.
//
// In n generations a cell influences nothing further off than n times the
// rule's range. So the pattern is cut apart wherever a gap is twice that wide,
// and each island is stepped n generations in a dense grid with such a margin.
// Then the islands are put together and cut anew.
//
// A pattern that comes back to an earlier shape, moved or not, skips ahead; see
// package skip.
package islands

import (
	"context"
	"time"

	"life/engine/cells"
	"life/engine/internal/dense"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/skip"
)

// A Pattern is a set of cells being stepped as islands.
type Pattern struct {
	kernel     kernel.Kernel
	grid       *dense.Grid // steps each island in turn
	edges      edges
	set        cells.Set
	generation int64

	skipper skip.Skipper
	saved   cells.Set   // the skipper's copy
	move    cells.Point // how far the pattern moves in a period, once that is known
}

// marginCells is the width of the margin around an island. A wider one means fewer
// rounds, but more empty cells to step.
const marginCells = 32

// New returns a pattern that holds set. The kernel's rule must be one that [Suits] accepts.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit, set cells.Set, generation int64) *Pattern {
	p := &Pattern{
		kernel:     k,
		grid:       dense.New(k, pool, limit),
		edges:      edgesOf(k.Rule().Grid()),
		set:        set,
		generation: generation,
	}
	const firstSave = 1 // A set is immutable, so saving it costs nothing.
	p.skipper = skip.New(generation, firstSave, func() { p.saved = p.set }, p.matchesSaved)
	return p
}

// Advance takes one round of up to n generations, and returns how many that was.
func (p *Pattern) Advance(ctx context.Context, n int64, _ time.Time) (int64, error) {
	reach := int64(p.kernel.Rule().Range())
	steps := min(n, max(1, marginCells/reach))
	margin := steps * reach

	var next cells.Builder
	for _, island := range p.edges.split(nil, p.set, 2*margin) {
		window := p.edges.window(island.Bounds().Grow(margin))
		if err := p.grid.Load(island, window, p.generation); err != nil {
			return 0, err
		}
		// Every island has to finish the round, so the deadline is out of reach.
		if _, err := p.grid.Advance(ctx, steps, time.Now().Add(time.Hour)); err != nil {
			return 0, err
		}
		p.grid.AddTo(&next)
	}
	p.set = p.edges.fold(next.Set())
	p.generation += steps
	steps += p.skipRepeats(n - steps)

	// Coordinates within the limit cannot overflow in one round and one skip, but they
	// could in several. So the limit is checked after each.
	if !p.set.Bounds().In(cells.Everywhere()) {
		return steps, cells.ErrTooFar
	}
	return steps, nil
}

// matchesSaved reports whether the pattern has the saved shape, and will go on coming
// back to it for ever. If so, it notes how far the pattern has moved.
func (p *Pattern) matchesSaved(age int64) bool {
	move := p.set.Bounds().Min.Sub(p.saved.Bounds().Min)
	if p.kernel.Phase(age) != 0 || p.edges.blocks(move) || !p.set.Equal(p.saved.Translate(move)) {
		return false
	}
	p.move = move
	return true
}

// skipRepeats jumps as many whole periods as fit in n generations, and returns how
// many generations that was.
func (p *Pattern) skipRepeats(n int64) int64 {
	periods, length := p.skipper.Periods(p.generation, n)
	if periods == 0 {
		return 0
	}
	across, down := p.edges.across, p.edges.down
	periods = min(periods, across.mostMoves(p.move.X), down.mostMoves(p.move.Y))
	distance := cells.Point{X: across.distance(p.move.X, periods), Y: down.distance(p.move.Y, periods)}
	p.set = p.edges.fold(p.set.Translate(distance))
	p.generation += periods * length
	return periods * length
}

// Cells returns the pattern.
func (p *Pattern) Cells() (cells.Set, error) { return p.set, nil }

// Close frees the pattern's memory.
func (p *Pattern) Close() { p.grid.Close() }
