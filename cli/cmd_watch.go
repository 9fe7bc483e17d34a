package cli

import (
	"cmp"
	"context"

	"life/cli/internal/terminal"
	"life/cli/internal/viewer"
	"life/format"
	"life/pipe"
	"life/pipe/atomicfile"
)

type watchCommand struct {
	File string `arg:"" optional:"" help:"The pattern to watch."`
	runFlags
	fromFlag
	Seed string `group:"Input:" placeholder:"FILE" help:"The same as naming FILE."`
	setupFlags
	drawFlags
	To     choice[watchOutputs] `group:"Output:" placeholder:"FORMAT" help:"Write this format, or this kind of picture; by default it follows the input."`
	Output string               `group:"Output:" short:"o" placeholder:"FILE" help:"Write each run to FILE, as the format or picture that its extension names. {name}, {gen} and {n} are filled in."`
	saveFlag
	pictureFlags
	paceFlags
}

func (*watchCommand) Help() string {
	return `On a terminal it draws as render does, and says what becomes of the pattern; ? lists the
keys. In a pipe it writes the stream. With -o, each run that completes replaces the output. Saving the rule's table starts another run too.

Examples:

  life watch glider.seed --axes --loop --ghost
  life watch gun.rle -n 29 -o gun.gif
  life watch glider.seed --dimensions 20 40 --periodic | life render
  life watch start.txt -n 100 --last -o start.golden`
}

func (c *watchCommand) output() outputFlags {
	return outputFlags{toFlag{choice[outputFormats](c.To)}, c.Output}
}

// drawnAs returns the kind of picture that each run becomes, or "" if it stays frames.
func (c *watchCommand) drawnAs() string {
	kind := pictureKind(c.Output)
	if c.To != "" {
		kind = pictureKind("." + string(c.To))
	}
	if kind == "" && c.To == "" && (c.Plot || c.Sheet.given) {
		return "text"
	}
	return kind
}

func (c *watchCommand) check() error {
	endless := c.Forever && !c.Memory.given
	switch kind := c.drawnAs(); {
	case (c.File == "") == (c.Seed == ""), c.File+c.Seed == pipe.Stdin:
		return badUsage("for example: life watch glider.seed", "watch takes the name of one file")
	case endless && namesFile(c.Output):
		return badUsage("use --save to keep the last generation", "--output needs runs that end, not --forever")
	case endless && kind != "" && kind != "ppm":
		return badUsage("give -n instead", "a picture needs runs that end, not --forever")
	case kind == "" || kind == "text":
		if err := checkPatternName(c.Output); err != nil {
			return err
		}
	}
	c.File += c.Seed
	for _, name := range []string{c.Output, c.Save} {
		if name == c.File || atomicfile.Same(c.File, name) {
			return badUsage("each write would start another run; name another file", "not writing to %s, which is being watched", name)
		}
	}
	return cmp.Or(c.checkApart(c.output()), c.drawFlags.check())
}

// A watch is a file, and how each of its saves is run.
type watch struct {
	*runner
	file   string
	source pipe.Source
	setup  frameSetup
	opened func(ctx context.Context, first pipe.Frame) // told of each save, if set
}

// frames returns the runs of all saves, each as use leaves it.
func (w watch) frames(use func(ctx context.Context, run pipe.Stream) pipe.Stream) pipe.Stream {
	return w.source.Watch(w.session.ctx, w.file, func(ctx context.Context, in pipe.Stream) pipe.Stream {
		setup, err := w.setup.withRule() // its table may be what was saved
		if err != nil {
			return func(yield func(pipe.Frame, error) bool) { yield(pipe.Frame{}, err) }
		}
		opened := w.opened
		return use(ctx, w.stream(ctx, pipe.Map(pipe.Map(in, setup.Apply), func(f pipe.Frame) (pipe.Frame, error) {
			if opened != nil {
				opened(ctx, f)
				opened = nil
			}
			return f, nil
		})))
	})
}

func (c *watchCommand) settings() settings {
	return settings{engine: c.options()}
}

