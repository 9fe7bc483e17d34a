package pipe

import (
	"context"

	"life/engine"
	"life/engine/analysis"
)

// UntilSettled ends each frame's run at its lifespan, with the run's length as the limit.
type UntilSettled struct {
	// Insist goes to the limit however much work that is. Otherwise a pattern that
	// is too costly to foresee on an unbounded grid ends where the analysis did.
	Insist bool
	// Missed, if set, is called after each run that ended unsettled, with its length.
	Missed func(f Frame, o analysis.Outcome, length int64)
}

// foreseen is a frame with what will become of it, and how many generations to run.
type foreseen struct {
	frame   Frame
	outcome analysis.Outcome
	length  int64
}

// Stream is like [Run.Stream].
func (u UntilSettled) Stream(ctx context.Context, r Run, in Stream) Stream {
	limit := r.Generations
	foresee := func(ctx context.Context, f Frame, options engine.Options) (foreseen, error) {
		return u.foresee(ctx, f, limit, options)
	}
	return func(yield func(Frame, error) bool) {
		for next, err := range Parallel(ctx, in, r.Engine, foresee) {
			if err != nil {
				if !yield(Frame{}, err) {
					return
				}
				continue
			}
			r.Generations = next.length
			run := func(f Frame, emit func(Frame) error) error { return r.from(ctx, f, emit) }
			for f, err := range expand(Of(next.frame), run) {
				if !yield(f, err) || endsStream(err) {
					return
				}
			}
			if !next.outcome.Settles() && u.Missed != nil {
				u.Missed(next.frame, next.outcome, next.length)
			}
		}
	}
}

// foresee finds how many generations f takes to settle, up to the limit.
func (u UntilSettled) foresee(ctx context.Context, f Frame, limit int64, options engine.Options) (foreseen, error) {
	outcome, err := analysis.Foresee(ctx, f.Pattern(), limit, options)
	switch {
	case outcome.Settles():
		return foreseen{f, outcome, outcome.Lifespan - f.Generation}, err
	case outcome.GaveUpAt == nil || err != nil:
		return foreseen{f, outcome, limit}, err
	case !u.Insist && !f.Rule.Grid().Finite():
		return foreseen{f, outcome, min(*outcome.GaveUpAt-f.Generation, limit)}, nil
	}
	// The analysis gave up, so the run would step all the way to the limit.
	// Looking for a cycle in those generations costs little more.
	cycle, err := analysis.Settle(ctx, f.Pattern(), limit, options)
	if err != nil || cycle.Period == 0 {
		return foreseen{f, outcome, limit}, err
	}
	outcome, err = cycle.Outcome(ctx, "", options)
	return foreseen{f, outcome, outcome.Lifespan - f.Generation}, err
}
