package analysis

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// Stats describe a cycle.
type Stats struct {
	MinPopulation, MaxPopulation *big.Int
	Heat                         float64  // how many cells change in a generation, on average
	Volatility                   *float64 // the share of its cells that ever change; nil if it moves or has none
	// It runs the same under every rule from MinRule to MaxRule. They are nil unless
	// its own rule counts the neighbours at range 1.
	MinRule, MaxRule *rule.Rule
}

// Stats steps through the cycle to measure it.
func (c Cycle) Stats(ctx context.Context, engine Engine) (Stats, error) {
	s := stepper{ctx: ctx, engine: engine.ForParts()}
	stats := Stats{MinPopulation: c.First.Cells.Population(), MaxPopulation: c.First.Cells.Population()}
	var rotor cells.Set
	before, changes := c.First.Cells, new(big.Int)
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

// ruleRange finds the counts of neighbours that never occur in c, by running it
// with the rule's answer to each one reversed.
func (s *stepper) ruleRange(c Cycle) (least, most *rule.Rule) {
	r := c.First.Rule
	counting, _ := r.Counting()
	const birth, survival = 0, 1
	var own [2][]bool
	for n := range counting.Size() + 1 {
		own[birth], own[survival] = append(own[birth], counting.Birth.Has(n)), append(own[survival], counting.Survival.Has(n))
	}
	ruleOf := func(answers [2][]bool) (*rule.Rule, bool) {
		var counts [2]rule.Counts
		for kind := range answers {
			for n, yes := range answers[kind] {
				if yes {
					counts[kind] = append(counts[kind], rule.Interval{Min: n, Max: n})
				}
			}
		}
		changed, err := r.WithCounting(rule.Counting{Neighbourhood: counting.Neighbourhood, Birth: counts[birth], Survival: counts[survival]})
		return &changed, err == nil && changed.Runnable() == nil
	}
	clone := func() [2][]bool { return [2][]bool{slices.Clone(own[birth]), slices.Clone(own[survival])} }
	fewest, fullest := clone(), clone()
	for kind := range own {
		for n, yes := range own[kind] {
			// The background of an unbounded grid has no live neighbours, or all.
			inBackground := kind == birth && n == 0 || kind == survival && n == counting.Size() && r.BirthOnZero()
			if inBackground && !r.Grid().Finite() {
				continue
			}
			answers := clone()
			answers[kind][n] = !yes
			if other, ok := ruleOf(answers); ok && s.runsAlike(c, *other) {
				fewest[kind][n], fullest[kind][n] = false, true
			}
		}
	}
	least, _ = ruleOf(fewest)
	most, _ = ruleOf(fullest)
	return least, most
}

// runsAlike reports whether each phase of c is the same under another rule.
func (s *stepper) runsAlike(c Cycle, other rule.Rule) bool {
	f := c.First
	f.Rule = other
	u, err := s.engine.Open(f)
	if err != nil {
		s.err = err
		return false
	}
	defer u.Close()
	for phase, own := range s.phases(c.First, c.Period+1) {
		f, s.err = u.Next(s.ctx, min(phase, 1))
		if s.err != nil || !f.Cells.Equal(own.Cells) {
			return false
		}
	}
	return true
}
