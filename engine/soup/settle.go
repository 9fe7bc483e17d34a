package soup

import (
	"context"
	"time"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/internal/lifespan"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/tiles"
)

// A soup runs on tiles, and its cells are counted now and then. When the counts
// hold steady, the sieve proves that it is ash. The few that grow steadily, or
// that the sieve cannot tell, go to the slower [analysis.Foresee].

// An ending is what became of a soup.
type ending struct {
	objects  map[string]int64 // nil unless it settled
	lifespan int64            // may be notAmongLongest
	grows    bool
}

// notAmongLongest stands for a lifespan that is no longer than the one to beat. Finding a
// lifespan means running the soup again, so that is done only when the result may list it.
const notAmongLongest = -1

// oneCore steps patterns without asking for other cores, which are busy with other soups.
var oneCore = engine.Options{Siblings: 1}

// A runner settles one soup after another, on one core.
type runner struct {
	*Search
	plane       *tiles.Plane
	soup        cells.Set
	generation  int64
	checkpoints []analysis.Pattern // the soup, and some later generations from which to run it again
	trend       trend
}

// newRunner returns a runner whose plane must be closed.
func (s *Search) newRunner() *runner {
	// An empty set fits on any plane, so there is no error to check.
	plane, _ := tiles.New(s.kernel, parallel.NewPool(1), memory.Limit{}, cells.Set{}, 0)
	return &runner{Search: s, plane: plane}
}

// rewind goes back to the latest checkpoint at or before the given generation.
func (r *runner) rewind(generation int64) error {
	last := len(r.checkpoints) - 1
	for r.checkpoints[last].Generation > generation {
		last--
	}
	r.checkpoints = r.checkpoints[:last+1]
	r.generation = r.checkpoints[last].Generation
	return r.plane.Reload(r.checkpoints[last].Cells)
}

// checkpointIfDue saves the cells now and then, so that a long life need not be run
// again from its start.
func (r *runner) checkpointIfDue(toBeat int64) error {
	// The interval must be even. The plane takes the cells that it loads as
	// generation 0, and under some rules odd generations have another background.
	const interval = 32 * countEvery
	if r.generation%interval != 0 {
		return nil
	}
	if r.generation+2*interval <= toBeat {
		// A replay seldom goes back far before toBeat, so a later checkpoint will serve.
		return nil
	}
	set, err := r.plane.Cells()
	r.checkpoints = append(r.checkpoints, analysis.Pattern{Cells: set, Generation: r.generation})
	return err
}

func (r *runner) advanceTo(ctx context.Context, generation int64) error {
	for r.generation < generation {
		done, err := r.plane.Advance(ctx, generation-r.generation, time.Time{})
		if err != nil {
			return err
		}
		r.generation += done
	}
	return ctx.Err()
}

// start puts a new soup in the middle of a tile, and forgets the one before.
func (r *runner) start(soup cells.Set) error {
	box := soup.Bounds()
	r.soup = soup.PlacedAt(tiles.Middle.Sub(cells.Point{X: box.Cols() / 2, Y: box.Rows() / 2}))
	r.checkpoints = append(r.checkpoints[:0], analysis.Pattern{Cells: r.soup})
	r.trend.reset()
	return r.rewind(0)
}

// limits returns the population at which a soup is given up as unsettled, and the work
// that it may take, in cells times generations. The longest-lived soups of Conway's rule
// stay well within these, even where a symmetry makes eight copies of their ash.
func (r *runner) limits() (maxPopulation, work int64) {
	maxPopulation = r.recipe.Symmetry.copies() * (10_000 + 2*r.recipe.Cols*r.recipe.Rows)
	return maxPopulation, maxPopulation * analysis.DefaultHorizon / 3
}

// settle runs a soup to its end. The lifespan is exact if it is longer than toBeat.
func (r *runner) settle(ctx context.Context, soup cells.Set, toBeat int64) (ending, error) {
	if err := r.start(soup); err != nil {
		return ending{}, err
	}
	maxPopulation, workLeft := r.limits()
	for r.generation < analysis.DefaultHorizon && workLeft > 0 {
		if err := r.advanceTo(ctx, r.generation+countEvery); err != nil {
			return ending{}, err
		}
		population := r.plane.Summary().Population
		if population > maxPopulation {
			break
		}
		workLeft -= population * countEvery
		if err := r.checkpointIfDue(toBeat); err != nil {
			return ending{}, err
		}
		switch r.trend.add(population) {
		case steady:
			if e, isAsh, err := r.sift(ctx, toBeat); isAsh || err != nil {
				return e, err
			}
		case longSteady:
			o, err := r.foresee(ctx, analysis.DefaultHorizon)
			return ending{objects: o.Objects, lifespan: o.Lifespan, grows: o.Growth > 0}, err
		case longRising:
			// The soup counts as growing unless it is proved to settle. Growth cannot be
			// proved for puffers that fly apart, as a symmetry's copies do.
			o, err := r.foresee(ctx, 4*r.generation+10_000)
			return ending{objects: o.Objects, lifespan: o.Lifespan, grows: !o.Settles()}, err
		case changing:
		}
	}
	return ending{}, ctx.Err()
}

// sift returns the soup's ending if the soup is ash at the current generation.
func (r *runner) sift(ctx context.Context, toBeat int64) (e ending, isAsh bool, err error) {
	set, err := r.plane.Cells()
	if err != nil {
		return ending{}, false, err
	}
	now := analysis.Pattern{Cells: set, Rule: r.rule, Generation: r.generation}
	remains, isAsh := r.sieve.Sift(ctx, now, oneCore)
	if !isAsh {
		return ending{}, false, nil
	}
	e = ending{objects: remains.Objects, lifespan: notAmongLongest}
	if r.generation > toBeat {
		e.lifespan, err = lifespan.Find(replay{r, ctx}, remains, 0, r.generation)
	}
	return e, true, err
}

func (r *runner) foresee(ctx context.Context, limit int64) (analysis.Outcome, error) {
	return analysis.Foresee(ctx, analysis.Pattern{Cells: r.soup, Rule: r.rule}, limit, oneCore)
}
