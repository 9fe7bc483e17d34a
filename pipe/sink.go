package pipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"life/engine"
	"life/format"
	"life/pipe/atomicfile"
)

// An Encoder writes frames in a format.
type Encoder struct {
	// To is the format. If it is empty, each frame's input and size decide.
	To   format.Format
	Warn func(*format.Error) // optional
	// Note, if set, is told the first time that a frame is too large for the usual format.
	Note func(string)
	// Engine steps a pattern through its phases, for an apgcode.
	Engine engine.Options
	// Failures, if set, lets writing go on past bad inputs.
	Failures *Failures
}

// Write writes a stream to w, with its notices as lines between the frames.
func (e Encoder) Write(ctx context.Context, w io.Writer, in Stream) error {
	out := format.NewWriter(w)
	out.Warn = e.Warn
	out.Engine = e.Engine
	warnedOfPosition := false
	for f, err := range e.Failures.Filter(in) {
		if notice, ok := AsNotice(err); ok {
			err = out.Notice(ctx, notice.Error())
		} else if err == nil {
			to := e.choose(f)
			err = out.Write(ctx, f.Frame, to)
			if err == nil && e.Warn != nil && !warnedOfPosition && losesPosition(f, to) {
				e.Warn(lossOfPosition(f, to))
				warnedOfPosition = true
			}
			if _, refused := errors.AsType[*format.Error](err); refused {
				err = Blame(f, err)
			}
		}
		if err != nil && !e.Failures.Skip(f, err) {
			return err
		}
	}
	return nil
}

// losesPosition reports whether a drawing would lose the place that a .seed file gave
// its cells. Nothing is lost on a finite grid, which is drawn whole. Nor is it if
// the cells touch row 0 and column 0, where a drawing goes when it becomes a seed.
func losesPosition(f Frame, to format.Format) bool {
	isSeed := f.Format.Traits().Axes == format.FromBottomLeft
	if !isSeed || !to.IsBareDrawing() || f.Rule.Grid().Finite() {
		return false
	}
	box := f.Cells.Bounds()
	return box.Min.X != 0 || box.Max.Y != 0 // Row 0 of a seed lies at y = -1.
}

func lossOfPosition(f Frame, to format.Format) *format.Error {
	box := f.Cells.Bounds()
	return &format.Error{
		Problem: fmt.Sprintf("%s does not keep the position of the cells, which start at row %d and column %d", to, -box.Max.Y, box.Min.X),
		Hint:    "grid, rle, mc and json keep the position",
	}
}

// choose returns the format to write a frame in.
func (e *Encoder) choose(f Frame) format.Format {
	if e.To != "" {
		return e.To
	}
	usual := f.Format.Successor()
	to := usual.For(f.Frame)
	if to != usual && e.Note != nil {
		e.Note(fmt.Sprintf("writing %s from generation %d, which is too large for the format %s", to, f.Generation, usual))
		e.Note = nil // Once is enough. This is Write's own copy of the encoder.
	}
	return to
}

// Commit writes a stream to a file, and puts the file in place. If the encoder has
// no format, the file's extension gives it. A .seed file holds one pattern, so it
// gets only the last frame. It keeps the version of the file that it replaces.
func (e Encoder) Commit(ctx context.Context, file *atomicfile.File, in Stream) error {
	name := file.Name()
	if e.To == "" {
		e.To = formatFor(name)
	}
	frames := 0
	if e.To.Traits().OnePattern {
		in = Last(Map(in, func(f Frame) (Frame, error) {
			frames++
			return f, nil
		}))
	}
	err := file.Commit(e.Write(ctx, file, in))
	if err == nil && frames > 1 && e.Warn != nil {
		problem := fmt.Sprintf("%s holds one pattern, so it has only the last of %d frames", name, frames)
		e.Warn(&format.Error{Problem: problem, Kind: ErrOnePattern})
	}
	return err
}

// Files returns a sink that writes with e to the files that a template names.
func (e Encoder) Files(template Template) Files {
	return Files{
		Template:  template,
		Extension: e.extension,
		Commit:    e.commitOneOfMany,
		Warn:      e.Warn,
		Failures:  e.Failures,
	}
}

// extension returns the extension of a file that starts with f.
func (e Encoder) extension(f Frame) string {
	return cmp.Or(e.To, f.Format.Successor().For(f.Frame)).Extension()
}

// commitOneOfMany writes one file for [Files], which reports the warnings and
// the failures of all its files in order.
func (e Encoder) commitOneOfMany(ctx context.Context, file *atomicfile.File, in Stream, warn func(*format.Error)) error {
	e.Warn = warn
	e.Failures = nil
	return e.Commit(ctx, file, in)
}

// ErrOnePattern is the kind of warning that a file had no room for earlier frames.
var ErrOnePattern = errors.New("the format holds one pattern")

// formatFor returns the format that a file's extension stands for. If that holds one
// pattern, and the file exists in another version of the format, it returns that version.
func formatFor(name string) format.Format {
	named := format.OfFile(name)
	if !named.Traits().OnePattern {
		return named
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return named
	}
	for f := range (Source{}).Files(name) {
		if f.Format.Extension() == named.Extension() {
			return f.Format
		}
		break
	}
	return named
}

// Save writes one frame to the named file.
func (e Encoder) Save(ctx context.Context, name string, f Frame) error {
	file, err := atomicfile.Create(name)
	if err != nil {
		return err
	}
	return e.Commit(ctx, file, Of(f))
}
