package soup

import (
	"context"
	"time"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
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
	lifespan int64            // may be -1 if it is no longer than the one to beat
	grows    bool
}

// alone steps a soup's pieces without asking for other cores.
var alone = engine.Options{Siblings: 1}

// A runner settles one soup after another, on one core.
type runner struct {
	*Search
	plane      *tiles.Plane
	soup       cells.Set
	generation int64
	kept       []analysis.Pattern // the soup, and some generations that may need to be run again
	trend      trend
}

// newRunner returns a runner whose plane must be closed.
func (s *Search) newRunner() *runner {
	plane, _ := tiles.New(s.kernel, parallel.NewPool(1), memory.Limit{}, cells.Set{}, 0) // no cells cannot fail to fit
	return &runner{Search: s, plane: plane}
}

// rewind goes back to the given generation, or to one before it.
func (r *runner) rewind(generation int64) error {
	for r.kept[len(r.kept)-1].Generation > generation {
		r.kept = r.kept[:len(r.kept)-1]
	}
	last := r.kept[len(r.kept)-1]
	r.generation = last.Generation
	return r.plane.Reload(last.Cells)
}

// keep spares a long life from being run again from its start. It keeps only even
// generations, since the plane takes any as generation 0.
func (r *runner) keep(toBeat int64) error {
	const keepEvery = 32 * countEvery
	if r.generation%keepEvery != 0 || r.generation+keepEvery <= toBeat {
		return nil
	}
	set, err := r.plane.Cells()
	r.kept = append(r.kept, analysis.Pattern{Cells: set, Generation: r.generation})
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

func (r *runner) settle(ctx context.Context, soup cells.Set, toBeat int64) (ending, error) {
	box := soup.Bounds()
	r.soup = soup.PlacedAt(tiles.Middle.Sub(cells.Point{X: box.Cols() / 2, Y: box.Rows() / 2}))
	r.kept = append(r.kept[:0], analysis.Pattern{Cells: r.soup})
	if err := r.rewind(0); err != nil {
		return ending{}, err
	}
	// Conway's longest-lived soups stay well within these, even with eight copies of their ash.
	copies := int64(len(r.recipe.Symmetry.group(1, 1).motions) + 1)
	mostCells := copies * (10_000 + 2*r.recipe.Cols*r.recipe.Rows)
	work := mostCells * analysis.DefaultHorizon / 3
	r.trend = trend{r.trend.counts[:0], r.trend.runs[:0]}
	for r.generation < analysis.DefaultHorizon && work > 0 {
		if err := r.advanceTo(ctx, r.generation+countEvery); err != nil {
			return ending{}, err
		}
		population := r.plane.Summary().Population
		if population > mostCells {
			break
		}
		work -= population * countEvery
		if err := r.keep(toBeat); err != nil {
			return ending{}, err
		}
		switch r.trend.add(population) {
		case steady:
			set, err := r.plane.Cells()
			if err != nil {
				return ending{}, err
			}
			if ash, ok := r.sieve.Sift(ctx, analysis.Pattern{Cells: set, Rule: r.rule, Generation: r.generation}, alone); ok {
				lifespan, err := r.lifespan(ctx, ash, r.generation, toBeat)
				return ending{objects: ash.Objects, lifespan: lifespan}, err
			}
		case longSteady:
			o, err := r.foresee(ctx, analysis.DefaultHorizon)
			return ending{o.Objects, o.Lifespan, o.Growth > 0}, err
		case longRising:
			// Its growth need not be proved to last. That cannot be done for puffers
			// that fly apart, as a symmetry's copies do.
			o, err := r.foresee(ctx, 4*r.generation+10_000)
			return ending{o.Objects, o.Lifespan, !o.Settles()}, err
		case changing:
		}
	}
	return ending{}, ctx.Err()
}

func (r *runner) foresee(ctx context.Context, limit int64) (analysis.Outcome, error) {
	return analysis.Foresee(ctx, analysis.Pattern{Cells: r.soup, Rule: r.rule}, limit, alone)
}

// lifespan runs a soup again, to find when it turned into the ash that it is at
// the given generation. It returns -1 as soon as that shows to be no later than toBeat.
func (r *runner) lifespan(ctx context.Context, ash *analysis.Remains, generation, toBeat int64) (int64, error) {
	if generation <= toBeat {
		return -1, nil
	}
	if ash.Whole {
		return r.startOfCycle(ctx, ash, generation, toBeat)
	}
	for window, end := int64(256), generation; end > max(toBeat, 0); window *= 4 {
		from, lifespan := max(end-window, toBeat, 0), int64(0)
		err := r.rewind(from)
		for at := from; at < end && err == nil; at++ {
			err = r.advanceTo(ctx, at)
			if r.plane.Summary().Population != ash.PopulationAfter(at-generation) {
				lifespan = at + 1
			}
		}
		if err != nil || lifespan > 0 {
			return lifespan, err
		}
		end = from
	}
	if toBeat >= 0 {
		return -1, nil
	}
	return 0, nil
}

// startOfCycle is [runner.lifespan] for ash that repeats as a whole.
func (r *runner) startOfCycle(ctx context.Context, ash *analysis.Remains, generation, toBeat int64) (int64, error) {
	// Once in the cycle, always in it. The first try is the likeliest to end the search.
	early, late := max(toBeat, 0), generation
	for try := early; early < late; try = (early + late) / 2 {
		f, err := engine.Step(ctx, engine.Frame{Cells: r.soup, Rule: r.rule}, try, alone)
		if err != nil {
			return 0, err
		}
		if f.Cells.Equal(ash.After(try - generation)) {
			late = try
		} else {
			early = try + 1
		}
	}
	if late <= toBeat {
		return -1, nil
	}
	return late, nil
}
