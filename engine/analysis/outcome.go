package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"life/engine/cells"
)

// The kinds that an [Outcome] has beside those of a cycle.
const (
	Ash     Fate = "ash"    // objects that repeat and never meet, some of them flying apart
	Gun     Fate = "gun"    // a source that stays, and makes the same objects in each period
	Puffer  Fate = "puffer" // one that moves
	Unknown Fate = "unknown"
)

// DefaultHorizon is how many generations ahead an outcome is usually looked for.
const DefaultHorizon = 100_000

// An Outcome is what becomes of a pattern in the end.
type Outcome struct {
	Kind Fate

	// These are set if it [Outcome.Settles].
	Lifespan        int64 // the generation at which the cycle starts, or the population of ash turns periodic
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
		o.Period, o.Move = c.Period, c.Move
	}
	return o
}

// largestSplitShip is the cells, over all phases, from which a ship that is too
// large to name is not searched for parts that could be named.
const largestSplitShip = 1 << 18

// Outcome returns the outcome of a pattern that falls into c. If the cycle's
// apgcode is known, passing it saves finding it again.
func (c Cycle) Outcome(ctx context.Context, apgcode string, engine Engine) (Outcome, error) {
	o := c.outcome()
	s := newSplitter(ctx, new(Census), c.First, newBudget(engine, fullBudget/2))
	s.longest = max(s.longest, c.Period)
	switch {
	case c.First.Cells.Empty():
		o.Objects = map[string]int64{}
	case c.First.Rule.States() > 2, c.First.Rule.BirthOnZero() && c.First.Rule.Grid().Finite():
	case c.Move != (cells.Point{}) && fitsApgcode(c.First.Cells) != nil && population(c.First) > largestSplitShip/c.Period:
	case !c.First.Rule.Grid().IsPlane():
		s.longest = MaxCensusPeriod // the period of a grid says little of its objects'
		o.Objects = s.count(s.objects(c.First))
		if o.Objects[string(Unsettled)] > 0 { // the cycle needs its grid's edges, so its parts are no objects
			o.Objects = nil
		}
	default:
		objects := s.objectsOfCycle(c)
		if len(objects) == 1 && apgcode != "" {
			s.census.codes.store(objects[0].Cycle, apgcode)
		}
		o.Objects = s.count(objects)
	}
	return o, ctx.Err()
}

// Foresee finds the outcome of f, if that shows within about limit generations
// and a fixed amount of work. A limit above [DefaultHorizon] raises that amount
// in proportion, up to tenfold. Its only errors are those of ctx.
//
// Populations only suggest when to look. Every kind but [Unknown] is then proved
// from the cells, for all time.
func Foresee(ctx context.Context, f Pattern, limit int64, engine Engine) (Outcome, error) {
	work := fullBudget / DefaultHorizon * min(max(limit, DefaultHorizon), 10*DefaultHorizon)
	w := watcher{stepper: stepper{ctx: ctx, engine: newBudget(engine, work)}, passed: []Pattern{f}}
	if f.Rule.Grid().IsPlane() {
		if o, ok := w.watch(limit); ok && (!o.Settles() || o.Lifespan-f.Generation <= limit) {
			return o, ctx.Err()
		}
	}
	// What is left is a cycle with too long a period to show in the populations, or on a grid.
	if w.err == nil {
		var c Cycle
		c, w.err = Settle(ctx, f, limit, w.engine)
		if w.err == nil && c.Period > 0 {
			return c.Outcome(ctx, "", engine)
		}
	}
	o := Outcome{Kind: Unknown}
	if errors.Is(w.err, errOverBudget) {
		o.GaveUpAt = new(w.passed[len(w.passed)-1].Generation)
	}
	return o, ctx.Err()
}

// A watcher follows a run on the plane.
type watcher struct {
	stepper
	passed []Pattern // some generations, from the first to the latest
}

