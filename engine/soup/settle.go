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

// A run is a soup being stepped.
type run struct {
	*tiles.Plane
	search     *Search
	generation int64
}

func (s *Search) start(soup cells.Set) (*run, error) {
	plane, err := tiles.New(s.kernel, parallel.NewPool(1), memory.Limit{}, soup, 0)
	return &run{Plane: plane, search: s}, err
}

func (r *run) advanceTo(ctx context.Context, generation int64) error {
	for r.generation < generation {
		done, err := r.Advance(ctx, generation-r.generation, time.Time{})
		if err != nil {
			return err
		}
		r.generation += done
	}
	return ctx.Err()
}

func (r *run) pattern() (analysis.Pattern, error) {
	set, err := r.Cells()
	return analysis.Pattern{Cells: set, Rule: r.search.rule, Generation: r.generation}, err
}

func (s *Search) settle(ctx context.Context, soup cells.Set, toBeat int64) (ending, error) {
	r, err := s.start(soup)
	if err != nil {
		return ending{}, err
	}
	defer r.Close()
	// Conway's longest-lived soups stay well within these, even with eight copies of their ash.
	copies := int64(len(s.recipe.Symmetry.group(1, 1).motions) + 1)
	mostCells := copies * (10_000 + 2*s.recipe.Cols*s.recipe.Rows)
	work := mostCells * analysis.DefaultHorizon / 3
	var t trend
	for r.generation < analysis.DefaultHorizon && work > 0 {
		if err := r.advanceTo(ctx, r.generation+countEvery); err != nil {
			return ending{}, err
		}
		population := r.Summary().Population
		if population > mostCells {
			break
		}
		work -= population * countEvery
		switch t.add(population) {
		case steady:
			f, err := r.pattern()
			if err != nil {
				return ending{}, err
			}
			if ash, ok := s.sieve.Sift(ctx, f, alone); ok {
				lifespan, err := s.lifespan(ctx, soup, ash, r.generation, toBeat)
				return ending{objects: ash.Objects, lifespan: lifespan}, err
			}
		case longSteady:
			return s.foresee(ctx, soup, analysis.DefaultHorizon)
		case longRising:
			return s.foresee(ctx, soup, 4*r.generation+10_000)
		case changing:
		}
	}
	return ending{}, ctx.Err()
}

func (s *Search) foresee(ctx context.Context, soup cells.Set, limit int64) (ending, error) {
	o, err := analysis.Foresee(ctx, analysis.Pattern{Cells: soup, Rule: s.rule}, limit, alone)
	return ending{o.Objects, o.Lifespan, o.Kind == analysis.Gun || o.Kind == analysis.Puffer}, err
}

// lifespan runs a soup again, to find when it turned into the ash that it is at
// the given generation. It returns -1 as soon as that shows to be no later than toBeat.
func (s *Search) lifespan(ctx context.Context, soup cells.Set, ash *analysis.Remains, generation, toBeat int64) (int64, error) {
	if generation <= toBeat {
		return -1, nil
	}
	if ash.Whole {
		return s.startOfCycle(ctx, soup, ash, generation, toBeat)
	}
	for window, end := int64(256), generation; end > max(toBeat, 0); window *= 4 {
		r, err := s.start(soup)
		if err != nil {
			return 0, err
		}
		from, lifespan := max(end-window, toBeat, 0), int64(0)
		for at := from; at < end && err == nil; at++ {
			err = r.advanceTo(ctx, at)
			if r.Summary().Population != ash.PopulationAfter(at-generation) {
				lifespan = at + 1
			}
		}
		r.Close()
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

// startOfCycle is [Search.lifespan] for ash that repeats as a whole.
func (s *Search) startOfCycle(ctx context.Context, soup cells.Set, ash *analysis.Remains, generation, toBeat int64) (int64, error) {
	// Once in the cycle, always in it. The first try is the likeliest to end the search.
	early, late := max(toBeat, 0), generation
	for try := early; early < late; try = (early + late) / 2 {
		f, err := engine.Step(ctx, engine.Frame{Cells: soup, Rule: s.rule}, try, alone)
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
