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
	// To is the format. If it is empty, each frame's follows its input and size.
	To   format.Format
	Warn func(*format.Error)
	// Note is told, once, when a frame's size has changed its format.
	Note func(string)
	// Engine steps a pattern through its phases, for an apgcode.
	Engine engine.Options
	// Failures, if set, lets writing go on past bad inputs.
	Failures *Failures
}

// Write writes a stream to w, with its notices as lines between the frames.
func (e Encoder) Write(ctx context.Context, w io.Writer, in Stream) error {
	out := format.NewWriter(w)
	out.Warn, out.Engine = e.Warn, e.Engine
	for f, err := range e.Failures.Filter(in) {
		if notice, ok := AsNotice(err); ok {
			err = out.Notice(ctx, notice.Error())
		} else if err == nil {
			to := e.To
			if to == "" {
				to = e.choose(f)
			}
			err = out.Write(ctx, f.Frame, to)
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

// choose returns the format that follows a frame's input and size.
func (e *Encoder) choose(f Frame) format.Format {
	usual := f.Format.Successor()
	to := usual.For(f.Frame)
	if to != usual && e.Note != nil {
		e.Note(fmt.Sprintf("writing %s from generation %d, which is too large for %s", to, f.Generation, usual))
		e.Note = nil
	}
	return to
}

// Commit writes a stream to a file and puts that in place, in the format of its
// extension unless the encoder has one. A .seed file holds one pattern, so it
// gets the last, and keeps the version of the file that it replaces.
func (e Encoder) Commit(ctx context.Context, file *atomicfile.File, in Stream) error {
	name := file.Name()
	if e.To == "" && format.OfFile(name) == format.Seed && holdsSeed1(name) {
		e.To = format.Seed1
	}
	e.To = cmp.Or(e.To, format.OfFile(name))
	frames := 0
	if e.To == format.Seed || e.To == format.Seed1 {
		in = Last(Map(in, func(f Frame) (Frame, error) {
			frames++
			return f, nil
		}))
	}
	err := file.Commit(e.Write(ctx, file, in))
	if err == nil && frames > 1 && e.Warn != nil {
		e.Warn(&format.Error{Problem: fmt.Sprintf("%s holds one pattern, so it has only the last of %d frames", name, frames), Kind: ErrOnePattern})
	}
	return err
}

// Files returns a sink that writes with e to the files that a template names.
func (e Encoder) Files(template Template) Files {
	return Files{
		Template: template, Warn: e.Warn, Failures: e.Failures,
		Extension: func(f Frame) string { return cmp.Or(e.To, f.Format.Successor().For(f.Frame)).Extension() },
		Commit: func(ctx context.Context, file *atomicfile.File, in Stream, warn func(*format.Error)) error {
			e := e
			e.Warn, e.Failures = warn, nil
			return e.Commit(ctx, file, in)
		},
	}
}

// ErrOnePattern is the kind of warning that a file had no room for earlier frames.
var ErrOnePattern = errors.New("the format holds one pattern")

func holdsSeed1(name string) bool {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		for f := range (Source{}).Files(name) {
			return f.Format == format.Seed1
		}
	}
	return false
}

// Save writes one frame to the named file.
func (e Encoder) Save(ctx context.Context, name string, f Frame) error {
	file, err := atomicfile.Create(name)
	if err != nil {
		return err
	}
	return e.Commit(ctx, file, Of(f))
}
