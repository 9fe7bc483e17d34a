package forms

import (
	"context"
	"errors"
	"fmt"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/internal/geometry"
	"life/internal/integer"
)

// MaxPeriod is how many generations a pattern is given to come back to its own shape.
const MaxPeriod = 10_000

// maxCycleCells limits the cells of all phases together.
const maxCycleCells = 1 << 20

// A Cycle is a periodic pattern on the plane. The zero Cycle stands for a pattern
// that is not periodic.
type Cycle struct {
	Phases []cells.Set // the pattern as it was given, and the rest of its first period
	Move   cells.Point // in one period
}

// CycleOf returns the cycle that p is already part of, or else the zero Cycle. An error
// calls p by the given name.
func CycleOf(ctx context.Context, name string, p analysis.Pattern, options engine.Options) (Cycle, error) {
	// A pattern that explodes would take minutes to step for so long, so it is given up early.
	const growthFactor, growthSlack = 16, 1 << 14
	bounded := boundedEngine{options.ForParts(), growthFactor*p.Cells.Count() + growthSlack}
	found, err := analysis.Recur(ctx, p, MaxPeriod, bounded)
	if errors.Is(err, errExploded) {
		return Cycle{}, nil
	}
	if err != nil || found.Period == 0 {
		return Cycle{}, err
	}

	c := Cycle{Move: found.Move}
	var total int64
	for phase, err := range Generations(ctx, p, found.Period, options.ForParts()) {
		if err != nil {
			return Cycle{}, err
		}
		c.Phases = append(c.Phases, phase.Cells)
		total += phase.Cells.Count()
		if total > maxCycleCells {
			return Cycle{}, fmt.Errorf("the %d phases of %s are past the limit of %d cells in all", found.Period, name, maxCycleCells)
		}
	}
	return c, nil
}

// Period returns 0 for a pattern that is not periodic.
func (c Cycle) Period() int64 { return int64(len(c.Phases)) }

// Locate returns which phase the pattern is in at an age, and how far that phase has
// been moved by then. A negative age lies before the pattern was given.
func (c Cycle) Locate(age int64) (phase int64, offset cells.Point) {
	periods, phase := integer.Divide(age, c.Period())
	return phase, geometry.Times(c.Move, periods)
}

// At returns the cells at an age.
func (c Cycle) At(age int64) cells.Set {
	phase, offset := c.Locate(age)
	return c.Phases[phase].Translate(offset)
}

// Turned returns the cycle of the turned pattern.
func (c Cycle) Turned(t Turn) Cycle {
	turned := Cycle{Move: t.Point(c.Move)}
	for _, phase := range c.Phases {
		turned.Phases = append(turned.Phases, t.Set(phase))
	}
	return turned
}

var errExploded = errors.New("the pattern has grown too large")

// A boundedEngine fails with errExploded once a pattern has more than so many cells.
type boundedEngine struct {
	analysis.Engine
	mostCells int64
}

func (e boundedEngine) Open(p analysis.Pattern) (analysis.Universe, error) {
	u, err := e.Engine.Open(p)
	return boundedUniverse{u, e.mostCells}, err
}

type boundedUniverse struct {
	analysis.Universe
	mostCells int64
}

func (u boundedUniverse) Next(ctx context.Context, n int64) (analysis.Pattern, error) {
	p, err := u.Universe.Next(ctx, n)
	if err == nil && p.Cells.Count() > u.mostCells {
		return p, errExploded
	}
	return p, err
}
