package report

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"life/cli/internal/traits"
	"life/engine/rule"
)

// Stats are the measures of a cycle, as they are written.
type Stats struct {
	MinPopulation *big.Int `json:"min_population"`
	MaxPopulation *big.Int `json:"max_population"`
	Heat          float64  `json:"heat"`
	Volatility    *float64 `json:"volatility"`
	MinRule       *string  `json:"min_rule"`
	MaxRule       *string  `json:"max_rule"`

	MinIsotropicRule *string `json:"min_isotropic_rule"`
	MaxIsotropicRule *string `json:"max_isotropic_rule"`
	Mod              *int64  `json:"mod"`
}

// findCycleToMeasure chooses the cycle that the statistics are about. If there is none, they stay null.
func (r *Report) findCycleToMeasure() error {
	r.Stats = new(*Stats) // The key is now written, if only as null.
	cycle := r.cycle
	if cycle.Period == 0 {
		if err := r.Find("outcome"); err != nil {
			return err
		}
		cycle = r.outcome.Cycle
	}
	// A cycle of separate oscillators can be far longer than anything that was stepped.
	tooLong := cycle.Period > r.examiner.Horizon
	if cycle.Period == 0 || tooLong || cycle.First.Cells.Empty() {
		return nil
	}
	r.measured = cycle
	*r.Stats = new(Stats)
	return nil
}

// measure fills in some of the statistics, if there is a cycle to measure.
func (r *Report) measure(fill func(*Stats) error) error {
	if *r.Stats == nil {
		return nil
	}
	end := r.examiner.Meter.Begin("measuring the cycle")
	defer end()
	return fill(*r.Stats)
}

func (r *Report) findMeasures() error {
	return r.measure(func(stats *Stats) error {
		found, err := r.measured.Stats(r.ctx, r.engine)
		stats.MinPopulation = found.MinPopulation
		stats.MaxPopulation = found.MaxPopulation
		stats.Heat = found.Heat
		stats.Volatility = found.Volatility
		stats.MinRule = ruleName(found.MinRule)
		stats.MaxRule = ruleName(found.MaxRule)
		return err
	})
}

func (r *Report) findIsotropicRange() error {
	return r.measure(func(stats *Stats) error {
		rules, err := traits.IsotropicRange(r.ctx, r.measured, r.engine)
		if rules != nil {
			stats.MinIsotropicRule = ruleName(&rules.Min)
			stats.MaxIsotropicRule = ruleName(&rules.Max)
		}
		return err
	})
}

func (r *Report) findMod() error {
	return r.measure(func(stats *Stats) error {
		mod, err := traits.Mod(r.ctx, r.measured, r.engine)
		if mod > 0 {
			stats.Mod = &mod
		}
		return err
	})
}

func ruleName(r *rule.Rule) *string {
	if r == nil {
		return nil
	}
	return new(r.String())
}

func (r *Report) statsText() string {
	if r.Stats == nil || *r.Stats == nil {
		return ""
	}
	stats := *r.Stats
	text := item("cells", fmt.Sprint(stats.MinPopulation, " to ", stats.MaxPopulation))
	text += item("heat", rounded(stats.Heat))
	if stats.Volatility != nil {
		text += item("volatility", rounded(*stats.Volatility))
	}
	text += optionalItem("mod", stats.Mod)
	if stats.MinRule != nil {
		text += item("rules", *stats.MinRule+" to "+*stats.MaxRule)
	}
	if stats.MinIsotropicRule != nil {
		text += item("isotropic", *stats.MinIsotropicRule+" to "+*stats.MaxIsotropicRule)
	}
	return text
}

// rounded writes a number with at most three decimals, and no zeros at their end.
func rounded(x float64) string {
	text := strconv.FormatFloat(x, 'f', 3, 64)
	text = strings.TrimRight(text, "0")
	return strings.TrimSuffix(text, ".")
}
