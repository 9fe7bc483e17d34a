package analysis

import (
	"context"
	"errors"
	"math"
	"math/big"

	"life/engine/rule"
)

// A budget is an engine that stops after a fixed amount of work. It counts
// cells and generations, never time or storage, so it runs out at the same
// point with every algorithm on every machine.
type budget struct {
	engine Engine
	left   *int64
}

// Costs, in units of one cell stepped for one generation.
const (
	fullBudget = 600_000_000

	callCost    = 500 // of asking an engine for anything
	countCost   = 2   // of a cell, in a generation that is stepped alone and counted
	copyCost    = 12  // of a cell that goes into an engine or comes out
	connectCost = 250 // of a cell, when a set is split into pieces
	pairCost    = 10  // of comparing two paths
)

var errOverBudget = errors.New("the analysis has used up its budget")

func newBudget(engine Engine, work int64) budget { return budget{engine.ForParts(), &work} }

func (b budget) spend(count, cost int64) error {
	if count > *b.left/max(cost, 1) {
		*b.left = -1
	}
	if *b.left < 0 {
		return errOverBudget
	}
	*b.left -= count * cost
	return nil
}

// spend counts work that no engine does, if the stepper is on a budget.
func (s *stepper) spend(count, cost int64) {
	if b, ok := s.engine.(budget); ok && s.err == nil {
		s.err = b.spend(count, cost)
	}
}

// population is exact for any pattern that a budget can afford.
func population(f Pattern) int64 { return capped(f.Cells.Population()) }

func capped(n *big.Int) int64 {
	const most = math.MaxInt64 >> 24
	if n.IsInt64() {
		return min(n.Int64(), most)
	}
	return most
}

// weight returns the cost of one generation of so many cells.
func weight(r rule.Rule, population int64) int64 {
	const cellsPerUnit = 256 // of empty space that is stepped all the same
	grid, reach := r.Grid(), int64(r.Range())
	cost := population + grid.Cols*grid.Rows/cellsPerUnit + 16*reach*reach
	if reach > 1 {
		cost *= 4
	}
	return cost
}

func (b budget) ForParts() Engine { return b }

func (b budget) Open(f Pattern) (Universe, error) {
	w := weight(f.Rule, population(f))
	if err := b.spend(1, 4*callCost+copyCost*w); err != nil {
		return nil, err
	}
	u, err := b.engine.Open(f)
	return &budgeted{u, b, f.Rule, w}, err
}

type budgeted struct {
	Universe
	budget budget
	rule   rule.Rule
	weight int64 // of the current generation
}

func (u *budgeted) Next(ctx context.Context, n int64) (Pattern, error) {
	if u.budget.spend(n, u.weight) != nil || u.budget.spend(1, callCost+copyCost*u.weight) != nil {
		return Pattern{}, errOverBudget
	}
	f, err := u.Universe.Next(ctx, n)
	if err != nil {
		return f, err
	}
	before := u.weight
	u.weight = weight(u.rule, population(f))
	return f, u.budget.spend(n, max(u.weight-before, 0)/2)
}

func (u *budgeted) NextPopulation(ctx context.Context) (*big.Int, error) {
	// A pattern too large for the cache is dearer still, since no generation is skipped.
	const fitsInCache, mostFactor = 1 << 15, 16
	factor := min(1+4*max(u.weight-fitsInCache, 0)/fitsInCache, mostFactor)
	if err := u.budget.spend(factor, callCost+countCost*u.weight); err != nil {
		return nil, err
	}
	count, err := nextPopulation(ctx, u.Universe)
	if err == nil {
		u.weight = weight(u.rule, capped(count))
	}
	return count, err
}
