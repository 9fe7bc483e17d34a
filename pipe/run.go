package pipe

import (
	"cmp"
	"context"
	"math"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// A Run makes generations from each frame of a stream.
type Run struct {
	Generations int64
	Forever     bool
	Every       int64 // keeps the first frame, each Every'th and the final one; 0 is 1
	Last        bool  // keeps only the final frame
	Memory      int   // stops at a frame that repeats one of so many before it
	Engine      engine.Options
	// Summaries says that little but the population and bounds of frames will be
	// read. It makes those cheap and their cells dear; see [engine.Universe.Outline].
	Summaries bool

	// These are optional.
	BeforeStep func(context.Context) error       // called before each generation
	CutShort   func(Frame)                       // with the generation reached, if the run is cancelled
	Progress   func(generation, remaining int64) // remaining is negative if it is not known
}

// Stream returns the runs of all the frames, in order.
func (r Run) Stream(ctx context.Context, in Stream) Stream {
	if !r.Last || r.Forever || r.BeforeStep != nil || r.CutShort != nil {
		return expand(in, func(f Frame, emit func(Frame) error) error { return r.from(ctx, f, emit) })
	}
	return Parallel(ctx, in, r.Engine, func(ctx context.Context, f Frame, options engine.Options) (last Frame, err error) {
		r := r
		r.Engine = options
		err = r.from(ctx, f, func(f Frame) error { last = f; return nil })
		return last, err
	})
}

func (r Run) from(ctx context.Context, f Frame, emit func(Frame) error) error {
	start, length := f.Generation, r.Generations
	if r.Forever {
		length = math.MaxInt64 - start
	}
	if r.Progress != nil {
		r.Engine.Progress = func(generation int64) {
			if r.Forever {
				r.Progress(generation, -1)
			} else {
				r.Progress(generation, length-(generation-start))
			}
		}
	}
	u, err := engine.Load(f.Frame, r.Engine)
	if err != nil {
		return err
	}
	defer u.Close()

	every := cmp.Or(r.Every, 1)
	if r.Last {
		every = max(length, 1)
	}
	if length > 0 {
		f.Period = 0 // it would say that this run has ended
	}
	first := f.Frame
	var replayErr error
	history := analysis.History{Depth: r.Memory, Replay: func(generation int64) cells.Set {
		earlier, err := engine.Step(ctx, first, generation-start, r.Engine)
		replayErr = cmp.Or(replayErr, err)
		return earlier.Cells
	}}
	advance := func(n int64) (engine.Frame, error) { return r.advance(ctx, u, n) }
	if r.outlinesAll(every) {
		relay := u.Relay(ctx, length)
		defer relay.Close()
		advance = func(int64) (engine.Frame, error) { return relay.Next(ctx) }
	}
	for age := int64(0); ; {
		if r.Memory > 0 {
			f.Period = history.Add(f.Pattern())
		}
		if replayErr != nil {
			r.salvage(ctx, f, u)
			return replayErr
		}
		final := age == length || f.Period > 0
		if final || !r.Last && age%every == 0 {
			if r.Memory > 0 && !r.Summaries {
				whole, err := u.Next(ctx, f.Generation-u.Generation())
				if err != nil {
					return err
				}
				f.Cells = whole.Cells
			}
			if err := emit(f); err != nil || final {
				return err
			}
		}
		n := min(every-age%every, length-age)
		if r.Memory > 0 || r.BeforeStep != nil {
			n = 1
		}
		f.Frame, err = advance(n)
		if err != nil {
			r.salvage(ctx, f, u)
			return err
		}
		f.Drawn = f.Extent()
		age += n
	}
}

// outlinesAll reports whether every generation is outlined, with no need for the
// universe to keep up.
func (r Run) outlinesAll(every int64) bool {
	return r.BeforeStep == nil && r.CutShort == nil && (r.Summaries && every == 1 || r.Memory > 0 && (r.Summaries || r.Last))
}

func (r Run) advance(ctx context.Context, u *engine.Universe, n int64) (engine.Frame, error) {
	if r.BeforeStep != nil {
		if err := r.BeforeStep(ctx); err != nil {
			return engine.Frame{}, err
		}
	}
	if err := u.Advance(ctx, n); err != nil {
		return engine.Frame{}, err
	}
	if r.Summaries || r.Memory > 0 {
		return u.Outline()
	}
	return u.Frame()
}

// salvage reports how far a run had come, if it was cancelled.
func (r Run) salvage(ctx context.Context, f Frame, u *engine.Universe) {
	if ctx.Err() == nil || r.CutShort == nil {
		return
	}
	var err error
	f.Frame, err = u.Frame()
	if err == nil {
		r.CutShort(f)
	}
}
