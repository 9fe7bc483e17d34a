package pipe

import (
	"context"
	"time"

	"life/engine"
	"life/engine/analysis"
	"life/format/draw"
	"life/internal/pace"
	"life/pipe/atomicfile"
	"life/pipe/library"
)

// The names in this file are kept for programs that use them. Their code has moved.

// A Fate is what becomes of a pattern.
//
// Deprecated: Use [analysis.Fate].
type Fate string

// The fates.
//
// Deprecated: Use the constants of [analysis.Fate].
const (
	Extinct    = Fate(analysis.Extinct)
	Still      = Fate(analysis.Still)
	Oscillator = Fate(analysis.Oscillator)
	Spaceship  = Fate(analysis.Spaceship)
	Unsettled  = Fate(analysis.Unsettled)
)

// A File is written in full before it replaces another.
//
// Deprecated: Use [atomicfile.File].
type File struct{ *atomicfile.File }

// Create starts a file that will replace the named one.
//
// Deprecated: Use [atomicfile.Create].
func Create(name string) (*File, error) {
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, err
	}
	return &File{file}, nil
}

// WriteFile writes a stream to a file, and puts the file in place.
//
// Deprecated: Use [Encoder.Commit].
func (e Encoder) WriteFile(ctx context.Context, file *File, in Stream) error {
	return e.Commit(ctx, file.File, in)
}

// CheckWritable returns the reason why the named file cannot be written, if there is one.
//
// Deprecated: Use [atomicfile.CheckWritable].
func CheckWritable(name string) error { return atomicfile.CheckWritable(name) }

// A Builtin is a built-in pattern.
//
// Deprecated: Use [library.Pattern].
type Builtin library.Pattern

// Frame is [library.Pattern.Frame].
func (b Builtin) Frame() Frame { return library.Pattern(b).Frame() }

// Builtins lists the built-in patterns.
//
// Deprecated: Use [library.All].
func Builtins() (all []Builtin) {
	for _, p := range library.All() {
		all = append(all, Builtin(p))
	}
	return all
}

// FindBuiltin looks up a built-in pattern by name.
//
// Deprecated: Use [library.Find].
func FindBuiltin(name string) (Builtin, bool) {
	p, ok := library.Find(name)
	return Builtin(p), ok
}

// A Stage sets the scene for each frame of a stream.
//
// Deprecated: Use [draw.SceneMaker].
type Stage draw.SceneMaker

// Scene is [draw.SceneMaker.Scene].
func (s *Stage) Scene(ctx context.Context, f engine.Frame) (scene draw.Scene, first bool, err error) {
	return (*draw.SceneMaker)(s).Scene(ctx, f)
}

// Close is [draw.SceneMaker.Close].
func (s *Stage) Close() { (*draw.SceneMaker)(s).Close() }

// UnderConway returns the live cells of f under Conway's rule.
//
// Deprecated: Use [draw.UnderConway].
func UnderConway(f engine.Frame) engine.Frame { return draw.UnderConway(f) }

// CommonName returns the everyday name of an object, if it has one.
//
// Deprecated: Use [analysis.CommonName].
func CommonName(apgcode string) string { return analysis.CommonName(apgcode) }

// A Finding is what a [Survey] learnt about one frame.
//
// Deprecated: Use [analysis.Settle] and [analysis.Census].
type Finding struct {
	Frame   Frame
	Cycle   engine.Cycle
	Apgcode string           // of the cycle, if it has one
	Census  map[string]int64 // by apgcode
}

// Fate is [analysis.Cycle.Fate].
func (f Finding) Fate() Fate { return Fate(f.Cycle.Analysed().Fate()) }

// Speed is [analysis.Cycle.Speed].
func (f Finding) Speed() string { return f.Cycle.Analysed().Speed() }

// A Survey examines frames. It may be used by several goroutines.
//
// Deprecated: Use [analysis.Settle] and [analysis.Census].
type Survey struct {
	Fates       bool
	Generations int64 // how far to look for a fate
	Census      bool

	census analysis.Census
}

// Examine finds out about one frame.
func (s *Survey) Examine(ctx context.Context, f Frame, options engine.Options) (found Finding, err error) {
	found.Frame = f
	if s.Census {
		found.Census, err = s.census.Count(ctx, f.Pattern(), options)
		if err != nil {
			return found, err
		}
	}
	if !s.Fates {
		return found, nil
	}
	found.Cycle, err = engine.Settle(ctx, f.Frame, s.Generations, options)
	if err != nil || found.Cycle.Period == 0 {
		return found, err
	}
	found.Apgcode, err = found.Cycle.Analysed().ApgcodeOnPlane(ctx, options)
	return found, err
}

// Faster returns the next rate up from the given one. The fastest is 0, unpaced.
//
// Deprecated: Use [Pacer.Faster].
func Faster(rate float64) float64 { return pace.Faster(rate) }

// Slower returns the next rate down.
//
// Deprecated: Use [Pacer.Slower].
func Slower(rate float64) float64 { return pace.Slower(rate) }

// Interval returns the time between frames at a rate.
//
// Deprecated: Use [Pacer.Wait].
func Interval(rate float64) time.Duration { return pace.Interval(rate) }
