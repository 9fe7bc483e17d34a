// Package steady notices when a run comes back to one of its latest generations.
//
// Reading a generation's cells takes far longer than stepping to it. So wherever the
// engine can give a summary, only that is remembered. Equal summaries merely suggest a
// repeat: the earlier generation is then made again, and the cells decide.
//
// Generations that have no summary are compared by their cells, in an [analysis.History].
package steady

import (
	"cmp"
	"context"
	"math"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// A Detector follows one universe through every generation of a run.
type Detector struct {
	universe *engine.Universe
	depth    int64 // how many earlier generations a repeat is looked for in
	past     past

	summaries summaries
	// byCellsUntil is the last generation that has to be compared by its cells, because
	// it is within depth of one that had no summary.
	byCellsUntil int64
	history      *analysis.History // nil while summaries suffice
}

// New returns a detector for a universe that has just been loaded with first, under
// the given options.
func New(u *engine.Universe, first engine.Frame, depth int, options engine.Options) *Detector {
	return &Detector{
		universe:     u,
		depth:        int64(depth),
		past:         newPast(first, int64(depth), options),
		summaries:    newSummaries(depth),
		byCellsUntil: first.Generation - 1,
	}
}

// Period returns the distance to the latest generation that the universe's current one
// repeats, or 0. It must be called once at each generation, starting with the first.
func (d *Detector) Period(ctx context.Context) (int64, error) {
	if err := d.past.follow(d.universe); err != nil {
		return 0, err
	}
	generation := d.universe.Generation()
	if summary, ok := d.universe.Summary(); ok {
		d.summaries.add(generation, summary)
	} else {
		d.summaries.clear()
		d.byCellsUntil = generation + min(d.depth, math.MaxInt64-generation)
	}
	if generation <= d.byCellsUntil {
		return d.periodByCells(ctx)
	}
	d.history = nil
	return d.periodBySummaries(ctx)
}

func (d *Detector) periodBySummaries(ctx context.Context) (int64, error) {
	for generation := range d.summaries.likeLatest {
		now, err := d.universe.Frame()
		if err != nil {
			return 0, err
		}
		earlier, err := d.past.frameAt(ctx, generation)
		if err != nil {
			return 0, err
		}
		if now.Repeats(earlier) {
			return now.Generation - generation, nil
		}
	}
	return 0, nil
}

func (d *Detector) periodByCells(ctx context.Context) (int64, error) {
	now, err := d.universe.Frame()
	if err != nil {
		return 0, err
	}
	if d.history != nil {
		return d.addToHistory(ctx, now)
	}

	// The generations before this one are known only by their summaries, so they are
	// made again for the history.
	d.history = &analysis.History{Depth: int(d.depth)}
	for earlier, err := range d.past.frames(ctx, now.Generation-d.depth, now.Generation) {
		if err == nil {
			_, err = d.addToHistory(ctx, earlier)
		}
		if err != nil {
			return 0, err
		}
	}
	return d.addToHistory(ctx, now)
}

// addToHistory is [analysis.History.Add] with a context for any generation that has to
// be made again, and with the error if that fails.
func (d *Detector) addToHistory(ctx context.Context, f engine.Frame) (int64, error) {
	var firstErr error
	d.history.Replay = func(generation int64) cells.Set {
		earlier, err := d.past.frameAt(ctx, generation)
		firstErr = cmp.Or(firstErr, err)
		return earlier.Cells
	}
	period := d.history.Add(f.Pattern())
	return period, firstErr
}
