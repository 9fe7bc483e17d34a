package analysis

import (
	"context"
	"fmt"
	"maps"
	"math/big"

	"life/engine/cells"
	"life/engine/rule"
)

// Stats describe a cycle.
type Stats struct {
	MinPopulation, MaxPopulation *big.Int
	Heat                         float64  // how many cells change in a generation, on average
	Volatility                   *float64 // the share of its cells that ever change; nil if it moves or has none
	// The cycle runs the same under every rule from MinRule to MaxRule. They are nil
	// unless its own rule counts the neighbours at range 1.
	MinRule, MaxRule *rule.Rule
}

// Stats steps through the cycle to measure it.
func (c Cycle) Stats(ctx context.Context, engine Engine) (Stats, error) {
	if c.Period == 0 {
		return Stats{}, fmt.Errorf("the pattern has no statistics, since %w", ErrNoCycle)
	}
	s := stepper{ctx: ctx, engine: engine.ForParts()}
	stats := Stats{MinPopulation: c.First.Cells.Population(), MaxPopulation: c.First.Cells.Population()}
	var rotor cells.Set // the cells that ever change
	before := c.First.Cells
	changes := new(big.Int)
	for _, f := range s.phases(c.First, c.Period+1) {
		n := f.Cells.Population()
		if n.Cmp(stats.MinPopulation) < 0 {
			stats.MinPopulation = n
		}
		if n.Cmp(stats.MaxPopulation) > 0 {
			stats.MaxPopulation = n
		}
		changed := changedCells(before, f.Cells)
		changes.Add(changes, changed.Population())
		if c.Fate() != Spaceship {
			rotor = rotor.Union(changed)
		}
		before = f.Cells
	}
	stats.Heat = ratio(changes, big.NewInt(c.Period))
	if c.Fate() != Spaceship && c.Fate() != Extinct {
		stats.Volatility = new(ratio(rotor.Population(), rotor.Union(c.First.Cells).Population()))
	}
	if c.First.Rule.Family() == rule.Totalistic {
		stats.MinRule, stats.MaxRule = s.ruleRange(c)
	}
	return stats, s.err
}

func ratio(a, b *big.Int) float64 {
	quotient, _ := new(big.Rat).SetFrac(a, b).Float64()
	return quotient
}

// changedCells returns the cells that have one state in a and another in b.
func changedCells(a, b cells.Set) cells.Set {
	if a.Planes() == 1 && b.Planes() == 1 {
		return a.Xor(b)
	}
	var changed cells.Builder
	states := maps.Collect(a.Intersect(b).All())
	for p, state := range b.Intersect(a).All() {
		if states[p] != state {
			changed.Add(p, cells.Alive)
		}
	}
	return a.Xor(b).Union(changed.Set())
}
