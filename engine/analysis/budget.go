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
	left   *int64 // shared by all copies; negative once the budget has run out
}

// Costs, in units of one cell stepped for one generation.
const (
	fullBudget = 600_000_000

	callCost    = 500          // for asking an engine for anything
	countCost   = 2            // for each cell of a generation that is stepped by itself and counted
	copyCost    = 12           // for each cell that goes into an engine or comes out
	keepCost    = 4 * copyCost // for each cell that is kept, so that memory is bounded too
	scanCost    = 2 * copyCost // for each cell of each phase that is looked over
	connectCost = 250          // for each cell of a set that is split into pieces
	pairCost    = 10           // for comparing two paths
)

var errOverBudget = errors.New("the analysis has used up its budget")

// workToForesee returns the budget for looking limit generations ahead of f.
func workToForesee(f Pattern, limit int64) int64 {
	// A large soup takes about half of this, for each of its cells, to settle and be proved ash.
	const workPerCell = 16_000
	work := int64(fullBudget)
	// A pattern that is too large for a census could not be proved ash with any budget.
	if count := population(f); count <= MaxCensusPopulation {
		// A short look ahead needs no more than stepping that far.
		work = max(work, count*min(limit, workPerCell))
	}
	// A far limit raises the usual budget in proportion, up to tenfold.
	return max(work, fullBudget/DefaultHorizon*min(limit, 10*DefaultHorizon))
}

func newBudget(engine Engine, work int64) budget { return budget{engine.ForParts(), &work} }

// spend pays for count items of the given cost. Once it has failed, it always fails.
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

// population counts the cells of f. It is exact for any pattern that a budget can afford.
func population(f Pattern) int64 { return capped(f.Cells.Population()) }

// capped limits a count, so that multiplying it by a cost cannot overflow.
func capped(n *big.Int) int64 {
	const most = math.MaxInt64 >> 24
	if n.IsInt64() {
		return min(n.Int64(), most)
	}
	return most
}

// weight returns the cost of stepping a population for one generation.
func weight(r rule.Rule, population int64) int64 {
	// A finite grid is stepped even where it is empty. This many of its cells cost one unit.
	const emptyCellsPerUnit = 256
	grid := r.Grid()
	reach := int64(r.Range())
	cost := population + grid.Cols*grid.Rows/emptyCellsPerUnit + 16*reach*reach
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
	return &budgeted{Universe: u, budget: b, rule: f.Rule, weight: w}, err
}

// A budgeted universe pays for each step from a budget.
type budgeted struct {
	Universe
	budget budget
	rule   rule.Rule
	weight int64 // of the current generation
}

func (u *budgeted) Next(ctx context.Context, n int64) (Pattern, error) {
	if err := u.budget.spend(n, u.weight); err != nil {
		return Pattern{}, err
	}
	if err := u.budget.spend(1, callCost+copyCost*u.weight); err != nil {
		return Pattern{}, err
	}
	f, err := u.Universe.Next(ctx, n)
	if err != nil {
		return f, err
	}
	// The step was paid for at the old weight. A pattern that grew pays for its average growth too.
	before := u.weight
	u.weight = weight(u.rule, population(f))
	return f, u.budget.spend(n, max(u.weight-before, 0)/2)
}

func (u *budgeted) NextPopulation(ctx context.Context) (*big.Int, error) {
	// Counting visits every generation. That costs more for each cell when the
	// pattern is too large for the processor's cache.
	const fitsInCache = 1 << 15
	const maxFactor = 16
	excess := max(u.weight-fitsInCache, 0)
	factor := min(1+4*excess/fitsInCache, maxFactor)
	if err := u.budget.spend(factor, callCost+countCost*u.weight); err != nil {
		return nil, err
	}
	count, err := nextPopulation(ctx, u.Universe)
	if err == nil {
		u.weight = weight(u.rule, capped(count))
	}
	return count, err
}
