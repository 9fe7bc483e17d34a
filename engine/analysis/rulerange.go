package analysis

import (
	"maps"

	"life/engine/rule"
)

// A transition is one of the questions that a totalistic rule answers: is a dead or a
// live cell with so many neighbours alive in the next generation?
type transition struct {
	alive      bool
	neighbours int
}

// ruleRange returns the rules with the fewest and the most transitions under which c
// runs as it does. It finds the transitions that never occur in c, by running it with
// the answer to each one reversed.
func (s *stepper) ruleRange(c Cycle) (least, most *rule.Rule) {
	r := c.First.Rule
	counting, _ := r.Counting()
	own := map[transition]bool{}
	for n := range counting.Size() + 1 {
		own[transition{alive: false, neighbours: n}] = counting.Birth.Has(n)
		own[transition{alive: true, neighbours: n}] = counting.Survival.Has(n)
	}
	fewest := maps.Clone(own)
	fullest := maps.Clone(own)
	for _, alive := range []bool{false, true} {
		for n := range counting.Size() + 1 {
			t := transition{alive, n}
			if t.occursInBackground(r, counting.Size()) {
				continue
			}
			answers := maps.Clone(own)
			answers[t] = !own[t]
			if other, ok := withAnswers(r, answers); ok && s.runsAlike(c, *other) {
				fewest[t] = false
				fullest[t] = true
			}
		}
	}
	least, _ = withAnswers(r, fewest)
	most, _ = withAnswers(r, fullest)
	return least, most
}

// occursInBackground reports whether the endless background of r's grid makes use of t.
// Its cells are all dead, or under birth on 0 they may all be alive.
func (t transition) occursInBackground(r rule.Rule, neighbourhoodSize int) bool {
	switch {
	case r.Grid().Finite():
		return false
	case t.alive:
		return t.neighbours == neighbourhoodSize && r.BirthOnZero()
	}
	return t.neighbours == 0
}

// withAnswers returns r with other answers to its transitions, and whether that rule can be run.
func withAnswers(r rule.Rule, answers map[transition]bool) (*rule.Rule, bool) {
	own, _ := r.Counting()
	counting := rule.Counting{Neighbourhood: own.Neighbourhood}
	for n := range own.Size() + 1 {
		if answers[transition{alive: false, neighbours: n}] {
			counting.Birth = append(counting.Birth, rule.Interval{Min: n, Max: n})
		}
		if answers[transition{alive: true, neighbours: n}] {
			counting.Survival = append(counting.Survival, rule.Interval{Min: n, Max: n})
		}
	}
	changed, err := r.WithCounting(counting)
	return &changed, err == nil && changed.Runnable() == nil
}

// runsAlike reports whether each phase of c is the same under another rule.
func (s *stepper) runsAlike(c Cycle, other rule.Rule) bool {
	f := c.First
	f.Rule = other
	u, err := s.engine.Open(f)
	if err != nil {
		s.err = err
		return false
	}
	defer u.Close()
	for phase, own := range s.phases(c.First, c.Period+1) {
		f, s.err = u.Next(s.ctx, min(phase, 1))
		if s.err != nil || !f.Cells.Equal(own.Cells) {
			return false
		}
	}
	return true
}
