package pipe

import (
	"cmp"
	"context"
	"math"

	"life/engine"
	"life/pipe/internal/steady"
)

// A Run makes generations from each frame of a stream.
type Run struct {
	Generations int64
	Forever     bool
	Every       int64 // keeps the first frame, each Every'th and the final one; 0 is 1
	Last        bool  // keeps only the final frame
	Memory      int   // stops at a frame that repeats one of so many before it
	Engine      engine.Options
	// OmitCells lets a frame come with an [engine.Frame.Summary] in place of its cells,
	// where that is quicker. The first and the final frame of a run always have their
	// cells. Of all the formats, only CSV can be written from a summary.
	OmitCells bool
	// Summaries says that little but the population and bounds of frames will be read.
	//
	// Deprecated: It has no effect, and the frames have their cells. Use OmitCells.
	Summaries bool

	// These are optional.
	BeforeStep func(context.Context) error       // called before each generation
	CutShort   func(Frame)                       // called with the generation reached, if the run is cancelled
	Progress   func(generation, remaining int64) // remaining is negative if it is not known
}

// Stream returns the runs of all the frames, in order.
func (r Run) Stream(ctx context.Context, in Stream) Stream {
	// Runs can share the cores if each gives one frame, and nobody follows its steps.
	independent := r.Last && !r.Forever && r.BeforeStep == nil && r.CutShort == nil
	if independent {
		return Parallel(ctx, in, r.Engine, r.finalFrame)
	}
	return expand(in, func(f Frame, emit func(Frame) error) error { return r.from(ctx, f, emit) })
}

func (r Run) finalFrame(ctx context.Context, first Frame, options engine.Options) (final Frame, err error) {
	r.Engine = options
	err = r.from(ctx, first, func(f Frame) error {
		final = f
		return nil
	})
	return final, err
}

// from makes the run that starts with first, and passes the frames that it keeps to emit.
func (r Run) from(ctx context.Context, first Frame, emit func(Frame) error) error {
	s, err := r.start(first)
	if err != nil {
		return err
	}
	defer s.universe.Close()

	for {
		period, err := s.period(ctx)
		if err != nil {
			return s.fail(ctx, err)
		}
		final := s.age() == s.length || period > 0
		isDue := !r.Last && s.age()%s.every == 0
		if final || isDue {
			f, err := s.frameToEmit(final)
			if err != nil {
				return s.fail(ctx, err)
			}
			// Only a run that does nothing at all keeps the period that its input had.
			if s.length > 0 || r.Memory > 0 {
				f.Period = period
			}
			if err := emit(f); err != nil || final {
				return err
			}
		}
		if err := s.advance(ctx); err != nil {
			return s.fail(ctx, err)
		}
	}
}

// A runState is the run of one frame, under way.
type runState struct {
	Run
	first    Frame
	length   int64 // in generations
	every    int64 // the generations between the frames that are kept
	universe *engine.Universe
	repeats  *steady.Detector // nil unless the run has a memory
}

func (r Run) start(first Frame) (*runState, error) {
	s := &runState{Run: r, first: first, length: r.Generations, every: cmp.Or(r.Every, 1)}
	if r.Forever {
		s.length = math.MaxInt64 - first.Generation
	}
	if r.Last {
		s.every = max(s.length, 1)
	}
	options := r.Engine
	if r.Progress != nil {
		options.Progress = s.reportProgress
	}
	var err error
	s.universe, err = engine.Load(first.Frame, options)
	if err != nil {
		return nil, err
	}
	if r.Memory > 0 {
		s.repeats = steady.New(s.universe, first.Frame, r.Memory, options)
	}
	return s, nil
}

func (s *runState) age() int64 { return s.universe.Generation() - s.first.Generation }

func (s *runState) reportProgress(generation int64) {
	if s.Forever {
		s.Progress(generation, -1)
	} else {
		s.Progress(generation, s.length-s.age())
	}
}

// period returns the distance to a remembered generation that this one repeats, or 0.
func (s *runState) period(ctx context.Context) (int64, error) {
	if s.repeats == nil {
		return 0, nil
	}
	return s.repeats.Period(ctx)
}

// advance steps to the next generation that has to be looked at.
func (s *runState) advance(ctx context.Context) error {
	if s.BeforeStep != nil {
		if err := s.BeforeStep(ctx); err != nil {
			return err
		}
	}
	if s.Memory > 0 || s.BeforeStep != nil {
		return s.universe.Advance(ctx, 1)
	}
	toNextKept := s.every - s.age()%s.every
	return s.universe.Advance(ctx, min(toNextKept, s.length-s.age()))
}

// frameToEmit is like frame, but leaves out the cells if it may.
func (s *runState) frameToEmit(final bool) (Frame, error) {
	if !s.OmitCells || final || s.age() == 0 {
		return s.frame()
	}
	summary, ok := s.universe.Summary()
	if !ok {
		return s.frame()
	}
	f := s.first
	f.Frame = engine.Frame{
		Summary:    &summary,
		Rule:       f.Rule,
		Generation: s.universe.Generation(),
		Name:       f.Name,
		RNG:        f.RNG,
		Revision:   f.Revision,
	}
	f.Drawn = f.Extent()
	return f, nil
}

// frame returns the current generation, with the format and origin of the first.
func (s *runState) frame() (Frame, error) {
	f := s.first
	if s.age() == 0 {
		return f, nil
	}
	var err error
	f.Frame, err = s.universe.Frame()
	f.Drawn = f.Extent()
	return f, err
}

// fail returns err. If the run was cancelled, it first reports how far it had come.
func (s *runState) fail(ctx context.Context, err error) error {
	if ctx.Err() != nil && s.CutShort != nil {
		if f, frameErr := s.frame(); frameErr == nil {
			s.CutShort(f)
		}
	}
	return err
}
