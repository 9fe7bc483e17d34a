package pipe

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strings"

	"life/format"
	"life/pipe/atomicfile"
)

// jobs yields a job for each file, and then hands it its frames.
func (o Files) jobs(ctx context.Context, in Stream) iter.Seq2[*fileJob, error] {
	return func(yield func(*fileJob, error) bool) {
		r := newRouter(o)
		defer r.closeFile()
		for f, err := range in {
			if err == nil && r.failed != nil && f.Origin == r.failed {
				continue
			}
			var started *fileJob
			if err == nil {
				started, err = r.route(f)
			}
			if err != nil {
				r.fail(err)
				if !yield(nil, err) || !o.Failures.allows(err) {
					return
				}
				continue
			}
			if o.Routed != nil {
				o.Routed(r.open.name)
			}
			if started != nil && !yield(started, nil) {
				return
			}
			select {
			case r.open.frames <- f:
			case <-r.open.done: // The file has failed, and its job will say why.
			case <-ctx.Done():
				return
			}
		}
	}
}

// A router decides which file each frame of a stream goes to.
type router struct {
	Files
	names        names
	isFolder     bool
	filePerFrame bool

	count  int64          // of the frames so far, for the field {n}
	open   *fileJob       // the file that is taking frames, if any
	path   string         // what the template gave for that file, before any extension
	failed *format.Origin // the input whose remaining frames are dropped
}

func newRouter(o Files) *router {
	return &router{
		Files:        o,
		names:        newNames(o.Inputs),
		isFolder:     o.Template.isFolder(),
		filePerFrame: o.Template.NumbersFrames(),
	}
}

// route makes f's file the open one. It returns the file's job if that is new.
func (r *router) route(f Frame) (*fileJob, error) {
	path := r.Template.fill(f, r.count)
	r.count++
	if r.isFolder {
		path = strings.TrimSuffix(path, "/") + "/" + placeOf(f)
	}
	if r.open != nil && path == r.path && f.Origin == r.open.first.Origin {
		return nil, nil
	}
	r.closeFile()
	name := path
	if r.isFolder {
		name += r.Extension(f)
	}
	if err := r.names.take(name, f.Origin); err != nil {
		return nil, Blame(f, err)
	}
	const queuedFrames = 4
	r.path = path
	r.open = &fileJob{name: name, first: f, frames: make(chan Frame, queuedFrames), done: make(chan struct{})}
	return r.open, nil
}

// fail closes the open file after an error. A file that stands for a whole input
// must not hold part of one, so it is given up unless another input is to blame.
func (r *router) fail(err error) {
	r.failed = originOf(err)
	if r.open == nil {
		return
	}
	blamesAnother := r.failed != nil && r.failed != r.open.first.Origin
	if !r.filePerFrame && !blamesAnother {
		r.open.cutShort = err
	}
	r.closeFile()
}

func (r *router) closeFile() {
	if r.open != nil {
		close(r.open.frames)
		r.open = nil
	}
}

// names keeps two inputs from landing in one file, and one from replacing another.
type names struct {
	taken  map[string]*format.Origin // the input that each output file is for
	inputs map[string][]*Input       // by base name, in lower case
}

func newNames(inputs []*Input) names {
	n := names{taken: map[string]*format.Origin{}, inputs: map[string][]*Input{}}
	for _, in := range inputs {
		base := strings.ToLower(filepath.Base(in.File))
		n.inputs[base] = append(n.inputs[base], in)
	}
	return n
}

// ErrSameFile is wrapped by the error for two things that would land in one file.
var ErrSameFile = errors.New("would land in one file")

// take reserves an output file for the frames of one input.
func (n names) take(name string, origin *format.Origin) error {
	if first, taken := n.taken[name]; taken {
		if first != nil && first != origin && first.File != "" {
			return fmt.Errorf("this and %s %w, %s", first.File, ErrSameFile, name)
		}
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