func (c *watchCommand) run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	setup, err := c.setup(s, c.File)
	if err != nil {
		return err
	}
	write, err := c.writer(s)
	if err != nil {
		return err
	}
	r, err := c.runner(s, c.saveFlag)
	if err != nil {
		return err
	}
	r.run.Summaries = c.drawnAs() == "" && c.output().writesCSV()
	draws := terminal.Is(s.stdout) && write == nil && c.To == ""
	rate := 0.0
	if draws || c.Forever {
		rate = drawingRate
	}
	pace := c.paceFlags
	if c.drawnAs() == "gif" { // the rate is the picture's
		pace.MaxUpdate, rate = decimal{}, 0
	}
	r.controls = pace.claimedControls(s, rate, true)

	w := watch{runner: r, file: c.File, source: setup.prepare(c.source(s)), setup: setup}
	switch {
	case draws:
		return c.view(s, w)
	case write != nil:
		return w.writeRuns(write, namesFile(c.Output))
	}
	frames := w.frames(func(_ context.Context, run pipe.Stream) pipe.Stream { return run })
	return c.output().encoder(s).Write(s.ctx, s.stdout, s.reportNotices(frames))
}

// view draws the runs. What would be printed over the picture goes under it.
func (c *watchCommand) view(s *session, w watch) error {
	d := c.ownDisplay(s, w.controls)
	if v, ok := d.(*viewer.Viewer); ok {
		w.steady = v.Remark
		w.opened = func(ctx context.Context, f pipe.Frame) { v.Foresee(ctx, f.Frame, c.options()) }
		w.source.Warn = func(warning *format.Error) { v.Warn(headline("warning: ", warning)) }
	}
	return c.show(s, w.frames(func(_ context.Context, run pipe.Stream) pipe.Stream {
		return pipe.Concat(run, func(func(pipe.Frame, error) bool) { w.controls.Idle() })
	}), d)
}

// writeRuns hands each run to write, and reports its failure as it would a bad save.
func (w watch) writeRuns(write runWriter, toFile bool) error {
	s := w.session
	s.writesElsewhere.Store(toFile)
	s.needsTimeToStop.Store(toFile || w.keep != nil) // a run that is stopped must remove its temporary file
	s.catchSignals()
	for _, err := range s.reportNotices(w.frames(func(ctx context.Context, run pipe.Stream) pipe.Stream {
		return func(yield func(pipe.Frame, error) bool) {
			if err := write(ctx, run); err != nil {
				yield(pipe.Frame{}, err)
			}
		}
	})) {
		if _, passing := pipe.AsNotice(err); !passing {
			return err
		}
	}
	return nil
}

type runWriter func(ctx context.Context, run pipe.Stream) error

// writer returns what takes each run as a whole, or nil if frames go to stdout as they come.
func (c *watchCommand) writer(s *session) (runWriter, error) {
	encoder, template, kind := c.output().encoder(s), pipe.Template(c.Output), c.drawnAs()
	commit := encoder.Commit
	writeFiles := func(ctx context.Context, run pipe.Stream) error {
		return s.writeFiles(ctx, encoder.Files(template), run)
	}
	var toStdout runWriter
	if kind != "" {
		p, err := c.painter(s, c.drawFlags, c.paceFlags, kind, c.Output)
		if err != nil {
			return nil, err
		}
		toStdout = func(ctx context.Context, run pipe.Stream) error { return p.write(ctx, run, s.stdout) }
		writeFiles = func(ctx context.Context, run pipe.Stream) error { return p.writeFiles(ctx, template, run) }
		commit = func(ctx context.Context, file *atomicfile.File, run pipe.Stream) error {
			return file.Commit(p.write(ctx, run, file))
		}
	}
	switch {
	case !namesFile(c.Output):
		return toStdout, nil
	case pipe.IsTemplate(c.Output):
		return func(ctx context.Context, run pipe.Stream) error {
			// The frames get a copy of the input's origin, so that the file itself is not theirs to replace.
			s.inputs = pipe.Resolve(c.File)
			origin := s.inputs[0].Origin
			return writeFiles(ctx, pipe.Map(run, func(f pipe.Frame) (pipe.Frame, error) {
				f.Origin = &origin
				return f, nil
			}))
		}, nil
	}
	return func(ctx context.Context, run pipe.Stream) error {
		file, err := atomicfile.Create(c.Output)
		if err != nil {
			return err
		}
		return commit(ctx, file, run)
	}, nil
}

// reportNotices prints each notice as it passes.
func (s *session) reportNotices(in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		for f, err := range in {
			if notice, ok := pipe.AsNotice(err); ok && notice.Cause != nil {
				s.explain("", notice.Cause, "")
			}
			if !yield(f, err) {
				return
			}
		}
	}
}
