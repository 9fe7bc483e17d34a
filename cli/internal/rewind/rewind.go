// Package rewind runs a pattern backwards, if it is made of objects that repeat.
//
// A rule cannot be run backwards, but a cycle can. One generation ago, a glider was
// what it will be in three generations, moved back by one period's travel.
package rewind

import (
	"context"
	"errors"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/integer"
)

// Objects returns the cells that f's objects had n generations ago. It reports false if f
// is not made of objects that repeat, or if they would meet on the way back.
// The engine has confirmed the answer.
func Objects(ctx context.Context, f engine.Frame, n int64, options engine.Options) (cells.Set, bool, error) {
	if n == 0 {
		return f.Cells, true, nil
	}
	r := &rewinder{ctx: ctx, options: options, frame: f, census: new(analysis.Census), phases: map[phaseKey]cells.Set{}}
	for _, findObjects := range []func() ([]object, error){r.separateObjects, r.wholeAsObject} {
		var earlier cells.Set
		objects, err := findObjects()
		if err == nil {
			earlier, err = r.rewind(objects, n)
		}
		if !errors.Is(err, errCannot) {
			return earlier, err == nil, err
		}
	}
	return cells.Set{}, false, nil
}

var errCannot = errors.New("the pattern cannot be run backwards")

// An object is some cells that repeat.
type object struct {
	cells  cells.Set
	period int64
	move   cells.Point
	// needsGrid is set if the cells repeat on the frame's grid, but perhaps not on the plane.
	needsGrid bool
}

type rewinder struct {
	ctx     context.Context
	options engine.Options
	frame   engine.Frame
	census  *analysis.Census
	// phases saves stepping each of a thousand gliders. Its sets lie as if the object's
	// corner were at (0, 0).
	phases map[phaseKey]cells.Set
}

type phaseKey struct {
	fingerprint uint64
	generations int64
}

// onPlane returns some of the frame's cells as a frame of their own, taken off the grid.
func (r *rewinder) onPlane(set cells.Set) engine.Frame {
	// Of the generation only the parity matters, and a small number leaves room to step.
	return engine.Frame{Cells: set, Rule: r.frame.Rule.WithGrid(rule.Grid{}), Generation: r.frame.Generation & 1}
}

// onGrid returns cells as the frame of n generations ago.
func (r *rewinder) onGrid(set cells.Set, n int64) engine.Frame {
	return engine.Frame{Cells: set, Rule: r.frame.Rule, Generation: (r.frame.Generation - n) & 1}
}

// rewind returns the objects' cells of n generations ago, once the engine has confirmed them.
//
// Objects that meet may explode, and to step that for 10^12 generations would never end.
// So it confirms a short stretch first, and then ever longer ones before it.
func (r *rewinder) rewind(objects []object, n int64) (cells.Set, error) {
	const growth = 4
	distance, err := r.distanceToConfirm(objects, n)
	if err != nil {
		return cells.Set{}, err
	}
	later := r.frame.Cells
	for confirmed := int64(0); confirmed < distance; {
		ago := min(max(growth*confirmed, growth), distance)
		earlier, err := r.cellsAgo(objects, ago)
		if err != nil {
			return cells.Set{}, err
		}
		stepped, err := engine.Step(r.ctx, r.onGrid(earlier, ago), ago-confirmed, r.optionsFor(ago))
		if err != nil {
			return cells.Set{}, err
		}
		if !stepped.Cells.Equal(later) {
			return cells.Set{}, errCannot
		}
		later = earlier
		confirmed = ago
	}
	return r.cellsAgo(objects, n)
}

// optionsFor picks HashLife for a long stretch. Nothing beats it on objects that are apart,
// and to find that out afresh for each stretch would take most of the time.
func (r *rewinder) optionsFor(generations int64) engine.Options {
	const long = 1024
	options := r.options
	suitsHashLife := r.frame.Rule.Range() == 1 && r.frame.Rule.Grid().IsPlane()
	if generations > long && suitsHashLife && options.Algorithm == engine.Auto {
		options.Algorithm = engine.HashLife
	}
	return options
}

