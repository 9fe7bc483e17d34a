// Package collide lists the ways in which a periodic pattern, B, can meet another, A.
//
// Until they meet, A and B each run as they would alone. So no placement has to be
// stepped to learn when it makes contact. For each generation, the places at which B
// would affect A then are listed instead. A placement's contact is the first generation
// whose list has it.
//
// These terms go from the general to the particular:
//
//   - A [Visitor] is B under one rule, and an [Encounter] is that with one A.
//   - A course is B in one orientation.
//   - A track is a course that starts in one phase.
//   - A meeting is a track at one place, with the time of its contact.
package collide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/footprint"
	"life/internal/forms"
	"life/internal/geometry"
	"life/internal/ordered"
	"life/internal/rulenames"
)

// These are wrapped by the errors for the mistakes that a user can mend.
var (
	ErrNotPeriodic = errors.New("pattern B is not periodic")
	ErrNotPlane    = errors.New("collisions are listed only on the plane")
)

// CheckRule returns the reason why collisions cannot be listed under a rule, if there is one.
func CheckRule(r rule.Rule) error {
	switch {
	case !r.Grid().IsPlane():
		return fmt.Errorf("%w, but rule %s has a grid", ErrNotPlane, rulenames.Short(r))
	case r.States() > 2:
		return fmt.Errorf("collisions are listed only for two states, but rule %s has %d", rulenames.Short(r), r.States())
	case r.Range() > 1:
		return fmt.Errorf("collisions are listed only for range 1, but rule %s has range %d", rulenames.Short(r), r.Range())
	}
	return nil
}

// A Visitor is B, made ready for one rule. Several goroutines may use it at once.
type Visitor struct {
	rule       rule.Rule
	turns      []forms.Turn
	generation int64 // of B as it was given
	courses    []*course
}

// A course is B in one orientation.
type course struct {
	forms.Cycle
	index    int         // among the visitor's courses
	outlooks []outlook   // of each phase
	borders  []cells.Set // of each phase
}

// NewVisitor makes b ready to meet patterns of b's rule.
func NewVisitor(ctx context.Context, b analysis.Pattern, options engine.Options) (*Visitor, error) {
	if err := cmp.Or(CheckRule(b.Rule), forms.CheckSize("pattern B", b.Cells)); err != nil {
		return nil, err
	}
	if b.Cells.Empty() {
		return nil, errors.New("pattern B is empty")
	}
	if err := forms.CheckStates("pattern B", b.Cells, b.Rule); err != nil {
		return nil, err
	}
	b.Cells = b.Cells.PlacedAt(cells.Point{})
	cycle, err := forms.CycleOf(ctx, "pattern B", b, options)
	if err != nil {
		return nil, err
	}
	if cycle.Period() == 0 {
		return nil, fmt.Errorf("%w under rule %s: it does not come back to its own shape within %d generations",
			ErrNotPeriodic, rulenames.Short(b.Rule), forms.MaxPeriod)
	}
	v := &Visitor{rule: b.Rule, turns: forms.Turns(b.Rule), generation: b.Generation}
	for _, turn := range v.turns {
		if !v.hasCourseThrough(turn.Set(b.Cells)) {
			v.addCourse(cycle.Turned(turn))
		}
	}
	return v, nil
}

// hasCourseThrough reports whether a turned B is only another phase of a known course,
// as a mirrored glider can be.
func (v *Visitor) hasCourseThrough(turned cells.Set) bool {
	for _, c := range v.courses {
		for age, phase := range c.Phases {
			if v.isInStep(int64(age), 0) && phase.Equal(turned.PlacedAt(phase.Bounds().Min)) {
				return true
			}
		}
	}
	return false
}

func (v *Visitor) addCourse(cycle forms.Cycle) {
	c := &course{Cycle: cycle, index: len(v.courses)}
	touching := forms.Touching(v.rule, v.turns)
	for _, phase := range cycle.Phases {
		c.outlooks = append(c.outlooks, outlookOf(phase))
		c.borders = append(c.borders, forms.Border(phase, touching))
	}
	v.courses = append(v.courses, c)
}

// isInStep reports whether two generations have the same background. That can fail only
// under a rule with birth on 0, whose background is alive in every other generation.
func (v *Visitor) isInStep(generation, other int64) bool {
	return !v.rule.Alternates() || generation&1 == other&1
}

// Options say which collisions are wanted.
type Options struct {
	// Generations is how long contact is waited for, if A is not periodic. It is also
	// how long after contact B has to show that it survives.
	Generations int64
	Survives    bool // Keep only the collisions that B survives.
	Engine      engine.Options
}

// An Encounter is a visitor with one A.
type Encounter struct {
	*Visitor
	Options
	a      analysis.Pattern // moved to the origin, so that no product of coordinates overflows
	corner cells.Point      // where A really lies
	cycle  forms.Cycle      // of A, if it is periodic

	placements atomic.Int64 // how many have been kept so far
}

