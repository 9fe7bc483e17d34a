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
	// Missed is called after each run that ended unsettled, with its length.
	Missed func(f Frame, o analysis.Outcome, length int64)
}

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
			for f, err := range expand(Of(next.frame), func(f Frame, emit func(Frame) error) error { return r.from(ctx, f, emit) }) {
				if !yield(f, err) || err != nil && !outlives(err) {
					return
				}
			}
			if !next.outcome.Settles() {
				u.Missed(next.frame, next.outcome, next.length)
			}
		}
	}
}

func (u UntilSettled) foresee(ctx context.Context, f Frame, limit int64, options engine.Options) (foreseen, error) {
	o, err := analysis.Foresee(ctx, f.Pattern(), limit, options)
	switch {
	case o.Settles():
		return foreseen{f, o, o.Lifespan - f.Generation}, err
	case o.GaveUpAt == nil || err != nil:
		return foreseen{f, o, limit}, err
	case !u.Insist && !f.Rule.Grid().Finite():
		return foreseen{f, o, min(*o.GaveUpAt-f.Generation, limit)}, nil
	}
	// All those generations are to be stepped anyway, and a cycle costs little more to find.
	c, err := analysis.Settle(ctx, f.Pattern(), limit, options)
	if err != nil || c.Period == 0 {
		return foreseen{f, o, limit}, err
	}
	o, err = c.Outcome(ctx, "", options)
	return foreseen{f, o, o.Lifespan - f.Generation}, err
}
