package pipe

import (
	"context"
	"iter"

	"life/format"
	"life/internal/outputs"
)

// jobs yields a job for each file, and then hands it its frames.
func (o Files) jobs(ctx context.Context, in Stream) iter.Seq2[*fileJob, error] {
	return func(yield func(*fileJob, error) bool) {
		d := newDispatcher(o)
		defer d.closeFile()
		for f, err := range in {
			if err == nil && d.failed != nil && f.Origin == d.failed {
				continue
			}
			var started *fileJob
			if err == nil {
				started, err = d.route(f)
			}
			if err != nil {
				d.fail(err)
				if !yield(nil, err) || !o.Failures.allows(err) {
					return
				}
				continue
			}
			if started != nil && !yield(started, nil) {
				return
			}
			select {
			case d.open.frames <- f:
			case <-d.open.done: // The file has failed, and its job will say why.
			case <-ctx.Done():
				return
			}
		}
	}
}

// A dispatcher keeps the job of the file that frames are going to.
type dispatcher struct {
	router       *outputs.Router
	filePerFrame bool

	open   *fileJob       // the file that is taking frames, if any
	failed *format.Origin // the input whose remaining frames are dropped
}

func newDispatcher(o Files) *dispatcher {
	var origins []*format.Origin
	for _, in := range o.Inputs {
		origins = append(origins, &in.Origin)
	}
	return &dispatcher{
		router:       outputs.NewRouter(outputs.Template(o.Template), o.Extension, origins),
		filePerFrame: o.Template.NumbersFrames(),
	}
}

// route makes f's file the open one. It returns the file's job if that is new.
func (d *dispatcher) route(f Frame) (*fileJob, error) {
	name, starts, err := d.router.Route(f)
	if !starts {
		return nil, nil
	}
	d.closeFile()
	if err != nil {
		return nil, Blame(f, err)
	}
	const queuedFrames = 4
	d.open = &fileJob{name: name, first: f, frames: make(chan Frame, queuedFrames), done: make(chan struct{})}
	return d.open, nil
}

// fail closes the open file after an error. A file that stands for a whole input
// must not hold part of one, so it is given up unless another input is to blame.
func (d *dispatcher) fail(err error) {
	d.router.EndFile()
	d.failed = originOf(err)
	if d.open == nil {
		return
	}
	blamesAnother := d.failed != nil && d.failed != d.open.first.Origin
	if !d.filePerFrame && !blamesAnother {
		d.open.cutShort = err
	}
	d.closeFile()
}

func (d *dispatcher) closeFile() {
	if d.open != nil {
		close(d.open.frames)
		d.open = nil
	}
}
