package pipe

import (
	"cmp"
	"context"
	"fmt"
	"io"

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
}

// Write writes a stream to w, with its notices as lines between the frames.
func (e Encoder) Write(ctx context.Context, w io.Writer, in Stream) error {
	out := format.NewWriter(w)
	out.Warn, out.Engine = e.Warn, e.Engine
	for f, err := range in {
		if notice, ok := AsNotice(err); ok {
			err = out.Notice(ctx, notice.Error())
		} else if err == nil {
			usual := f.Format.Successor()
			to := cmp.Or(e.To, usual.For(f.Frame))
			if e.To == "" && to != usual && e.Note != nil {
				e.Note(fmt.Sprintf("writing %s from generation %d, which is too large for %s", to, f.Generation, usual))
				e.Note = nil
			}
			err = out.Write(ctx, f.Frame, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Commit writes a stream to a file and puts that in place, in the format of its extension unless
// the encoder has one. A .seed file holds one pattern, so it gets the last.
func (e Encoder) Commit(ctx context.Context, file *atomicfile.File, in Stream) error {
	e.To = cmp.Or(e.To, format.OfFile(file.Name()))
	if e.To == format.Seed || e.To == format.Seed1 {
		in = Last(in)
	}
	return file.Commit(e.Write(ctx, file, in))
}

// Save writes one frame to the named file.
func (e Encoder) Save(ctx context.Context, name string, f Frame) error {
	file, err := atomicfile.Create(name)
	if err != nil {
		return err
	}
	return e.Commit(ctx, file, Of(f))
}
