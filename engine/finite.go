package engine

import (
	"context"
	"time"

	"life/engine/cells"
	"life/engine/internal/dense"
	"life/engine/internal/islands"
)

// A finiteGrid steps all of a grid's cells, or only its islands while it is
// nearly empty.
type finiteGrid struct {
	algorithm
	resources

	islandsAllowed bool // whether both the rule and the options allow islands
	asIslands      bool // whether the algorithm is islands now

	start, generation int64
	nextCheck         int64 // the age at which a dense grid is next checked for being sparse
}

// cellsPerByte is how many cells of a dense grid take as long to step as a byte
// of an island's flat size, at the worst.
const cellsPerByte = 800

// suitsIslands reports whether set is sparse enough to be stepped as islands.
func (g *finiteGrid) suitsIslands(set cells.Set) bool {
	grid := g.rule.Grid()
	worthOfCells := grid.Cols * grid.Rows
	if g.asIslands {
		// Islands keep a pattern until it is twice as large as one that they would take,
		// so that a pattern near the threshold does not move back and forth.
		worthOfCells *= 2
	}
	return g.islandsAllowed && set.FlatSize() < worthOfCells/cellsPerByte
}

// load gives set to whichever algorithm suits it.
func (g *finiteGrid) load(set cells.Set) error {
	if g.suitsIslands(set) {
		g.replace(islands.New(g.kernel(), g.pool, g.limit, set, g.generation))
		g.asIslands = true
		return nil
	}
	grid := dense.New(g.kernel(), g.pool, g.limit)
	if err := grid.Load(set, Area(g.rule.Grid()), g.generation); err != nil {
		grid.Close()
		return err
	}
	g.replace(grid)
	g.asIslands = false
	return nil
}

func (g *finiteGrid) replace(a algorithm) {
	const firstCheck = 1024
	g.Close()
	g.algorithm = a
	g.nextCheck = max(2*g.age(), firstCheck)
}

func (g *finiteGrid) age() int64 { return g.generation - g.start }

func (g *finiteGrid) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	if err := g.reconsider(); err != nil {
		return 0, err
	}
	done, err := g.algorithm.Advance(ctx, n, deadline)
	g.generation += done
	return done, err
}

// reconsider moves the pattern if the other algorithm now suits it better. Islands
// have their cells at hand, so they are checked every time. Reading a dense grid takes
// as long as several generations, so that is checked each time its age has doubled.
func (g *finiteGrid) reconsider() error {
	isDue := g.asIslands || g.age() >= g.nextCheck
	if !g.islandsAllowed || !isDue {
		return nil
	}
	g.nextCheck = 2 * g.age()
	set, err := g.Cells()
	if err != nil || g.suitsIslands(set) == g.asIslands {
		return err
	}
	return g.load(set)
}

func (g *finiteGrid) Close() {
	if g.algorithm != nil {
		g.algorithm.Close()
	}
}
