package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"life/engine/cells"
	"life/internal/background"
)

// The kinds that an [Outcome] has beside those of a cycle.
const (
	Ash     Fate = "ash"    // objects that repeat and never meet, some of them flying apart
	Gun     Fate = "gun"    // a source that stays, and makes the same objects in each period
	Puffer  Fate = "puffer" // a source that moves
	Unknown Fate = "unknown"
)

// DefaultHorizon is how many generations ahead an outcome is usually looked for.
const DefaultHorizon = 100_000

// An Outcome is what becomes of a pattern in the end.
type Outcome struct {
	Kind Fate

	// These are set if it [Outcome.Settles].
	Lifespan        int64 // the first generation that consists of the final objects alone
	FinalPopulation *big.Int
	Objects         map[string]int64 // by apgcode; nil if codes cannot name them, or that is too much work

	Period int64 // of a cycle or a source; or 0
	Move   cells.Point
	Cycle  Cycle // if the whole pattern has one

	// These are set for a source.
	Growth int64            // the cells made in a period, with each object in its smallest phase
	Makes  map[string]int64 // like Objects

	// GaveUpAt is the generation reached, if the budget ran out.
	GaveUpAt *int64
}

// Settles reports whether the pattern comes to a cycle or to ash.
func (o Outcome) Settles() bool { return o.FinalPopulation != nil }

// Speed is like [Cycle.Speed].
func (o Outcome) Speed() string { return Cycle{Period: o.Period, Move: o.Move}.Speed() }

// Phrase returns a few words for the outcome, such as "spaceship, c/4 diagonal".
func (o Outcome) Phrase() string {
	switch o.Kind {
	case Still:
		return "still life"
	case Oscillator, Gun:
		return fmt.Sprintf("%s, period %d", o.Kind, o.Period)
	case Spaceship, Puffer:
		return fmt.Sprintf("%s, %s", o.Kind, o.Speed())
	case Ash:
		return fmt.Sprintf("ash from generation %d", o.Lifespan)
	}
	return string(o.Kind)
}

// outcome returns what a cycle amounts to, without its objects.
func (c Cycle) outcome() Outcome {
	o := Outcome{Kind: c.Fate(), Lifespan: c.First.Generation, FinalPopulation: c.First.Cells.Population(), Cycle: c}
	if o.Kind != Extinct {
		o.Period = c.Period
		o.Move = c.Move
	}
	return o
}

// largestSplitShip limits the cells, summed over all phases, of a ship that is split
// into parts when its box is too large for an apgcode.
const largestSplitShip = 1 << 18

// Outcome returns the outcome of a pattern that falls into c. If the cycle's
// apgcode is known, passing it saves finding it again.
func (c Cycle) Outcome(ctx context.Context, apgcode string, engine Engine) (Outcome, error) {
	o := c.outcome()
	s := newSplitter(ctx, new(Census), c.First, newBudget(engine, fullBudget))
	o.Objects = c.countObjects(s, apgcode)
	return o, cmp.Or(ctx.Err(), ifNoRoom(s.err))
}

// countObjects counts the cycle's objects by apgcode. It returns nil if codes cannot
// name them, or if that is too much work.
func (c Cycle) countObjects(s *splitter, apgcode string) map[string]int64 {
	if c.First.Cells.Empty() {
		return map[string]int64{}
	}
	r := c.First.Rule
	hasNoObjects := background.FillsGrid(r)
	if r.States() > 2 || hasNoObjects || c.isHugeShip() {
		return nil
	}
	if !r.Grid().IsPlane() {
		// The period on a grid says little about the objects' own, so maxPeriod stays as it is.
		counts := s.count(s.objects(c.First))
		if counts[string(Unsettled)] > 0 {
			// The cycle needs its grid's edges, so its parts are not objects.
			return nil
		}
		return counts
	}
	// A tree may hold far more cells than could even be looked over.
	isPastBudget := population(c.First) > fullBudget/scanCost
	if isPastBudget || !s.hasRoomFor(c.First) {
		return nil
	}
	s.maxPeriod = max(s.maxPeriod, c.Period)
	objects := s.objectsOfCycle(&c)
	if len(objects) == 1 && apgcode != "" {
		s.census.codes.store(objects[0].Cycle, apgcode)
	}
	return s.count(objects)
}

// isHugeShip reports whether c is a ship that is too large both to name and to split.
func (c Cycle) isHugeShip() bool {
	if c.Move == (cells.Point{}) || fitsApgcode(c.First.Cells) == nil {
		return false
	}
	return population(c.First) > largestSplitShip/c.Period
}
