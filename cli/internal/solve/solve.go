// Package solve finds patterns with a SAT solver: the [Ancestors] of a frame, and
// [Objects] that repeat.
//
// Both questions are put in the same way. Each generation is a layer, with a variable
// for each cell that is not known. Clauses, which come from the rule's table, tie each
// cell to the 3×3 square around it in the layer before.
package solve

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"life/cli/internal/sat"
	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/rulenames"
)

// MaxCells limits the size of a problem: the cells that are stepped, added up over
// its generations.
const MaxCells = 1 << 16

// The reasons for refusing a question.
var (
	ErrTooLarge = fmt.Errorf("the problem is past the solver's limit of %d cells times generations", MaxCells)
	ErrRule     = errors.New("the solver takes only rules of two states and range 1")
)

// errWrongAnswer would mean a fault in the clauses, since a solver's answer satisfies them.
var errWrongAnswer = errors.New("the solver's answer proved wrong when it was stepped")

// Options are what both questions share.
type Options struct {
	NewSolver     func() sat.Solver
	MaxPopulation int64 // of an answer; [math.MaxInt64] allows any
	Engine        engine.Options
}

// Answers yields different answers until there are no more, or until an error.
type Answers = iter.Seq2[engine.Frame, error]

func checkRule(r rule.Rule) error {
	switch {
	case r.States() != 2:
		return fmt.Errorf("%w, and %s has %d states", ErrRule, rulenames.Short(r), r.States())
	case r.Range() != 1:
		return fmt.Errorf("%w, and %s has range %d", ErrRule, rulenames.Short(r), r.Range())
	}
	return r.Runnable()
}

// solutions yields the live cells of a layer in each solution, and each set of them once.
func (p *problem) solutions(ctx context.Context, l layer, within area) iter.Seq2[cells.Set, error] {
	return func(yield func(cells.Set, error) bool) {
		for {
			model, err := p.Solve(ctx)
			if err != nil {
				yield(cells.Set{}, err)
			}
			if model == nil {
				return
			}
			var alive cells.Builder
			var someCellChanges []sat.Literal
			for _, cell := range within {
				isAlive := model.Holds(l.at(cell))
				if isAlive {
					alive.Add(cell, cells.Alive)
				}
				someCellChanges = append(someCellChanges, sat.Is(l.at(cell), !isAlive))
			}
			if !yield(alive.Set(), nil) {
				return
			}
			p.Require(someCellChanges...)
		}
	}
}

// errStopped ends a search whose reader has had enough.
var errStopped = errors.New("no more answers are wanted")

// answersOf turns a search into a sequence. The search must return any error that emit does.
func answersOf(search func(emit func(engine.Frame) error) error) Answers {
	return func(yield func(engine.Frame, error) bool) {
		err := search(func(f engine.Frame) error {
			if !yield(f, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(engine.Frame{}, err)
		}
	}
}
