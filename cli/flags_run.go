package cli

import (
	"context"
	"fmt"

	"life/cli/internal/viewer"
	"life/format"
	"life/pipe"
)

// runFlags say which generations to make.
type runFlags struct {
	Generations whole `short:"n" placeholder:"N" ifNegative:"to go backwards, use life back -n N" help:"How many generations: 50 by default. You can write 1e9 or 2^40."`
	Forever     bool  `help:"Go on without end."`
	Every       whole `placeholder:"K" min:"1" help:"Write only the first generation, every Kth after it, and the final one."`
	Last        bool  `help:"Write only the final generation."`
	Memory      whole `placeholder:"N" min:"1" max:"65536" help:"Stop at a generation that equals one of the N before it."`
	settledFlag
	engineFlags
}

// A runner makes the paced stream of a run, and reports steady states.
type runner struct {
	session      *session
	run          pipe.Run
	maker        runMaker
	controls     *viewer.Controls
	save         saveFlag
	warn         func(*format.Error)
	keep         func(pipe.Frame) // nil unless the last generation is to be saved
	reportSteady func(text string)
}

func (f runFlags) runner(s *session, save saveFlag) (*runner, error) {
	switch {
	case f.Forever && f.Generations.given:
		return nil, badUsage("drop one of them", "--forever and --generations contradict each other")
	case f.Forever && f.UntilSettled:
		return nil, badUsage("drop --forever; -n sets the limit", "--forever and --until-settled contradict each other")
	case f.Last && f.Every.given:
		return nil, badUsage("drop one of them", "--last and --every contradict each other")
	}
	keep, err := save.keeper(s)
	if err != nil {
		return nil, err
	}
	run := pipe.Run{
		Generations: f.length(f.Generations, 50),
		Forever:     f.Forever,
		Every:       f.Every.value,
		Last:        f.Last,
		Memory:      int(f.Memory.value),
		Engine:      f.options(),
		CutShort:    keep,
	}
	return &runner{
		session:      s,
		run:          run,
		maker:        f.maker(s, f.Generations),
		save:         save,
		warn:         s.warn,
		keep:         keep,
		reportSteady: s.note,
	}, nil
}

// stream returns the run of each frame of in.
func (r *runner) stream(ctx context.Context, in pipe.Stream) pipe.Stream {
	run := r.run
	if r.controls.Pauses() {
		run.BeforeStep = r.controls.Pause().Wait
	}
	return func(yield func(pipe.Frame, error) bool) {
		frames := r.session.metered(ctx, run, r.maker, r.save.warnOfLoss(in, r.warn))
		for f, err := range pipe.Hold(ctx, frames, r.controls.Pacer) {
			if err == nil && r.keep != nil {
				r.keep(f)
			}
			if !yield(f, err) {
				return
			}
			if f.Period > 0 && run.Memory > 0 {
				r.reportSteady(fmt.Sprintf("steady state at generation %d: %s", f.Generation, steadyState(f)))
			}
		}
	}
}

func steadyState(f pipe.Frame) string {
	switch {
	case f.Period > 1:
		return fmt.Sprint("period ", f.Period)
	case f.Cells.Empty():
		return "extinct"
	}
	return "still life"
}
