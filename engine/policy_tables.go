package engine

// replanForTable corrects the decision of [policy.planTrial] for a rule table, and
// reports whether a trial starts. A table's patterns are mostly machines, which never
// calm down, and which HashLife takes thousands of generations to learn. So a short job
// gets no trial, and a long job gets an early and long one.
func (p *policy) replanForTable(t turn, planned bool) bool {
	const (
		fewGenerations  = 1 << 14
		manyGenerations = 1 << 16
		longTrial       = 1.0 // seconds
	)
	remaining := p.pace * float64(t.left)
	if t.left < fewGenerations && remaining < longTrial {
		return false
	}
	isLongJob := t.left >= manyGenerations && remaining >= shortJob
	tooSoon := !planned && p.tileTime < p.nextTrial
	if !isLongJob || tooSoon {
		return planned
	}
	p.startTrial(max(p.budget, min(remaining/8, longTrial), 2*tileMove*p.tiles))
	p.nextTrial = 3 * (p.tileTime + p.budget)
	return true
}