// Meet returns the encounter with a, whose rule must be the visitor's.
func (v *Visitor) Meet(ctx context.Context, a analysis.Pattern, options Options) (e *Encounter, err error) {
	if err := forms.CheckSize("pattern A", a.Cells); err != nil {
		return nil, err
	}
	e = &Encounter{Visitor: v, Options: options, a: a, corner: a.Cells.Bounds().Min}
	e.a.Cells = a.Cells.PlacedAt(cells.Point{})
	e.cycle, err = forms.CycleOf(ctx, "pattern A", e.a, options.Engine)
	return e, err
}

// checkRoom returns an error if so many more placements would pass the cap on memory.
func (e *Encounter) checkRoom(more int) error {
	// This covers a meeting, its entries in maps, and the spare room of those as they grow.
	const bytesPerPlacement = 256
	return footprint.Cap(e.Engine.MaxMemory).Check((e.placements.Load() + int64(more)) * bytesPerPlacement)
}

// Obstacle says why there can be no collision at all. It returns "" if there may be some.
func (e *Encounter) Obstacle() string {
	approaches := func(c *course) bool { return e.driftOf(c) != (cells.Point{}) }
	switch {
	case e.a.Cells.Empty():
		return "A is empty"
	case e.cycle.Period() > 0 && !slices.ContainsFunc(e.courses, approaches):
		return "A and B are both periodic, and neither moves towards the other"
	}
	return ""
}

// A meeting is one placement of B, with the time at which it makes contact.
type meeting struct {
	track
	offset cells.Point // how far B is moved from its track
	corner cells.Point // the top-left corner of B, when A is as it was given
	// apart is the last generation before contact, counted from A as it was given.
	apart int64
	lastA cells.Set // A in that generation
}

// A track is B in one orientation and phase, wherever it may be placed.
type track struct {
	*course
	start int64 // B's age when A is as it was given
}

func newMeeting(t track, offset cells.Point, apart int64, lastA cells.Set) meeting {
	corner := t.At(t.start).Bounds().Min.Add(offset)
	return meeting{track: t, offset: offset, corner: corner, apart: apart, lastA: lastA}
}

// b returns B, undisturbed, so many generations after A was given.
func (m meeting) b(generation int64) cells.Set { return m.At(m.start + generation).Translate(m.offset) }

// inOrder puts earlier contact first, and then B from top to bottom and left to right.
// No two placements tie, so the order does not depend on how they were found.
func inOrder(m, n meeting) int {
	return cmp.Or(
		cmp.Compare(m.apart, n.apart),
		geometry.ReadingOrder(m.corner, n.corner),
		cmp.Compare(m.index, n.index),
		cmp.Compare(m.start, n.start),
	)
}

// tracks returns each course of B in each of its first so many phases.
func (e *Encounter) tracks(phases int64) (tracks []track) {
	for _, c := range e.courses {
		for start := range phases {
			if e.isInStep(e.generation+start, e.a.Generation) {
				tracks = append(tracks, track{c, start})
			}
		}
	}
	return tracks
}

// A verdict is what is found out about a meeting on another core.
type verdict struct {
	meeting
	wanted bool
	shape  shape
}

// Collisions yields A together with each placement of B, with earlier contact first.
func (e *Encounter) Collisions(ctx context.Context) iter.Seq2[cells.Set, error] {
	meetings := e.meetingsInTime(ctx)
	if e.cycle.Period() > 0 {
		meetings = e.meetingsFromAfar(ctx)
	}
	return func(yield func(cells.Set, error) bool) {
		seen := map[shape]bool{}
		for v, err := range ordered.Map(ctx, meetings, ordered.Options[meeting]{}, e.judge) {
			if err != nil {
				yield(cells.Set{}, err)
				return
			}
			if !v.wanted || seen[v.shape] {
				continue
			}
			seen[v.shape] = true
			both := e.a.Cells.Union(v.b(0)).Translate(e.corner)
			if !both.Bounds().In(cells.Everywhere()) {
				yield(cells.Set{}, cells.ErrTooFar)
				return
			}
			if !yield(both, nil) {
				return
			}
		}
	}
}

// judge tests each placement before its repeats are dropped. If A and B are alike, two
// placements can have one shape with their parts exchanged, and B may survive only one.
func (e *Encounter) judge(ctx context.Context, m meeting) (v verdict, err error) {
	v = verdict{meeting: m, wanted: true}
	if e.Survives {
		options := e.Engine
		options.Siblings = runtime.GOMAXPROCS(0)
		v.wanted, err = e.survives(ctx, m, options.ForParts())
	}
	if v.wanted {
		v.shape = e.shapeOf(m)
	}
	return v, err
}
