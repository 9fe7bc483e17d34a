// Package analysis finds out what a pattern is: whether it repeats, which
// separate objects it holds, and what they are called.
//
// It does no stepping of its own. Each function takes an [Engine], for which
// pass an engine.Options.
package analysis

import (
	"context"
	"iter"

	"life/engine/cells"
	"life/engine/rule"
)

// A Pattern is all that decides the future of a frame.
type Pattern struct {
	Cells      cells.Set
	Rule       rule.Rule
	Generation int64
}

// Repeats reports whether p has the same cells, in the same place, as an earlier
// generation of its run, and so has the same future.
func (p Pattern) Repeats(earlier Pattern) bool {
	// Under some rules the background alternates between dead and alive. Equal
	// cells then have the same future only if their backgrounds are equal too.
	evenDistance := (p.Generation-earlier.Generation)%2 == 0
	inPhase := evenDistance || p.Cells.Empty() || !p.Rule.Alternates()
	return inPhase && p.Cells.Equal(earlier.Cells)
}

// An Engine steps patterns.
type Engine interface {
	Open(Pattern) (Universe, error)
	// ForParts returns an engine for pieces of a pattern, on the plane.
	ForParts() Engine
}

// A Universe is a pattern being stepped.
type Universe interface {
	// Next advances n generations and returns the frame there.
	Next(ctx context.Context, n int64) (Pattern, error)
	Close()
}

// A stepper steps frames and keeps the first error, after which it does nothing.
type stepper struct {
	ctx    context.Context
	engine Engine
	err    error
}

// step returns f as it is n generations later. After an error it returns f unchanged.
func (s *stepper) step(f Pattern, n int64) Pattern {
	for later := range s.run(f, n) {
		return later
	}
	return f
}

// run yields the generations after f, stride apart, until there is an error.
func (s *stepper) run(f Pattern, stride int64) iter.Seq[Pattern] {
	return s.runBy(f, func() int64 { return stride })
}

// runBy is like run, but calls stride before each step to learn its length.
func (s *stepper) runBy(f Pattern, stride func() int64) iter.Seq[Pattern] {
	return func(yield func(Pattern) bool) {
		if s.err != nil {
			return
		}
		u, err := s.engine.Open(f)
		if err != nil {
			s.err = err
			return
		}
		defer u.Close()
		for s.err == nil {
			var next Pattern
			next, s.err = u.Next(s.ctx, stride())
			if s.err != nil || !yield(next) {
				return
			}
		}
	}
}
