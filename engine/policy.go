package engine

import "slices"

// A policy decides whether tiles or HashLife step a pattern. It reads no clock
// and touches no pattern: measurements go in, and decisions come out. Times are
// in seconds.
//
// Tiles have a steady pace, which tells how long the rest of the work would
// take them. HashLife may be far slower or immeasurably faster, and only trying
// tells which. So now and then it gets a trial, with a budget: a small part of
// the time that tiles would still need. Its time is taken from the budget, and
// for each generation that it gains, the tiles' time for one is put back. If the
// budget runs out, tiles resume.
//
// The zero policy suits a start with either algorithm.
type policy struct {
	tiles     float64    // that the pattern took when they were last counted
	pace      float64    // of tiles, for one generation
	paces     [3]float64 // in their latest turns; the least counts, since any one may have been held up
	tileTime  float64    // all that tiles have had, at that pace
	stepped   float64    // the generations that they have had
	nextTrial float64    // the tileTime at which HashLife is next considered
	calming   calming

	budget     float64 // of the current trial
	budgetLeft float64
	stepWorth  float64 // the tiles' time for the step that HashLife has under way
}

// A calming is the time that tiles keep a pattern at first, since a soup is dear to
// HashLife until it has calmed down. It ends early once the work stops falling.
type calming struct {
	move   float64 // of the pattern as it began; one that grows would never catch up with its own
	work   float64 // in a generation, when that last fell
	fellAt float64
}

func (c *calming) note(now, tiles, work float64) {
	if c.move == 0 {
		c.move = tileMove * tiles
	} else if work > 0.9*c.work {
		return
	}
	c.work, c.fellAt = work, now
}

func (c *calming) end() float64 { return min(max(c.fellAt+c.move/2, c.move), 3*c.move) }

// A turn is a measured stretch of one algorithm's work.
type turn struct {
	seconds    float64
	done, left int64 // generations
}

// Rough costs of a tile: of a generation in which it changes, and of moving it
// to the other algorithm and back.
const tilePace, tileMove = 30e-9, 7e-6

const (
	firstTurn    = 0.0002 // of tiles, until their pace is known
	shortestTurn = 0.001
	shortJob     = 0.03 // is not worth a trial
)

// turnLength returns how long an algorithm may work before the next decision.
func (p *policy) turnLength(a Algorithm) float64 {
	if a == Tiles && p.pace == 0 {
		return firstTurn
	}
	if a == Tiles {
		return max(p.nextTrial-p.tileTime, shortestTurn)
	}
	return max(p.budgetLeft+p.stepWorth, shortestTurn)
}

// afterTiles returns the algorithm for the next turn. Activity is the visits
// that a tile needs for each generation.
func (p *policy) afterTiles(t turn, tiles, activity float64) Algorithm {
	p.paces = [...]float64{p.paces[1], p.paces[2], t.seconds / float64(max(t.done, 1))}
	p.tiles, p.pace = tiles, slices.Min(p.paces[:])
	p.tileTime += p.pace * float64(t.done)
	p.calming.note(p.tileTime, tiles, tiles*activity)
	p.stepped += float64(t.done)
	left, move := float64(t.left), tileMove*tiles
	if p.nextTrial == 0 && move > 8*p.calming.move {
		// What has grown is likely to go on, so each generation left counts for more.
		left *= min(1+left/p.stepped/2, 4)
	}
	remaining := p.pace * left
	const visitsPerTile = 1600 // some ten moves, by a measure that a busy machine cannot skew
	switch {
	case p.tileTime < p.nextTrial, remaining < shortJob, activity*left < visitsPerTile:
		return Tiles
	case p.tileTime < p.calming.end() && remaining < 10_000*move:
		return Tiles // unless the end is very far off, a soup first gets time to calm down
	}
	// The budget grows with what there is to gain, but is bounded by what has been
	// spent, in case the pattern is about to calm down. The first step alone can
	// take HashLife as long as two moves.
	p.budget = max(min(remaining/8, p.tileTime)+2*move, min(remaining/1024, 16*(p.tileTime+move)))
	p.budgetLeft, p.stepWorth, p.nextTrial = p.budget, 0, max(3*p.tileTime, 9*move)+move
	return HashLife
}

// afterHashLife returns the algorithm for the next turn. It asks how many tiles
// the pattern would take only when it must, since counting them takes a while.
func (p *policy) afterHashLife(t turn, countTiles func() float64) Algorithm {
	p.budgetLeft -= t.seconds
	if t.done > 0 {
		// Old gains lapse, or a pattern that turns chaotic would never leave.
		gain := p.pace * float64(t.done)
		p.budgetLeft = min(p.budgetLeft+gain, p.budget+2*gain)
		// A step shows nothing until it ends, and the next is twice as long.
		p.stepWorth = 2 * gain
	}
	if p.budgetLeft > 0 || t.done == 0 && p.budgetLeft+p.stepWorth > 0 {
		return HashLife
	}
	tiles := countTiles()
	if tiles <= 2*p.tiles {
		return Tiles
	}
	// The pattern is new or has grown: tiles would be slower now, and costly to load.
	p.tiles, p.pace = tiles, max(p.pace, tilePace*tiles)
	p.budget = max(p.budget, tileMove*tiles)
	p.budgetLeft = p.budget
	return HashLife
}
