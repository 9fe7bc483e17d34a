package rewind

import (
	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
)

// separateObjects takes the frame apart.
func (r *rewinder) separateObjects() ([]object, error) {
	runsOnPlane := r.frame.Rule.WithGrid(rule.Grid{}).Runnable() == nil
	if !runsOnPlane || background.FillsGrid(r.frame.Rule) || r.frame.Cells.Count() > analysis.MaxCensusPopulation {
		return nil, errCannot
	}
	return r.objectsOf(r.onGrid(r.frame.Cells, 0), func(cluster cells.Set) ([]object, error) {
		return (&untangler{rewinder: r, guessesLeft: maxGuesses}).untangle(cluster)
	})
}

// objectsOf takes the census of f, and passes each cluster that does not repeat to untangle.
func (r *rewinder) objectsOf(f engine.Frame, untangle func(cells.Set) ([]object, error)) ([]object, error) {
	found, err := r.census.Objects(r.ctx, f.Pattern(), r.options)
	if err != nil {
		return nil, err
	}
	var objects []object
	for _, o := range found {
		if o.Cycle != nil {
			objects = append(objects, object{cells: o.Cells, period: o.Cycle.Period, move: o.Cycle.Move})
			continue
		}
		parts, err := untangle(o.Cells)
		if err != nil {
			return nil, err
		}
		objects = append(objects, parts...)
	}
	return objects, nil
}

// wholeAsObject serves a frame that repeats although its parts do not, such as a glider
// that bounces between reflectors, or an oscillator that needs the edges of its grid.
func (r *rewinder) wholeAsObject() ([]object, error) {
	const mostWork = 1 << 28 // live cells times generations
	now := r.onGrid(r.frame.Cells, 0)
	for _, limit := range []int64{8, 64, 512, 4096} {
		if now.Cells.Count() > mostWork/limit {
			break
		}
		cycle, err := analysis.Recur(r.ctx, now.Pattern(), limit, r.options)
		if err != nil {
			return nil, err
		}
		if cycle.Period > 0 {
			return []object{{cells: now.Cells, period: cycle.Period, move: cycle.Move, needsGrid: true}}, nil
		}
		later, err := engine.Step(r.ctx, now, limit, r.options)
		if err != nil {
			return nil, err
		}
		if hasExploded(now.Cells, later.Cells) {
			break
		}
	}
	return nil, errCannot
}

// hasExploded reports whether a pattern has grown so much that a longer look would be slow, and in vain.
func hasExploded(before, after cells.Set) bool {
	const slack = 64
	outgrows := func(now, was int64) bool { return (now-slack)/4 > was }
	box := after.Bounds()
	firstBox := before.Bounds()
	return outgrows(after.Count(), before.Count()) || outgrows(max(box.Cols(), box.Rows()), max(firstBox.Cols(), firstBox.Rows()))
}
