package engine

// afterChanges is afterTiles for a rule table. Its patterns are mostly machines,
// which never calm down, and which HashLife takes thousands of generations to
// learn. So a short job gets no trial, and a long one an early and a long trial.
func (p *policy) afterChanges(t turn, tiles, activity float64) Algorithm {
	const fewGenerations, manyGenerations, aWhile = 1 << 14, 1 << 16, 1.0
	next := p.afterTiles(t, tiles, activity)
	remaining := p.pace * float64(t.left)
	switch {
	case t.left < fewGenerations && remaining < aWhile:
		return Tiles
	case t.left < manyGenerations, remaining < shortJob, next == Tiles && p.tileTime < p.nextTrial:
		return next
	}
	p.budget = max(p.budget, min(remaining/8, aWhile), 2*tileMove*tiles)
	p.budgetLeft, p.stepWorth, p.nextTrial = p.budget, 0, 3*(p.tileTime+p.budget)
	return HashLife
}
