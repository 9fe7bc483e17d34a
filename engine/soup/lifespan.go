package soup

import (
	"context"

	"life/engine"
	"life/engine/analysis"
)

// An ash is the remains of a soup, and the generation at which they were found.
type ash struct {
	*analysis.Remains //nolint:staticcheck // It is deprecated for other programs, but exists for this search.
	generation        int64
}

// lifespan runs the soup again, to find when it turned into its ash. It returns
// notAmongLongest as soon as it is clear that this was no later than toBeat.
func (r *runner) lifespan(ctx context.Context, a ash, toBeat int64) (int64, error) {
	if a.generation <= toBeat {
		return notAmongLongest, nil
	}
	findStart := r.startOfPeriodicPopulation
	if a.Whole {
		findStart = r.startOfCycle
	}
	lifespan, err := findStart(ctx, a, max(toBeat, 0))
	if err != nil {
		return 0, err
	}
	if lifespan <= toBeat {
		return notAmongLongest, nil
	}
	return lifespan, nil
}

// startOfPeriodicPopulation returns the generation from which the soup always has the
// population of its ash, or earliest if that is later. The answer is usually close to where
// the ash was found, so this looks back from there through ever longer windows.
func (r *runner) startOfPeriodicPopulation(ctx context.Context, a ash, earliest int64) (int64, error) {
	end := a.generation
	for window := int64(256); end > earliest; window *= 4 {
		from := max(end-window, earliest)
		if err := r.rewind(from); err != nil {
			return 0, err
		}
		start := from
		for at := from; at < end; at++ {
			if err := r.advanceTo(ctx, at); err != nil {
				return 0, err
			}
			if r.plane.Summary().Population != a.PopulationAfter(at-a.generation) {
				start = at + 1
			}
		}
		if start > from {
			return start, nil
		}
		end = from
	}
	return earliest, nil
}

// startOfCycle returns the generation from which the soup has the cells of an ash that
// repeats as a whole, or earliest if that is later.
func (r *runner) startOfCycle(ctx context.Context, a ash, earliest int64) (int64, error) {
	// A run never leaves a cycle, so a binary search finds its start. The first try is
	// at earliest, since most soups have settled by then and need no second.
	early := earliest
	late := a.generation
	for try := early; early < late; try = (early + late) / 2 {
		f, err := engine.Step(ctx, engine.Frame{Cells: r.soup, Rule: r.rule}, try, oneCore)
		if err != nil {
			return 0, err
		}
		if f.Cells.Equal(a.After(try - a.generation)) {
			late = try
		} else {
			early = try + 1
		}
	}
	return late, nil
}