// distanceToConfirm returns how many of the n generations the engine has to step. If the
// objects repeat as a whole, as gliders do that go round a torus, that is one such period
// and whatever n leaves over. The periods between are the same again.
func (r *rewinder) distanceToConfirm(objects []object, n int64) (int64, error) {
	period := commonPeriod(objects, r.frame.Rule.Grid(), n)
	if period >= n {
		return n, nil
	}
	earlier, err := r.cellsAgo(objects, period)
	if err != nil {
		return 0, err
	}
	move := r.frame.Cells.Bounds().Min.Sub(earlier.Bounds().Min)
	grid := r.frame.Rule.Grid()
	nearsAnEdge := move.X != 0 && grid.Cols > 0 || move.Y != 0 && grid.Rows > 0
	if nearsAnEdge || !earlier.Translate(move).Equal(r.frame.Cells) {
		return n, nil
	}
	return period + n%period, nil
}

// commonPeriod returns a time after which every object is in the same phase, and has gone
// round the grid a whole number of times. It returns limit if that would be longer.
func commonPeriod(objects []object, grid rule.Grid, limit int64) int64 {
	times := func(a, b int64) int64 {
		if a > limit/b {
			return limit
		}
		return a * b
	}
	lcm := func(a, b int64) int64 { return times(a/integer.GCD(a, b), b) }

	cols, rows := max(grid.Cols, 1), max(grid.Rows, 1)
	// An object that has crossed a reversed edge must cross it again to be as it was.
	laps := 2 * cols * rows
	if grid.Shift == 0 {
		laps /= integer.GCD(cols, rows)
	}
	period := int64(1)
	for _, o := range objects {
		period = lcm(period, o.period)
		if o.move != (cells.Point{}) {
			period = lcm(period, times(o.period, laps))
		}
	}
	return period
}

// cellsAgo puts together the objects as they were n generations ago.
func (r *rewinder) cellsAgo(objects []object, n int64) (cells.Set, error) {
	var all cells.Builder
	grid := r.frame.Rule.Grid()
	for _, o := range objects {
		set, err := r.objectAgo(o, n)
		if err != nil {
			return cells.Set{}, err
		}
		if !set.Bounds().In(cells.Everywhere()) {
			return cells.Set{}, cells.ErrTooFar
		}
		isInside := set.Bounds().In(engine.Area(grid))
		if isInside && len(objects) == 1 {
			return set, nil // It may be far too large to copy cell by cell.
		}
		// Only on these grids does a straight path go on beyond an edge.
		if !isInside && grid.Topology != rule.Torus && grid.Topology != rule.KleinBottle {
			return cells.Set{}, errCannot
		}
		for cell, state := range set.All() {
			x, y, _ := grid.Locate(cell.X, cell.Y)
			all.Add(cells.Point{X: x, Y: y}, state)
		}
	}
	return all.Set(), nil
}

// objectAgo goes back by whole periods, and then forward by what that was too much.
func (r *rewinder) objectAgo(o object, n int64) (cells.Set, error) {
	periods := (n + o.period - 1) / o.period
	set, err := r.objectAfter(o, periods*o.period-n)
	if err != nil {
		return cells.Set{}, err
	}
	farthest := max(o.move.X, -o.move.X, o.move.Y, -o.move.Y)
	if farthest > 2*cells.MaxCoordinate/max(periods, 1) {
		return cells.Set{}, cells.ErrTooFar
	}
	return set.Translate(cells.Point{X: -periods * o.move.X, Y: -periods * o.move.Y}), nil
}

func (r *rewinder) objectAfter(o object, generations int64) (cells.Set, error) {
	if generations == 0 {
		return o.cells, nil
	}
	if o.needsGrid {
		later, err := engine.Step(r.ctx, r.onGrid(o.cells, 0), generations, r.options)
		return later.Cells, err
	}
	// Should two shapes ever share a fingerprint, the engine will not confirm the result.
	key := phaseKey{o.cells.Fingerprint(), generations}
	if _, isKnown := r.phases[key]; !isKnown {
		later, err := engine.Step(r.ctx, r.onPlane(o.cells.PlacedAt(cells.Point{})), generations, r.options)
		if err != nil {
			return cells.Set{}, err
		}
		r.phases[key] = later.Cells
	}
	return r.phases[key].Translate(o.cells.Bounds().Min), nil
}
