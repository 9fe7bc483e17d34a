package analysis

import (
	"cmp"
	"context"
	"errors"

	"life/engine/cells"
	"life/engine/internal/lifespan"
	"life/internal/geometry"
)

// Foresee finds the outcome of f, if that shows within about limit generations
// and a budget of work. The budget is larger for a large pattern, and for a limit
// above [DefaultHorizon]. Its only errors are those of ctx, and that the objects of a
// large pattern would pass the engine's cap on memory.
//
// Populations only suggest when to look. Every kind but [Unknown] is then proved
// from the cells, for all time.
func Foresee(ctx context.Context, f Pattern, limit int64, engine Engine) (Outcome, error) {
	w := watcher{
		stepper:     stepper{ctx: ctx, engine: newBudget(engine, workToForesee(f, limit))},
		checkpoints: []Pattern{f},
	}
	if f.Rule.Grid().IsPlane() {
		o, found := w.watch(limit)
		settlesTooLate := o.Settles() && o.Lifespan-f.Generation > limit
		if found && !settlesTooLate {
			return o, ctx.Err()
		}
	}
	// It may still be a cycle, on a grid or with too long a period to show in the populations.
	if w.err == nil {
		var c Cycle
		c, w.err = Settle(ctx, f, limit, w.engine)
		if w.err == nil && c.Period > 0 {
			return c.Outcome(ctx, "", engine)
		}
	}
	o := Outcome{Kind: Unknown}
	if errors.Is(w.err, errOverBudget) {
		latest := w.checkpoints[len(w.checkpoints)-1]
		o.GaveUpAt = new(latest.Generation)
	}
	return o, cmp.Or(ctx.Err(), ifNoRoom(w.err))
}

// A watcher follows a run on the plane.
type watcher struct {
	stepper
	checkpoints []Pattern // some of the run's generations, from the first to the latest
}

// watch takes long strides. Between them it counts the cells of each generation in a
// window. If those counts repeat, it tries for a proof.
func (w *watcher) watch(limit int64) (Outcome, bool) {
	f := w.checkpoints[0]
	start := f.Generation
	windows := windowSchedule{nextLongAt: 4 * shortWindow}
	for w.err == nil {
		age := f.Generation - start
		window := windows.next(age, population(f))
		var populations []int64
		populations, f = w.populations(f, window)
		w.addCheckpoint(f)

		stride := (age + window) / 12
		if period := periodOfGains(populations); period > 0 && w.err == nil {
			gain := populations[period] - populations[0]
			if o, ok := w.prove(f, period, gain); ok {
				return o, true
			}
			// A failed proof is costly, so the next one is put off.
			stride *= 3
		}
		if age >= limit {
			break
		}
		left := max(limit-(f.Generation-start), 0)
		f = w.step(f, min(stride, left))
		w.addCheckpoint(f)
	}
	return Outcome{}, false
}

// The lengths of windows, in generations.
const (
	shortWindow        = 100
	longestWindow      = 1 << 13
	longestLargeWindow = 1 << 10 // for a pattern of more than largePopulation cells

	largePopulation = 1 << 13
)

// A windowSchedule chooses how many generations to count. Most windows are short. Each
// time that the run doubles in age there is a long one, in which a long period can show.
type windowSchedule struct{ nextLongAt int64 }

func (s *windowSchedule) next(age, population int64) int64 {
	if age < s.nextLongAt {
		return shortWindow
	}
	s.nextLongAt = 2 * age
	if population > largePopulation {
		return min(age/2, longestLargeWindow)
	}
	return min(age/2, longestWindow)
}

func (w *watcher) addCheckpoint(f Pattern) {
	if w.err == nil {
		w.checkpoints = append(w.checkpoints, f)
	}
}

// periodOfGains returns the shortest period over which the counts gain steadily, or 0.
func periodOfGains(counts []int64) int64 {
	const fewestCompared = 24
	for period := 1; 2*period+max(period/4, fewestCompared) <= len(counts); period++ {
		if gainsSteadily(counts, period) {
			return int64(period)
		}
	}
	return 0
}

// gainsSteadily reports whether each count gained as much in the last period as in the
// one before. The gain may depend on the phase, since the size of a ship does.
func gainsSteadily(counts []int64, period int) bool {
	for i := 2 * period; i < len(counts); i++ {
		gain := counts[i] - counts[i-period]
		gainBefore := counts[i-period] - counts[i-2*period]
		if gain != gainBefore {
			return false
		}
	}
	return true
}

// prove finds the outcome of f, whose population has been gaining so much in each period.
func (w *watcher) prove(f Pattern, period, gain int64) (o Outcome, ok bool) {
	// Each proof has a new census. With a shared one, the work that is counted would
	// depend on what had been examined before.
	s := newSplitter(w.ctx, new(Census), f, w.engine)
	// An object's period can be longer than that of its population, as a glider's is.
	s.maxPeriod = max(shortPeriods, 4*period)
	switch {
	case gain > 0:
		o, ok = s.findGrowth(f, period)
	case gain == 0:
		o, ok = w.proveSettled(s, f)
	}
	if w.err == nil {
		w.err = s.err
	}
	return o, ok && w.err == nil
}

// proveSettled proves that f has settled, and finds when it did.
func (w *watcher) proveSettled(s *splitter, f Pattern) (Outcome, bool) {
	a, ok := s.asAsh(f.Cells)
	if !ok {
		return Outcome{}, false
	}
	remains := &Remains{ash: a}
	var settledAt int64
	settledAt, w.err = lifespan.Find(replay{w}, remains, w.checkpoints[0].Generation, f.Generation)
	if w.err != nil {
		return Outcome{}, false
	}
	first := Pattern{Cells: a.after(settledAt - f.Generation), Rule: f.Rule, Generation: settledAt}
	o := Outcome{Kind: Ash, Lifespan: settledAt, FinalPopulation: first.Cells.Population()}
	if a.movesAsOne() {
		c, ok := a.cycleFrom(first)
		if !ok {
			return Outcome{}, false
		}
		o = c.outcome()
	}
	o.Objects = s.count(s.objectsOfAsh(a))
	return o, true
}

// cycleFrom returns the cycle of ash that moves as one, starting at one of its generations.
// It reports false if the period or the move is too large to hold.
func (a ash) cycleFrom(first Pattern) (Cycle, bool) {
	period := a.period()
	if period == 0 {
		return Cycle{}, false
	}
	velocity := Velocity{Period: 1}
	if len(a.bodies) > 0 {
		velocity = a.bodies[0].velocity()
	}
	moves := period / velocity.Period
	distance := max(abs(velocity.Move.X), abs(velocity.Move.Y))
	if moves > cells.MaxCoordinate/(distance+1) {
		return Cycle{}, false
	}
	return Cycle{First: first, Period: period, Move: geometry.Times(velocity.Move, moves)}, true
}
