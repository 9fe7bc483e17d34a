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

// Repeats reports whether p is an earlier generation of its run come again, in the same place.
func (p Pattern) Repeats(earlier Pattern) bool {
	// Equal cells may have other futures where the background alternates between dead and alive.
	inPhase := (p.Generation-earlier.Generation)%2 == 0 || p.Cells.Empty() || !p.Rule.Alternates()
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

func (s *stepper) step(f Pattern, n int64) Pattern {
	for f = range s.run(f, n) {
		break
	}
	return f
}

// run yields every stride'th generation after f, up to the first error.
func (s *stepper) run(f Pattern, stride int64) iter.Seq[Pattern] {
	return s.runBy(f, func() int64 { return stride })
}

// runBy is like run, but asks for each stride.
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
