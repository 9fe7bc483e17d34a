package cli

import (
	"context"
	"fmt"

	"life/engine/analysis"
	"life/format"
	"life/internal/plural"
	"life/pipe"
)

type settledFlag struct {
	UntilSettled bool `help:"End when only objects that repeat are left. -n is then the limit, which is 100000 by default."`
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

// maker returns what makes the runs, given -n.
func (f settledFlag) maker(s *session, n whole) runMaker {
	if !f.UntilSettled {
		return func(ctx context.Context, run pipe.Run, in pipe.Stream) pipe.Stream { return run.Stream(ctx, in) }
	}
	warn := func(f pipe.Frame, outcome analysis.Outcome, length int64) {
		warning := unsettledWarning(outcome, length)
		if f.Origin != nil {
			warning.File = f.Origin.File
		}
		s.warn(warning)
	}
	untilSettled := pipe.UntilSettled{Insist: n.given, Missed: warn}
	return func(ctx context.Context, run pipe.Run, in pipe.Stream) pipe.Stream {
		stage := func(in pipe.Stream) pipe.Stream { return untilSettled.Stream(ctx, run, in) }
		return s.showingTask("finding the lifespan", in, stage)
	}
}

// unsettledWarning says why a run of some length did not reach the pattern's lifespan.
func unsettledWarning(outcome analysis.Outcome, length int64) *format.Error {
	const hint = "-n sets the limit"
	generations := plural.Count(length, "generation")
	notSettled := "not settled within " + generations
	switch {
	case outcome.Kind != analysis.Unknown:
		return &format.Error{Problem: fmt.Sprintf("%s: a %s never settles", notSettled, outcome.Kind)}
	case outcome.GaveUpAt != nil && length == 0:
		return &format.Error{Problem: "the pattern was not stepped: finding when it settles takes too much work", Hint: hint}
	case outcome.GaveUpAt != nil:
		problem := fmt.Sprintf("not known to have settled within %s: looking further takes too much work", generations)
		return &format.Error{Problem: problem, Hint: hint}
	}
	return &format.Error{Problem: notSettled, Hint: hint}
}