// watch takes long strides, and between them counts the cells of each
// generation for a while. If those counts repeat, it tries for a proof.
func (w *watcher) watch(limit int64) (Outcome, bool) {
	const shortWindow, longestWindow = 100, 1 << 13
	first := w.passed[0]
	for f, nextLong := first, int64(4*shortWindow); w.err == nil; {
		age, window := f.Generation-first.Generation, int64(shortWindow)
		if age >= nextLong {
			window, nextLong = min(age/2, longestWindow), 2*age
		}
		const large, longestIfLarge = 1 << 13, 1 << 10
		if population(f) > large {
			window = min(window, longestIfLarge)
		}
		var populations []int64
		populations, f = w.populations(f, window)
		w.pass(f)
		stride := (age + window) / 12
		if period := periodOfGains(populations); period > 0 && w.err == nil {
			if o, ok := w.prove(f, period, populations[period]-populations[0]); ok {
				return o, true
			}
			stride *= 3 // a failed proof is costly
		}
		if age >= limit {
			break
		}
		f = w.step(f, max(min(stride, limit-(f.Generation-first.Generation)), 0))
		w.pass(f)
	}
	return Outcome{}, false
}

func (w *watcher) pass(f Pattern) {
	if w.err == nil {
		w.passed = append(w.passed, f)
	}
}

// periodOfGains returns the shortest period in which each count gains the same
// twice over, or 0. The gain may depend on the phase, as the size of a ship does.
func periodOfGains(counts []int64) int64 {
	const fewestCompared = 24
	for period := 1; 2*period+max(period/4, fewestCompared) <= len(counts); period++ {
		i := 2 * period
		for i < len(counts) && counts[i]-counts[i-period] == counts[i-period]-counts[i-2*period] {
			i++
		}
		if i == len(counts) {
			return int64(period)
		}
	}
	return 0
}

func (w *watcher) prove(f Pattern, period, gain int64) (o Outcome, ok bool) {
	// A census of its own keeps the work counted the same, whatever was examined before.
	s := newSplitter(w.ctx, new(Census), f, w.engine)
	s.longest = max(shortPeriods, 4*period) // an object's population need not show its period
	switch {
	case gain > 0:
		o, ok = s.findGrowth(f, period)
	case gain == 0:
		o, ok = w.settled(s, f)
	}
	if w.err == nil {
		w.err = s.err
	}
	return o, ok && w.err == nil
}

// settled proves that f has settled, and finds when it did.
func (w *watcher) settled(s *splitter, f Pattern) (Outcome, bool) {
	a, ok := s.asAsh(f.Cells)
	if !ok {
		return Outcome{}, false
	}
	var o Outcome
	switch velocity, period := (Velocity{Period: 1}), a.period(); {
	case !a.movesAsOne():
		o = w.lifespanOf(a, f.Generation)
	case period == 0:
		return Outcome{}, false
	default:
		if len(a.bodies) > 0 {
			velocity = a.bodies[0].first.Velocity
		}
		if period/velocity.Period > cells.MaxCoordinate/(max(velocity.Move.X, -velocity.Move.X, velocity.Move.Y, -velocity.Move.Y)+1) {
			return Outcome{}, false
		}
		start := w.earliest(w.passed[0], f, func(p Pattern) bool { return p.Cells.Equal(a.after(p.Generation - f.Generation)) })
		o = Cycle{start, period, times(velocity.Move, period/velocity.Period)}.outcome()
	}
	o.Objects = s.count(a.objects)
	return o, true
}

// lifespanOf looks back from the generation of some ash for the last one with
// another population than the ash would have had.
func (w *watcher) lifespanOf(a ash, generation int64) Outcome {
	expected, lifespan := a.populations(), w.passed[0].Generation
	for i := len(w.passed) - 2; i >= 0 && lifespan == w.passed[0].Generation; i-- {
		from := w.passed[i].Generation
		counts, _ := w.populations(w.passed[i], w.passed[i+1].Generation-from)
		for age, count := range counts {
			if at := from + int64(age); count != expected(at-generation) {
				lifespan = at + 1
			}
		}
	}
	return Outcome{Kind: Ash, Lifespan: lifespan, FinalPopulation: big.NewInt(expected(lifespan - generation))}
}
