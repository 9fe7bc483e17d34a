package collide

import (
	"context"

	"life/engine/analysis"
	"life/engine/cells"
)

// SurvivalRun is for how many generations on end B must stand, to have survived.
const SurvivalRun = 8

// survives reports whether B stands where it would have been undisturbed, for
// [SurvivalRun] generations on end, within the generations allowed after contact.
func (e *Encounter) survives(ctx context.Context, m meeting, stepper analysis.Engine) (bool, error) {
	// Any such run includes one of every eight generations. Looking only at those is far
	// quicker, and rules out most collisions.
	possible, err := e.standsInARow(ctx, m, stepper, SurvivalRun, 1)
	if !possible {
		return false, err
	}
	return e.standsInARow(ctx, m, stepper, 1, SurvivalRun)
}

// standsInARow looks at generations that are a stride apart, and reports whether B stands
// in so many of them in a row.
func (e *Encounter) standsInARow(ctx context.Context, m meeting, stepper analysis.Engine, stride int64, needed int) (bool, error) {
	contact := m.apart + 1
	last := contact + e.Generations

	// Nothing travels faster than a cell a generation, so the rest of A cannot reach B in time.
	b := m.b(m.apart)
	inReach := m.lastA.Clip(b.Bounds().Grow(2 * (last - m.apart + 1)))
	u, err := stepper.Open(analysis.Pattern{
		Cells:      inReach.Union(b),
		Rule:       e.rule,
		Generation: e.a.Generation&1 + m.apart, // Only whether it is odd can matter.
	})
	if err != nil {
		return false, err
	}
	defer u.Close()

	inARow := 0
	for generation := m.apart + stride; generation <= last && inARow < needed; generation += stride {
		now, err := u.Next(ctx, stride)
		if err != nil || now.Cells.Empty() {
			return false, err
		}
		if m.stands(now.Cells, generation) {
			inARow++
		} else {
			inARow = 0
		}
	}
	return inARow == needed, nil
}

// stands reports whether set has B as it would be undisturbed, with no other cell touching it.
func (m meeting) stands(set cells.Set, generation int64) bool {
	phase, moved := m.Locate(m.start + generation)
	set = set.Translate(cells.Point{}.Sub(moved.Add(m.offset)))
	for p := range m.Phases[phase].All() {
		if set.At(p) == cells.Dead {
			return false
		}
	}
	for p := range m.borders[phase].All() {
		if set.At(p) != cells.Dead {
			return false
		}
	}
	return true
}
