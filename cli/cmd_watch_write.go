package cli

import (
	"context"

	"life/pipe"
	"life/pipe/atomicfile"
)

// writeRuns hands each run to write, and reports its failure as it would a bad save.
func (w watch) writeRuns(write runWriter, toFile bool) error {
	s := w.session
	// A run that is stopped needs time to remove its temporary file, or to save.
	s.needsTimeToStop.Store(toFile || w.keep != nil)
	s.catchSignals()
	faults := w.frames(func(ctx context.Context, run pipe.Stream) pipe.Stream {
		return func(yield func(pipe.Frame, error) bool) {
			if err := write(ctx, run); err != nil {
				yield(pipe.Frame{}, err)
			}
		}
	})
	for _, err := range s.reportNotices(faults) {
		if _, isNotice := pipe.AsNotice(err); !isNotice {
			return err
		}
	}
	return nil
}

// A runWriter writes one whole run.
type runWriter func(ctx context.Context, run pipe.Stream) error

// writer returns what takes each run as a whole, or nil if frames go to stdout as they come.
func (c *watchCommand) writer(s *session) (runWriter, error) {
	if err := s.checkNotNeeded(c.Output); err != nil {
		return nil, err
	}
	if kind := c.drawnAs(); kind != "" {
		return c.pictureWriter(s, kind)
	}
	encoder := c.output().encoder(s)
	switch {
	case !namesFile(c.Output):
		return nil, nil
	case pipe.IsTemplate(c.Output):
		return c.sparingWatchedFile(s, func(ctx context.Context, run pipe.Stream) error {
			return s.writeFiles(ctx, encoder.Files(pipe.Template(c.Output)), run)
		}), nil
	}
	return func(ctx context.Context, run pipe.Stream) error {
		file, err := atomicfile.Create(c.Output)
		if err != nil {
			return err
		}
		return encoder.Commit(ctx, file, run)
	}, nil
}

func (c *watchCommand) pictureWriter(s *session, kind string) (runWriter, error) {
	p, err := c.painter(s, c.drawFlags, c.paceFlags, kind, c.Output)
	if err != nil {
		return nil, err
	}
	switch {
	case !namesFile(c.Output):
		return func(ctx context.Context, run pipe.Stream) error { return p.write(ctx, run, s.stdout) }, nil
	case pipe.IsTemplate(c.Output):
		return c.sparingWatchedFile(s, func(ctx context.Context, run pipe.Stream) error {
			return p.writeFiles(ctx, pipe.Template(c.Output), run)
		}), nil
	}
	return func(ctx context.Context, run pipe.Stream) error {
		file, err := atomicfile.Create(c.Output)
		if err != nil {
			return err
		}
		return file.Commit(p.write(ctx, run, file))
	}, nil
}

// sparingWatchedFile keeps a template from replacing the file that is watched.
// [pipe.Files] lets only an input's own frames replace it, and knows them by the
// address of their origin. So the frames get a copy of the origin.
func (c *watchCommand) sparingWatchedFile(s *session, write runWriter) runWriter {
	return func(ctx context.Context, run pipe.Stream) error {
		s.inputs = pipe.Resolve(c.file())
		origin := s.inputs[0].Origin
		return write(ctx, pipe.Map(run, func(f pipe.Frame) (pipe.Frame, error) {
			f.Origin = &origin
			return f, nil
		}))
	}
}
