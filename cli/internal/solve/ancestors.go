package solve

import (
	"context"
	"errors"

	"life/cli/internal/rewind"
	"life/cli/internal/sat"
	"life/engine"
	"life/engine/cells"
	"life/internal/integer"
)

// Ancestors asks for the patterns that become a frame.
type Ancestors struct {
	Of          engine.Frame
	Generations int64
	Margin      int64 // how far outside the frame's bounding box an answer may have cells
	Options
}

// Find yields the ancestors. If the frame's objects can simply be run backwards, that
// answer comes first, wherever it lies. The solver is asked only for those after it.
func (q Ancestors) Find(ctx context.Context) Answers {
	return answersOf(func(emit func(engine.Frame) error) error {
		// This is the frame as an answer will arrive at it. Its number is not the same as
		// before if the answer's has stopped at 0.
		arrival := q.Of
		arrival.Generation = q.start() + q.Generations
		rewound, isRewound, err := rewind.Objects(ctx, arrival, q.Generations, q.Engine)
		if err != nil {
			return err
		}
		isRewound = isRewound && rewound.Count() <= q.MaxPopulation
		if isRewound {
			if err := emit(q.answer(rewound)); err != nil {
				return err
			}
		}
		if q.Generations == 0 {
			return nil
		}
		return q.search(ctx, func(f engine.Frame) error {
			if isRewound && f.Cells.Equal(rewound) {
				return nil
			}
			return emit(f)
		})
	})
}

// start returns the generation number of an answer, which is never negative.
func (q Ancestors) start() int64 {
	start := q.Of.Generation - q.Generations
	if start < 0 && q.Of.Rule.Alternates() {
		// An odd number says that the background is alive, so an odd one must stay odd.
		return integer.Modulo(start, 2)
	}
	return max(start, 0)
}

// answer makes a frame of an ancestor's cells. It keeps the remarks that stepping keeps.
func (q Ancestors) answer(set cells.Set) engine.Frame {
	return engine.Frame{Cells: set, Rule: q.Of.Rule, Generation: q.start(), Name: q.Of.Name, RNG: q.Of.RNG}
}

// box returns the box that the margin is measured from.
func (q Ancestors) box() cells.Rect {
	switch {
	case !q.Of.Cells.Empty():
		return q.Of.Cells.Bounds()
	case q.Of.Rule.Grid().Finite():
		return q.Of.Extent()
	}
	return cells.Box(0, 0, 1, 1)
}

// areas returns where cells may be alive in each generation, from an answer to the frame.
// Only the answer is held to the margin. What comes of it may spread as fast as it can.
func (q Ancestors) areas() ([]area, error) {
	var areas []area
	stepped := 0
	for age := int64(0); age <= q.Generations; age++ {
		a, err := reach(q.box(), q.Margin, age, q.Of.Rule)
		if err != nil {
			return nil, err
		}
		if age > 0 {
			stepped += max(len(a), 1)
		}
		if stepped > MaxCells {
			return nil, ErrTooLarge
		}
		areas = append(areas, a)
	}
	return areas, nil
}

func (q Ancestors) search(ctx context.Context, emit func(engine.Frame) error) error {
	if err := checkRule(q.Of.Rule); err != nil {
		return err
	}
	areas, err := q.areas()
	if err != nil {
		return err
	}

	p := newProblem(q.Of.Rule, q.NewSolver(), q.Engine)
	var layers []layer
	for _, a := range areas[:q.Generations] {
		layers = append(layers, p.unknownLayer(a))
	}
	layers = append(layers, knownLayer(q.Of.Cells))
	for age := range q.Generations {
		if err := p.requireStep(ctx, layers[age], layers[age+1], areas[age+1], q.start()+age); err != nil {
			return err
		}
	}
	if err := p.limitPopulation(q.MaxPopulation, layers[0].of(areas[0])); err != nil {
		return err
	}

	for set, err := range p.solutions(ctx, layers[0], areas[0]) {
		if err != nil {
			return err
		}
		ancestor := q.answer(set)
		if err := q.check(ctx, ancestor); err != nil {
			return err
		}
		if err := emit(ancestor); err != nil {
			return err
		}
	}
	return nil
}

// check steps an answer with the engine.
func (q Ancestors) check(ctx context.Context, ancestor engine.Frame) error {
	later, err := engine.Step(ctx, ancestor, q.Generations, q.Engine)
	if err != nil {
		return err
	}
	if !later.Cells.Equal(q.Of.Cells) || ancestor.Cells.Count() > q.MaxPopulation {
		return errWrongAnswer
	}
	return nil
}

// MarginCoversGrid reports whether a wider margin would make no difference.
func (q Ancestors) MarginCoversGrid() bool {
	grid := q.Of.Rule.Grid()
	a, err := around(q.box(), q.Margin, grid)
	return err == nil && grid.Finite() && int64(len(a)) == grid.Cols*grid.Rows
}

// IsGardenOfEden reports whether it can prove that the frame has no parent at all on its
// grid, however large or populous.
//
// The proof asks only that the cells near the frame's box come out right, and leaves
// whatever lies further out free. Any true parent would be a solution of that.
// It uses the built-in solver, since another program's "no" cannot be checked.
func (q Ancestors) IsGardenOfEden(ctx context.Context) (bool, error) {
	if q.Generations == 0 {
		return false, nil
	}
	const leastBorder = 3 // how many rings of dead cells around the box are part of the proof
	border := max(q.Margin+1, leastBorder)
	near, nearErr := around(q.box(), border, q.Of.Rule.Grid())
	parents, parentsErr := around(q.box(), border+1, q.Of.Rule.Grid())
	if errors.Is(errors.Join(nearErr, parentsErr), ErrTooLarge) {
		return false, nil
	}

	p := newProblem(q.Of.Rule, sat.BuiltIn(), q.Engine)
	if err := p.requireStep(ctx, p.unknownLayer(parents), knownLayer(q.Of.Cells), near, q.Of.Generation-1); err != nil {
		return false, err
	}
	model, err := p.Solve(ctx)
	return err == nil && model == nil, err
}
