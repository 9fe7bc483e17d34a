package pipe

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"life/format"
	"life/pipe/atomicfile"
	"life/pipe/internal/paths"
)

// Files is a sink that spreads a stream over the files that a template names,
// and writes them on all cores. Each is replaced whole or not at all.
type Files struct {
	Template Template
	// Extension returns that of a file in a folder, from its first frame.
	Extension func(Frame) string
	// Commit writes one file's frames, and commits it.
	Commit func(ctx context.Context, file *atomicfile.File, in Stream, warn func(*format.Error)) error

	Inputs   []*Input // none is replaced, except by its own frames
	Warn     func(*format.Error)
	Failures *Failures
}

// A fileJob is one file, which gets its frames while it is being written.
type fileJob struct {
	name     string
	first    Frame
	frames   chan Frame
	cutShort error // set before frames is closed
	done     chan struct{}

	warnings []*format.Error
	err      error
}

// Write writes a stream, and makes folders as they are needed.
func (o Files) Write(ctx context.Context, in Stream) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	o.Warn = capped(o.Warn)
	write := func(ctx context.Context, j *fileJob, _ int) (*fileJob, error) {
		defer close(j.done)
		j.err = o.writeFile(ctx, j)
		return j, nil
	}
	for j, err := range ordered(ctx, o.jobs(ctx, in), nil, write) {
		if err == nil {
			for _, warning := range j.warnings {
				o.Warn(warning)
			}
			err = j.err
		}
		if err != nil && !o.Failures.Skip(Frame{}, err) {
			cancel()
			return err
		}
	}
	return nil
}

func (o Files) writeFile(ctx context.Context, j *fileJob) error {
	folder, _ := filepath.Split(j.name)
	if err := os.MkdirAll(folder+".", 0o777); err != nil {
		return paths.Error(folder, err)
	}
	file, err := atomicfile.Create(j.name)
	if err != nil {
		return err
	}
	frames := func(yield func(Frame, error) bool) {
		for f := range until(ctx, j.frames) {
			if !yield(f, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Frame{}, err)
		} else if j.cutShort != nil {
			yield(Frame{}, j.cutShort)
		}
	}
	err = o.Commit(ctx, file, frames, func(warning *format.Error) {
		if !strings.Contains(warning.Problem, j.name) {
			warning.File = j.name
		}
		j.warnings = append(j.warnings, warning)
	})
	if _, refused := errors.AsType[*format.Error](err); refused {
		return Blame(j.first, err)
	}
	return err
}

// jobs yields a job for each file, and then hands it its frames.
func (o Files) jobs(ctx context.Context, in Stream) iter.Seq2[*fileJob, error] {
	return func(yield func(*fileJob, error) bool) {
		var (
			open   *fileJob
			place  string // what the template gave for it
			failed *format.Origin
			n      int64
		)
		finish := func() {
			if open != nil {
				close(open.frames)
				open = nil
			}
		}
		defer finish()
		names, isFolder, numbered := newNames(o.Inputs), o.Template.isFolder(), o.Template.hasField("name")
		for f, err := range in {
			if err == nil && failed != nil && f.Origin == failed {
				continue
			}
			if err == nil {
				next := o.Template.fill(f, n)
				if isFolder {
					next = strings.TrimSuffix(next, "/") + "/" + placeOf(f)
				}
				n++
				if open == nil || next != place || f.Origin != open.first.Origin {
					finish()
					place = next
					if isFolder {
						next += o.Extension(f)
					}
					err = Blame(f, names.take(next, f.Origin))
					if err == nil {
						open = &fileJob{name: next, first: f, frames: make(chan Frame, 4), done: make(chan struct{})}
						if !yield(open, nil) {
							return
						}
					}
				}
			}
			if err == nil {
				select {
				case open.frames <- f:
				case <-open.done: // it has failed, and will say why
				case <-ctx.Done():
					return
				}
				continue
			}
			// A file that stands for a whole input must not hold part of one.
			failed = originOf(err)
			if open != nil && !numbered && (failed == nil || failed == open.first.Origin) {
				open.cutShort = err
			}
			finish()
			if !yield(nil, err) || !o.Failures.allows(err) {
				return
			}
		}
	}
}

// names keeps two inputs from landing in one file, and one from replacing another.
type names struct {
	taken  map[string]*format.Origin
	inputs map[string][]*Input // by base name
}

func newNames(inputs []*Input) names {
	n := names{map[string]*format.Origin{}, map[string][]*Input{}}
	for _, in := range inputs {
		base := strings.ToLower(filepath.Base(in.File))
		n.inputs[base] = append(n.inputs[base], in)
	}
	return n
}

// ErrSameFile is wrapped by the error for two things that would land in one file.
var ErrSameFile = errors.New("would land in one file")

func (n names) take(name string, origin *format.Origin) error {
	if first, taken := n.taken[name]; taken && first != origin && first.File != "" {
		return fmt.Errorf("this and %s %w, %s", first.File, ErrSameFile, name)
	} else if taken {
		return fmt.Errorf("this frame and an earlier one %w, %s", ErrSameFile, name)
	}
	for _, in := range n.inputs[strings.ToLower(filepath.Base(name))] {
		if &in.Origin != origin && atomicfile.Same(in.File, name) {
			return fmt.Errorf("this and another input %w: not replacing %s", ErrSameFile, name)
		}
	}
	n.taken[name] = origin
	return nil
}
