package cli

import (
	"context"
	"fmt"

	"life/engine/analysis"
	"life/format"
	"life/pipe"
)

type settledFlag struct {
	UntilSettled bool `help:"End at the lifespan that info gives; -n is then the limit, 100000 by default."`
}

// A runMaker makes the stream of a run, as [pipe.Run.Stream] does.
type runMaker func(context.Context, pipe.Run, pipe.Stream) pipe.Stream

// length returns the generations of a run, given -n and its usual default.
func (f settledFlag) length(n whole, usual int64) int64 {
	if f.UntilSettled {
		usual = analysis.DefaultHorizon
	}
	return n.or(usual)
}

func (f settledFlag) maker(s *session, n whole) runMaker {
	if !f.UntilSettled {
		return func(ctx context.Context, run pipe.Run, in pipe.Stream) pipe.Stream { return run.Stream(ctx, in) }
	}
	return pipe.UntilSettled{Insist: n.given, Missed: func(f pipe.Frame, o analysis.Outcome, length int64) {
		warning := &format.Error{Problem: fmt.Sprintf("not settled within %d generations", length), Hint: "-n sets the limit"}
		switch {
		case o.Kind != analysis.Unknown:
			warning.Problem, warning.Hint = fmt.Sprintf("%s: a %s never settles", warning.Problem, o.Kind), ""
		case o.GaveUpAt != nil:
			warning.Problem = fmt.Sprintf("not known to have settled within %d generations: looking further takes too much work", length)
		}
		if f.Origin != nil {
			warning.File = f.Origin.File
		}
		s.warn(warning)
	}}.Stream
}
