package traits

import (
	"context"
	"sync"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
	"life/internal/forms"
	"life/internal/maprule"
)

// An arrangement is a cell with its eight neighbours, numbered as in a [rule.Table]. An
// isotropic rule treats an arrangement as it does its turns and mirror images. Those
// together are one transition, which Hensel's notation writes as B3a or S2k.

const (
	arrangements = 512
	allDead      = 0
	allAlive     = arrangements - 1
)

// A RuleRange is all the rules that have every transition of Min, and none that Max lacks.
type RuleRange struct{ Min, Max rule.Rule }

// IsotropicRange returns the isotropic rules under which a cycle runs as it does. It
// returns nil unless the cycle's own rule is isotropic, with two states and range 1.
func IsotropicRange(ctx context.Context, c analysis.Cycle, options engine.Options) (*RuleRange, error) {
	own := c.First.Rule
	if own.States() != 2 || own.Range() != 1 || withImages(own.Table()) != own.Table() {
		return nil, nil
	}
	var occurs [arrangements]bool
	if own.BirthOnZero() && !own.Grid().Finite() {
		// These two decide when the background is alive, and so what the cells mean.
		occurs[allDead] = true
		occurs[allAlive] = true
	}
	for phase, err := range forms.Generations(ctx, c.First, c.Period, options.ForParts()) {
		if err != nil {
			return nil, err
		}
		for arrangement, found := range arrangementsIn(phase.Cells, own.Grid()) {
			if background.IsAlive(phase.Rule, phase.Generation) {
				arrangement ^= allAlive
			}
			if found {
				occurs[arrangement] = true
			}
		}
	}

	// A transition that occurs must stay as it is. Any other may be left out or put in.
	fixed := withImages(rule.TableOf(func(a uint) bool { return occurs[a] }))
	table := own.Table()
	fewest := rule.TableOf(func(a uint) bool { return table.Next(a) && fixed.Next(a) })
	most := rule.TableOf(func(a uint) bool { return table.Next(a) || !fixed.Next(a) })
	return &RuleRange{Min: maprule.Of(fewest).WithGrid(own.Grid()), Max: maprule.Of(most).WithGrid(own.Grid())}, nil
}

// withImages adds to a table the turns and mirror images of each arrangement that it has.
func withImages(t rule.Table) rule.Table {
	transitions := transitionOf()
	var has [arrangements]bool // by transition
	for arrangement, transition := range transitions {
		if t.Next(uint(arrangement)) {
			has[transition] = true
		}
	}
	return rule.TableOf(func(arrangement uint) bool { return has[transitions[arrangement]] })
}

// transitionOf numbers each arrangement's transition by the least of its images.
var transitionOf = sync.OnceValue(func() *[arrangements]uint {
	var least [arrangements]uint
	for arrangement := range uint(arrangements) {
		least[arrangement] = arrangement
		for o := range cells.Orientations {
			least[arrangement] = min(least[arrangement], imageOf(arrangement, o))
		}
	}
	return &least
})

// imageOf turns or mirrors an arrangement about its middle cell.
func imageOf(arrangement uint, o cells.Orientation) (image uint) {
	middle := o.Apply(cells.Point{X: 1, Y: 1})
	for i := range int64(9) {
		offset := o.Apply(cells.Point{X: i % 3, Y: i / 3}).Sub(middle)
		place := 3*(offset.Y+1) + offset.X + 1
		image |= (arrangement >> i & 1) << place
	}
	return image
}
