package engine

import "slices"

// A policy decides which algorithm steps a pattern on the plane. It reads no clock
// and touches no pattern: measurements go in, and decisions come out. Times are
// in seconds.
//
// Tiles have a steady pace, which tells how long the rest of the work would take
// them. A challenger, such as HashLife, may be far slower or immeasurably faster, and
// only trying tells which. So now and then the first challenger gets a trial, with a
// budget: a small part of the time that tiles would still need. Its time is taken from
// the budget, and for each generation that it gains, the tiles' time for one is put
// back. If the budget runs out, the next challenger gets a trial with the same budget.
// After the last one, tiles resume.
//
// The pattern may start with any of the algorithms.
type policy struct {
	challengers []Algorithm // in the order of their trials
	underTable  bool        // The rule is a table that is looked up cell by cell.

	tiles float64 // how many tiles the pattern took when they were last counted
	// pace is the tiles' time for one generation. It is the least of the paces of their
	// latest turns, since a busy machine may have held up any one of those.
	pace      float64
	paces     [3]float64
	stepped   float64 // how many generations tiles have stepped
	tileTime  float64 // how long those took, going by the pace
	nextTrial float64 // the tileTime before which there is no further trial
	calming   calming

	budget     float64 // what the current trial started with
	budgetLeft float64
	stepWorth  float64 // how long tiles would take for the step that a challenger is working on
}

// A turn is a measured stretch of one algorithm's work.
type turn struct {
	seconds float64
	done    int64 // generations stepped in the turn
	left    int64 // generations still to step
}

// These are rough times for one tile.
const (
	tilePace = 30e-9 // to step it by a generation in which it changes
	tileMove = 7e-6  // to move it to another algorithm and back
)

const (
	firstTurn    = 0.0002 // the length of the tiles' turns until their pace is known
	shortestTurn = 0.001
	shortJob     = 0.03 // Work that tiles can finish in this time gets no trial.
)

// turnLength returns how long an algorithm may work before the next decision.
func (p *policy) turnLength(a Algorithm) float64 {
	switch {
	case a != Tiles:
		return max(p.budgetLeft+p.stepWorth, shortestTurn)
	case p.pace == 0:
		return firstTurn
	}
	return max(p.nextTrial-p.tileTime, shortestTurn)
}

// afterTiles returns the algorithm for the next turn. Activity is how many visits the
// average tile needs for each generation.
func (p *policy) afterTiles(t turn, tiles, activity float64) Algorithm {
	p.recordTiles(t, tiles, activity)
	trial := p.planTrial(t, activity)
	if p.underTable {
		trial = p.replanForTable(t, trial)
	}
	if !trial {
		return Tiles
	}
	return p.challengers[0]
}

func (p *policy) recordTiles(t turn, tiles, activity float64) {
	latest := t.seconds / float64(max(t.done, 1))
	p.paces = [...]float64{p.paces[1], p.paces[2], latest}
	p.pace = slices.Min(p.paces[:])
	p.tiles = tiles
	p.stepped += float64(t.done)
	p.tileTime += p.pace * float64(t.done)
	p.calming.record(p.tileTime, tiles, tiles*activity)
}

// planTrial reports whether a trial is worth starting now. If so, it sets the budget.
func (p *policy) planTrial(t turn, activity float64) bool {
	left := float64(t.left)
	moveTime := tileMove * p.tiles
	hasGrown := moveTime > 8*p.calming.firstMoveTime
	if hasGrown && p.nextTrial == 0 {
		// A pattern that has grown is likely to go on growing, so each generation that
		// is left will take longer than the pace says.
		left *= min(1+left/p.stepped/2, 4)
	}
	remaining := p.pace * left

	// So many visits to a tile take about as long as ten moves. Unlike a time, a count
	// of visits is not skewed by a busy machine.
	const fewVisits = 1600
	littleToGain := remaining < shortJob || activity*left < fewVisits
	// A soup first gets time to calm down, unless the end is very far off.
	stillCalming := p.tileTime < p.calming.end() && remaining < 10_000*moveTime
	if p.tileTime < p.nextTrial || littleToGain || stillCalming {
		return false
	}

	// The budget grows with what there is to gain, but is bounded by what has been
	// spent, in case the pattern is about to calm down. A challenger's first step alone
	// can take as long as two moves.
	usual := min(remaining/8, p.tileTime) + 2*moveTime
	forLongJob := min(remaining/1024, 16*(p.tileTime+moveTime))
	p.startTrial(max(usual, forLongJob))
	p.nextTrial = max(3*p.tileTime, 9*moveTime) + moveTime
	return true
}

func (p *policy) startTrial(budget float64) {
	p.budget = budget
	p.budgetLeft = budget
	p.stepWorth = 0
}

// afterChallenger returns the algorithm for the next turn. It asks how many tiles
// the pattern would take only when it must, since counting them takes a while.
func (p *policy) afterChallenger(active Algorithm, t turn, countTiles func() float64) Algorithm {
	p.budgetLeft -= t.seconds
	if t.done > 0 {
		gain := p.pace * float64(t.done)
		// Old gains lapse, or a pattern that turns chaotic would never go back to tiles.
		p.budgetLeft = min(p.budgetLeft+gain, p.budget+2*gain)
		// A step gains nothing until it ends, and the next is twice as long as this one.
		p.stepWorth = 2 * gain
	}
	stepMayPayOff := t.done == 0 && p.budgetLeft+p.stepWorth > 0
	if p.budgetLeft > 0 || stepMayPayOff {
		return active
	}

	if tiles := countTiles(); tiles > 2*p.tiles {
		// The pattern is new or has grown. Tiles would be slower than their pace says,
		// and would take long to load, so the trial goes on.
		p.tiles = tiles
		p.pace = max(p.pace, tilePace*tiles)
		p.budget = max(p.budget, tileMove*tiles)
		p.budgetLeft = p.budget
		return active
	}
	if next := slices.Index(p.challengers, active) + 1; next < len(p.challengers) {
		p.startTrial(p.budget)
		return p.challengers[next]
	}
	return Tiles
}

// A calming is the time for which tiles keep a pattern at first, since HashLife is slow
// on a soup until that has calmed down. It ends early if the work stops falling.
// Its times are measured as [policy.tileTime] is.
type calming struct {
	// firstMoveTime is how long the pattern would have taken to move as it began. If the
	// present size counted, a pattern that keeps growing would wait for ever.
	firstMoveTime float64
	work          float64 // the visits in a generation, when they last fell by a tenth
	fellAt        float64 // when that was
}

func (c *calming) record(now, tiles, work float64) {
	if c.firstMoveTime == 0 {
		c.firstMoveTime = tileMove * tiles
	} else if work > 0.9*c.work {
		return
	}
	c.work = work
	c.fellAt = now
}

// end returns when the calming is over. That is half a move after the work last fell,
// but from one to three moves after the start.
func (c *calming) end() float64 {
	move := c.firstMoveTime
	return min(max(c.fellAt+move/2, move), 3*move)
}
