package engine

import (
	"context"
	"time"

	"life/engine/cells"
	"life/engine/internal/dense"
	"life/engine/internal/islands"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// A finiteGrid steps all of a grid's cells, or only its islands while it is
// nearly empty.
type finiteGrid struct {
	algorithm
	kernel kernel.Kernel
	pool   *parallel.Pool
	limit  memory.Limit

	islandsAllowed    bool // by the rule and the options
	start, generation int64
	nextCheck         int64 // the age at which a dense grid is next checked for being sparse
}

// cellsPerByte is how many cells of a dense grid take as long to step as a byte
// of an island's flat size, at the worst.
const cellsPerByte = 800

func (g *finiteGrid) isSparse(set cells.Set, slack int64) bool {
	grid := g.kernel.Rule().Grid()
	return g.islandsAllowed && set.FlatSize() < slack*grid.Cols*grid.Rows/cellsPerByte
}

func (g *finiteGrid) load(set cells.Set) error {
	if g.isSparse(set, 1) {
		g.replace(islands.New(g.kernel, g.pool, g.limit, set, g.generation))
		return nil
	}
	grid := dense.New(g.kernel, g.pool, g.limit)
	if err := grid.Load(set, Area(g.kernel.Rule().Grid()), g.generation); err != nil {
		grid.Close()
		return err
	}
	g.replace(grid)
	return nil
}

func (g *finiteGrid) replace(a algorithm) {
	g.Close()
	const firstCheck = 1024
	g.algorithm, g.nextCheck = a, max(2*(g.generation-g.start), firstCheck)
}

func (g *finiteGrid) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	_, asIslands := g.algorithm.(*islands.Pattern)
	// Reading a dense grid costs several generations, so it is done ever more seldom.
	if age := g.generation - g.start; asIslands || g.islandsAllowed && age >= g.nextCheck {
		g.nextCheck = 2 * age
		set, err := g.Cells()
		if err == nil && (asIslands && !g.isSparse(set, 2) || !asIslands && g.isSparse(set, 1)) {
			err = g.load(set)
		}
		if err != nil {
			return 0, err
		}
	}
	done, err := g.algorithm.Advance(ctx, n, deadline)
	g.generation += done
	return done, err
}

func (g *finiteGrid) Close() {
	if g.algorithm != nil {
		g.algorithm.Close()
	}
}
