package solve

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"life/cli/internal/sat"
	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/forms"
	"life/internal/geometry"
	"life/internal/plural"
	"life/internal/rulenames"
)

// Objects asks for the still lifes, oscillators or spaceships that fit in a box.
type Objects struct {
	Rule       rule.Rule
	Cols, Rows int64 // of the box, whose top-left cell is (0, 0)
	Period     int64
	Move       cells.Point // in one period
	Symmetry   string      // by Catagolue's name; empty for none
	Options
}

func (q Objects) box() cells.Rect { return cells.Box(0, 0, q.Cols, q.Rows) }

func (q Objects) moves() bool { return q.Move != cells.Point{} }

// Check returns an error if the question is not one that [Objects.Find] can answer.
func (q Objects) Check() error {
	if err := checkRule(q.Rule); err != nil {
		return err
	}
	grid := q.Rule.Grid()
	switch {
	case !q.box().In(engine.Area(grid)):
		return fmt.Errorf("a box of %s does not fit on the grid of %s",
			plural.Size(q.Rows, q.Cols), rulenames.Short(q.Rule))
	case q.Move.X != 0 && !isUniform(grid, grid.Cols), q.Move.Y != 0 && !isUniform(grid, grid.Rows):
		return errors.New("an object can keep moving only where the grid is unbounded or a torus")
	case q.moves() && moved(cells.Point{}, q.Move, grid) == cells.Point{}:
		return fmt.Errorf("a move of %d,%d goes right round the torus, so it is no move at all", q.Move.X, q.Move.Y)
	case len(q.placements()) == 0:
		return fmt.Errorf("an object with symmetry %s cannot move by %d,%d, since its image would go another way", q.Symmetry, q.Move.X, q.Move.Y)
	}
	stepped, err := reach(q.box(), 0, 1, q.Rule)
	if err != nil || q.Period > MaxCells/int64(len(stepped)) {
		return ErrTooLarge
	}
	return nil
}

// isUniform reports whether one place is like another along a side of a grid.
func isUniform(grid rule.Grid, side int64) bool { return side == 0 || grid.Topology == rule.Torus }

// Find yields the objects. Of those that differ only in place, phase or orientation,
// it yields the first that it meets.
func (q Objects) Find(ctx context.Context) Answers {
	return answersOf(func(emit func(engine.Frame) error) error {
		if err := q.Check(); err != nil {
			return err
		}
		if !q.canRepeatAfter(q.Period) {
			return nil
		}
		known := shapes{}
		for _, place := range q.placements() {
			if err := q.search(ctx, place, known, emit); err != nil {
				return err
			}
		}
		return nil
	})
}

// canRepeatAfter reports whether the background is the same after so many generations.
func (q Objects) canRepeatAfter(generations int64) bool {
	return generations%2 == 0 || !q.Rule.Alternates()
}

func (q Objects) search(ctx context.Context, place placement, known shapes, emit func(engine.Frame) error) error {
	box, err := around(q.box(), 0, q.Rule.Grid())
	if err != nil {
		return err
	}
	p := newProblem(q.Rule, q.NewSolver(), q.Engine)
	layers := make([]layer, q.Period)
	for i := range layers {
		layers[i] = p.symmetricLayer(box, place)
	}
	if err := q.requireCycle(ctx, p, layers, box); err != nil {
		return err
	}
	q.forbidShorterPeriods(p, layers, box)
	q.forbidCopies(p, layers, box, place)
	p.Require(layers[0].of(box)...)
	if err := p.limitPopulation(q.MaxPopulation, layers[0].of(box)); err != nil {
		return err
	}

	for set, err := range p.solutions(ctx, layers[0], box) {
		if err != nil {
			return err
		}
		object := engine.Frame{Cells: set, Rule: q.Rule}
		phases, err := q.phasesOf(ctx, object)
		if err != nil {
			return err
		}
		isNew, err := q.record(known, phases)
		if err != nil {
			return err
		}
		if !isNew {
			continue
		}
		if err := emit(object); err != nil {
			return err
		}
	}
	return nil
}

// requireCycle requires that each layer becomes the next, and that the last becomes
// the first one moved.
func (q Objects) requireCycle(ctx context.Context, p *problem, layers []layer, box area) error {
	stepped, err := reach(q.box(), 0, 1, q.Rule)
	if err != nil {
		return err
	}
	again := layer{}
	for _, cell := range box {
		to := moved(cell, q.Move, q.Rule.Grid())
		again[to] = layers[0][cell]
		if _, isReached := slices.BinarySearchFunc(stepped, to, geometry.ReadingOrder); !isReached {
			p.Require(again[to].Not())
		}
	}
	for i, after := range slices.Concat(layers[1:], []layer{again}) {
		if err := p.requireStep(ctx, layers[i], after, stepped, int64(i)); err != nil {
			return err
		}
	}
	return nil
}

// forbidShorterPeriods rules out an object that repeats after a fraction of the period,
// having made the same fraction of the move. A blinker, for example, is not of period 4.
func (q Objects) forbidShorterPeriods(p *problem, layers []layer, box area) {
	for parts := int64(2); parts <= q.Period; parts++ {
		divides := q.Period%parts == 0 && q.Move.X%parts == 0 && q.Move.Y%parts == 0
		if !divides || !q.canRepeatAfter(q.Period/parts) {
			continue
		}
		later := layers[q.Period/parts]
		move := cells.Point{X: q.Move.X / parts, Y: q.Move.Y / parts}
		var someCellDiffers []sat.Literal
		unmatched := maps.Clone(later)
		for _, cell := range box {
			to := moved(cell, move, q.Rule.Grid())
			someCellDiffers = append(someCellDiffers, p.Differ(layers[0][cell], later.at(to)))
			delete(unmatched, to)
		}
		// A live cell that nothing in the box has moved to is a difference too.
		p.Require(append(someCellDiffers, unmatched.of(box)...)...)
	}
}

// phasesOf steps an answer through its period with the engine, and checks it on the way.
func (q Objects) phasesOf(ctx context.Context, object engine.Frame) ([]cells.Set, error) {
	var phases []cells.Set
	returns := false
	for now, err := range forms.Generations(ctx, object.Pattern(), q.Period+1, q.Engine) {
		switch {
		case err != nil:
			return nil, err
		case now.Generation == q.Period:
			returns = now.Cells.Equal(movedSet(object.Cells, q.Move, q.Rule.Grid()))
		case !now.Cells.Bounds().In(q.box()):
			return nil, errWrongAnswer
		case q.canRepeatAfter(now.Generation):
			phases = append(phases, now.Cells)
		}
	}
	if !returns || object.Cells.Count() > q.MaxPopulation {
		return nil, errWrongAnswer
	}
	return phases, nil
}

// record adds an object's phases to the known shapes, and reports whether it is a new answer.
func (q Objects) record(known shapes, phases []cells.Set) (isNew bool, err error) {
	if q.moves() && !q.travels(phases) {
		return false, nil
	}
	return known.add(phases, q.Rule)
}

// travels reports whether an object really moves, and takes its whole period to. On a
// torus the clauses leave that open: a stripe right round it is the same when moved.
func (q Objects) travels(phases []cells.Set) bool {
	grid := q.Rule.Grid()
	first := phases[0]
	if movedSet(first, q.Move, grid).Equal(first) {
		return false
	}
	firstCuts := cuts(first, grid)
	repeatsFirst := func(phase cells.Set) bool { return slices.ContainsFunc(firstCuts, cuts(phase, grid)[0].Equal) }
	return !slices.ContainsFunc(phases[1:], repeatsFirst)
}
