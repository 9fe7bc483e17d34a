package pipe

import (
	"context"

	"life/engine"
	"life/engine/analysis"
	"life/format/draw"
	"life/pipe/atomicfile"
	"life/pipe/library"
)

// These names are kept for programs that use them. Their code is in the packages named.

// A Fate is an [analysis.Fate].
type Fate string

// The fates.
const (
	Extinct    = Fate(analysis.Extinct)
	Still      = Fate(analysis.Still)
	Oscillator = Fate(analysis.Oscillator)
	Spaceship  = Fate(analysis.Spaceship)
	Unsettled  = Fate(analysis.Unsettled)
)

// A File is an [atomicfile.File].
type File struct{ *atomicfile.File }

// Create is [atomicfile.Create].
func Create(name string) (*File, error) {
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, err
	}
	return &File{file}, nil
}

// WriteFile is [Encoder.Commit].
func (e Encoder) WriteFile(ctx context.Context, file *File, in Stream) error {
	return e.Commit(ctx, file.File, in)
}

// CheckWritable is [atomicfile.CheckWritable].
func CheckWritable(name string) error { return atomicfile.CheckWritable(name) }

// A Builtin is a [library.Pattern].
type Builtin library.Pattern

// Frame is [library.Pattern.Frame].
func (b Builtin) Frame() Frame { return library.Pattern(b).Frame() }

// Builtins is [library.All].
func Builtins() (all []Builtin) {
	for _, p := range library.All() {
		all = append(all, Builtin(p))
	}
	return all
}

// FindBuiltin is [library.Find].
func FindBuiltin(name string) (Builtin, bool) {
	p, ok := library.Find(name)
	return Builtin(p), ok
}

// A Stage is a [draw.SceneMaker].
type Stage draw.SceneMaker

// Scene is [draw.SceneMaker.Scene].
func (s *Stage) Scene(ctx context.Context, f engine.Frame) (scene draw.Scene, first bool, err error) {
	return (*draw.SceneMaker)(s).Scene(ctx, f)
}

// Close is [draw.SceneMaker.Close].
func (s *Stage) Close() { (*draw.SceneMaker)(s).Close() }

// UnderConway is [draw.UnderConway].
func UnderConway(f engine.Frame) engine.Frame { return draw.UnderConway(f) }

// CommonName is [analysis.CommonName].
func CommonName(apgcode string) string { return analysis.CommonName(apgcode) }

// A Finding is what a [Survey] learnt about one frame.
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
