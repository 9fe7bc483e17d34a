// Package lifespan finds when a pattern turned into its final objects.
//
// The lifespan is the first generation that consists of those objects alone, and after
// which they stay alone. To compare the cells of every generation would be slow. So
// the search first goes back to the last generation that has the wrong population, and
// compares cells only from there on. The population alone does not decide, since a
// dying spark may have just as many cells as the unfinished object beside it lacks.
package lifespan

import "life/engine/cells"

// Objects repeat and never meet, so they are known at any time without stepping.
type Objects interface {
	// After returns their cells n generations after they were found. For an earlier
	// time, n is negative.
	After(n int64) cells.Set
	// PopulationAfter is like After, but only counts the cells.
	PopulationAfter(n int64) int64
}

// A Replay runs a pattern again, to look at its earlier generations.
type Replay interface {
	// Populations counts the cells of each generation from first up to, but not including, end.
	Populations(first, end int64) ([]int64, error)
	// Cells returns one generation.
	Cells(generation int64) (cells.Set, error)
}

// Find returns the lifespan of a run that began at generation start, and that
// consisted of the objects at generation found.
func Find(run Replay, objects Objects, start, found int64) (int64, error) {
	generation, err := startOfFinalPopulation(run, objects, start, found)
	if err != nil {
		return 0, err
	}
	for ; generation < found; generation++ {
		set, err := run.Cells(generation)
		if err != nil {
			return 0, err
		}
		if set.Equal(objects.After(generation - found)) {
			break
		}
	}
	return generation, nil
}

// startOfFinalPopulation returns the generation from which the run always has as many
// cells as the objects. That is usually close to where they were found, so it looks
// back from there through ever longer windows.
func startOfFinalPopulation(run Replay, objects Objects, start, found int64) (int64, error) {
	const firstWindow = 256
	end := found
	for window := int64(firstWindow); end > start; window *= 2 {
		first := max(end-window, start)
		populations, err := run.Populations(first, end)
		if err != nil {
			return 0, err
		}
		for generation := end - 1; generation >= first; generation-- {
			if populations[generation-first] != objects.PopulationAfter(generation-found) {
				return generation + 1, nil
			}
		}
		end = first
	}
	return start, nil
}
