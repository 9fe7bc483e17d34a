package pipe

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"life/format"
	"life/internal/ordered"
	"life/internal/outputs"
	"life/pipe/atomicfile"
	"life/pipe/internal/paths"
)

// ErrSameFile is wrapped by the error for two things that would land in one file.
var ErrSameFile = outputs.ErrSameFile

// Files is a sink that spreads a stream over the files that a template names,
// and writes them on all cores. Each is replaced whole or not at all.
type Files struct {
	Template Template
	// Extension returns the extension of a file in a folder, from its first frame.
	// If it is nil, the frame's input and size decide, as for the zero [Encoder].
	Extension func(Frame) string
	// Commit writes one file's frames, and commits it. If it is nil, the zero
	// [Encoder] does so.
	Commit func(ctx context.Context, file *atomicfile.File, in Stream, warn func(*format.Error)) error

	Inputs   []*Input            // none is replaced, except by its own frames
	Warn     func(*format.Error) // optional
	Failures *Failures           // optional
}

// A fileJob is one file, which gets its frames while it is being written.
type fileJob struct {
	name     string
	first    Frame
	frames   chan Frame
	cutShort error         // why the file must not be kept; set before frames is closed
	done     chan struct{} // closed when the writer takes no more frames

	warnings []*format.Error
	err      error
}

// stream yields the file's frames as they arrive.
func (j *fileJob) stream(ctx context.Context) Stream {
	return func(yield func(Frame, error) bool) {
		for ctx.Err() == nil {
			select {
			case f, open := <-j.frames:
				if open && yield(f, nil) {
					continue
				}
				// The frames also stop when ctx ends, and the file is then not whole.
				if !open && (ctx.Err() != nil || j.cutShort != nil) {
					yield(Frame{}, cmp.Or(ctx.Err(), j.cutShort))
				}
				return
			case <-ctx.Done():
			}
		}
		yield(Frame{}, ctx.Err())
	}
}

// warn keeps a warning for the file's turn, and makes sure that it names the file.
func (j *fileJob) warn(warning *format.Error) {
	if !strings.Contains(warning.Problem, j.name) {
		warning.File = j.name
	}
	j.warnings = append(j.warnings, warning)
}

// Write writes a stream, and makes folders as they are needed.
func (o Files) Write(ctx context.Context, in Stream) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	o = o.withDefaults()
	warn := capped(o.Warn)
	write := func(ctx context.Context, j *fileJob) (*fileJob, error) {
		defer close(j.done)
		j.err = o.writeFile(ctx, j)
		return j, nil
	}
	for j, err := range ordered.Map(ctx, o.jobs(ctx, in), ordered.Options[*fileJob]{}, write) {
		if err == nil {
			for _, warning := range j.warnings {
				warn(warning)
			}
			err = j.err
		}
		if err != nil && !o.Failures.Skip(Frame{}, err) {
			cancel() // Leaving the loop waits for o.jobs, which may be waiting for a file.
			return err
		}
	}
	return nil
}

func (o Files) withDefaults() Files {
	if o.Extension == nil {
		o.Extension = Encoder{}.extension
	}
	if o.Commit == nil {
		o.Commit = Encoder{}.commitOneOfMany
	}
	if o.Warn == nil {
		o.Warn = func(*format.Error) {}
	}
	return o
}

func (o Files) writeFile(ctx context.Context, j *fileJob) error {
	folder, _ := filepath.Split(j.name)
	// The dot makes a valid path of an empty folder name too.
	if err := os.MkdirAll(folder+".", 0o777); err != nil {
		return paths.Error(folder, err)
	}
	file, err := atomicfile.Create(j.name)
	if err != nil {
		return err
	}
	err = o.Commit(ctx, file, j.stream(ctx), j.warn)
	if _, refused := errors.AsType[*format.Error](err); refused {
		return Blame(j.first, err)
	}
	return err
}
